; A call for the inliner, a loop, two functions that call each other, and an awkward name.
@scale = internal constant i32 3

declare void @report(i32)

define internal i32 @triple(i32 %x) {
  %factor = load i32, ptr @scale
  %product = mul i32 %x, %factor
  ret i32 %product
}

define i32 @sum(ptr %data, i32 %n) {
entry:
  %total.addr = alloca i32
  %i.addr = alloca i32
  store i32 0, ptr %total.addr
  store i32 0, ptr %i.addr
  br label %head

head:
  %i = load i32, ptr %i.addr
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done

body:
  %index = sext i32 %i to i64
  %slot = getelementptr i32, ptr %data, i64 %index
  %element = load i32, ptr %slot
  %tripled = call i32 @triple(i32 %element)
  %old = load i32, ptr %total.addr
  %new = add i32 %old, %tripled
  store i32 %new, ptr %total.addr
  %next = add nsw i32 %i, 1
  store i32 %next, ptr %i.addr
  br label %head

done:
  %total = load i32, ptr %total.addr
  call void @report(i32 %total)
  ret i32 %total
}

define i1 @even(i32 %n) {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %yes, label %recur

yes:
  ret i1 true

recur:
  %less = sub i32 %n, 1
  %answer = call i1 @odd(i32 %less)
  ret i1 %answer
}

define i1 @odd(i32 %n) {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %no, label %recur

no:
  ret i1 false

recur:
  %less = sub i32 %n, 1
  %answer = call i1 @even(i32 %less)
  ret i1 %answer
}

define i32 @"twice on top"(i32 %x) {
  %same = add i32 %x, 0
  %doubled = mul i32 %same, 2
  ret i32 %doubled
}

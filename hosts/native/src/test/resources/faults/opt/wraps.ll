@big = global i32 2147483642

define i32 @twice(i32 %x) noinline {
  %sum = add i32 %x, %x
  ret i32 %sum
}

; The sum is poison for main's argument.
define i1 @wraps(i32 %x) noinline {
  %doubled = call i32 @twice(i32 %x)
  %sum = add nsw i32 %x, 100
  %less = icmp slt i32 %sum, %x
  ret i1 %less
}

define i32 @main() {
  %x = load volatile i32, ptr @big
  %wrapped = call i1 @wraps(i32 %x)
  %status = select i1 %wrapped, i32 0, i32 1
  ret i32 %status
}

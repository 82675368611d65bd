// Work for cse in one function, and for canonicalize and symbol-dce in the others.
module @top {
  func.func @f(%x: i32) -> i32 {
    %a = arith.muli %x, %x : i32
    %b = arith.muli %x, %x : i32
    %c = arith.addi %a, %b : i32
    return %c : i32
  }
  func.func @g(%x: i32) -> i32 {
    %zero = arith.constant 0 : i32
    %same = arith.subi %x, %zero : i32
    return %same : i32
  }
  func.func private @unused() {
    return
  }
}

func.func @twice(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}

// The test wants this product to stay.
func.func @scale(%x: i32, %y: i32) -> i32 {
  %one = arith.constant 1 : i32
  %sum = arith.addi %x, %y : i32
  %product = arith.muli %sum, %one : i32
  return %product : i32
}

func.func @scale(%arg0: i32 loc("scale.mlir":7:18), %arg1: i32 loc("scale.mlir":7:27)) -> i32 {
  %0 = arith.addi %arg0, %arg1 : i32 loc("scale.mlir":9:10)
  return %0 : i32 loc("scale.mlir":11:3)
} loc("scale.mlir":7:1)

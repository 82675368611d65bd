func.func @twice(%arg0: i32 loc("scale.mlir":1:18)) -> i32 {
  %0 = arith.addi %arg0, %arg0 : i32 loc("scale.mlir":2:10)
  return %0 : i32 loc("scale.mlir":3:3)
} loc("scale.mlir":1:1)

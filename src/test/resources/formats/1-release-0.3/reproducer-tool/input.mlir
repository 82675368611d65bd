module {
  func.func @twice(%arg0: i32 loc("scale.mlir":1:18)) -> i32 {
    %0 = arith.addi %arg0, %arg0 : i32 loc("scale.mlir":2:10)
    return %0 : i32 loc("scale.mlir":3:3)
  } loc("scale.mlir":1:1)
  func.func @scale(%arg0: i32 loc("scale.mlir":7:18), %arg1: i32 loc("scale.mlir":7:27)) -> i32 {
    %c1_i32 = arith.constant 1 : i32 loc("scale.mlir":8:10)
    %0 = arith.addi %arg0, %arg1 : i32 loc("scale.mlir":9:10)
    %1 = arith.muli %0, %c1_i32 : i32 loc("scale.mlir":10:14)
    return %1 : i32 loc("scale.mlir":11:3)
  } loc("scale.mlir":7:1)
} loc("scale.mlir":0:0)

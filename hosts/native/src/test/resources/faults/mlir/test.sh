mlir-opt-22 scale.mlir --pass-pipeline='builtin.module(func.func(cse,canonicalize),symbol-dce)' -o out.mlir || exit 125
grep -q arith.muli out.mlir

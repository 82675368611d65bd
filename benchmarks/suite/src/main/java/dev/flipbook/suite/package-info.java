/** Measures Flipbook beside LLVM and MLIR, in one run. Started by benchmarks/compare. */
@NullMarked
package dev.flipbook.suite;

import org.jspecify.annotations.NullMarked;

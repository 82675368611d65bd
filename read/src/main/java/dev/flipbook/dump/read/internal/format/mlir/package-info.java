/** MLIR's print logs and dump trees. */
@NullMarked
package dev.flipbook.dump.read.internal.format.mlir;

import org.jspecify.annotations.NullMarked;

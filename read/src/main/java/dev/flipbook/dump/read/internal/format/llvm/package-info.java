/** LLVM's print logs and dump directories. */
@NullMarked
package dev.flipbook.dump.read.internal.format.llvm;

import org.jspecify.annotations.NullMarked;

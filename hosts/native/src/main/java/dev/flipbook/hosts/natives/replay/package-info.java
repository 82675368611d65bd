/** Reproducers that {@code opt} or {@code mlir-opt} runs. */
@NullMarked
package dev.flipbook.hosts.natives.replay;

import org.jspecify.annotations.NullMarked;

/** Optimizations for the small IR, and the -O pipelines. */
@NullMarked
package dev.flipbook.passes;

import org.jspecify.annotations.NullMarked;

/** Finds the adapter for an IR, and decides by content whether an IR changed. */
@NullMarked
package dev.flipbook.pipeline.internal.ir;

import org.jspecify.annotations.NullMarked;

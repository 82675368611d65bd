/** Reads a pipeline from text such as {@code inline,fixpoint(cse,dce)}. */
@NullMarked
package dev.flipbook.pipeline.internal.notation;

import org.jspecify.annotations.NullMarked;

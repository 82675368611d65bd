/** The life of a step: it is decided, numbered, timed and ended. Start at {@code LiveStep}. */
@NullMarked
package dev.flipbook.pipeline.internal.step;

import org.jspecify.annotations.NullMarked;

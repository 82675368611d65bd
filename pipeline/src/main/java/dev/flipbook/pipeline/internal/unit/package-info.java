/** The units of a {@code ForEach}, and what lasts from one step on a unit to the next. */
@NullMarked
package dev.flipbook.pipeline.internal.unit;

import org.jspecify.annotations.NullMarked;

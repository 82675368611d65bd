/** Passes, groups, the context and the instrument interface. Knows no IR. */
@NullMarked
package dev.flipbook.pipeline;

import org.jspecify.annotations.NullMarked;

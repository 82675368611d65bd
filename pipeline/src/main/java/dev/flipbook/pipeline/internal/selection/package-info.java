/** Which passes are on: the names that a user disables or requires. */
@NullMarked
package dev.flipbook.pipeline.internal.selection;

import org.jspecify.annotations.NullMarked;

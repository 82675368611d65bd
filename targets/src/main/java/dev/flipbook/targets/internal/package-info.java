/** Writes the small IR in the dialects of C. Not public API. */
@NullMarked
package dev.flipbook.targets.internal;

import org.jspecify.annotations.NullMarked;

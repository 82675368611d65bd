/** Reproducers: their format, replaying one, and shrinking its input. Not API. */
@NullMarked
package dev.flipbook.dump.internal.replay;

import org.jspecify.annotations.NullMarked;

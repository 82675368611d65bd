/**
 * Teaches the reading commands another compiler's log. See {@link
 * dev.flipbook.dump.read.format.LogFormat}.
 */
@NullMarked
package dev.flipbook.dump.read.format;

import org.jspecify.annotations.NullMarked;

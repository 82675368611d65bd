/** Writes the IR after each step to a directory, and reads such runs back. */
@NullMarked
package dev.flipbook.dump;

import org.jspecify.annotations.NullMarked;

/** The small IR as ordinary C, with Java's results and traps. */
@NullMarked
package dev.flipbook.targets.c;

import org.jspecify.annotations.NullMarked;

/** Dumps that no particular compiler wrote, such as numbered files. */
@NullMarked
package dev.flipbook.dump.read.internal.format.plain;

import org.jspecify.annotations.NullMarked;

/** Reads recorded runs, ours and other compilers': history, search, comparison and the viewer. */
@NullMarked
package dev.flipbook.dump.read;

import org.jspecify.annotations.NullMarked;

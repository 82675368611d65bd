/** The questions that can be asked of a run, whatever its format. */
@NullMarked
package dev.flipbook.dump.read.internal.query;

import org.jspecify.annotations.NullMarked;

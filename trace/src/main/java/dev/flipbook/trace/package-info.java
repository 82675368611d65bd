/** Tasks inside passes, counters, and trace and statistics files. */
@NullMarked
package dev.flipbook.trace;

import org.jspecify.annotations.NullMarked;

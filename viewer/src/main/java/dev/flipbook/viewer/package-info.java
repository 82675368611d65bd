/** One HTML page on which to flip through a run. */
@NullMarked
package dev.flipbook.viewer;

import org.jspecify.annotations.NullMarked;

/** What every format is read into: steps, each with the IR before and after it. */
@NullMarked
package dev.flipbook.dump.read.internal.model;

import org.jspecify.annotations.NullMarked;

/** Flipbook's own dump directories. */
@NullMarked
package dev.flipbook.dump.read.internal.format.flipbook;

import org.jspecify.annotations.NullMarked;

/** Reads the text of {@code FLIPBOOK}, and serves the manager's own keys. */
@NullMarked
package dev.flipbook.pipeline.internal.flags;

import org.jspecify.annotations.NullMarked;

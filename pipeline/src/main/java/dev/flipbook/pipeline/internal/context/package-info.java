/** Opens and closes contexts, and gathers the instruments that watch each. */
@NullMarked
package dev.flipbook.pipeline.internal.context;

import org.jspecify.annotations.NullMarked;

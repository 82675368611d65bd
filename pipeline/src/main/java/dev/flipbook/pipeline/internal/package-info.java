/** Text handling that Flipbook's modules share. Not API. */
@NullMarked
package dev.flipbook.pipeline.internal;

import org.jspecify.annotations.NullMarked;

/** The cache of analysis results. */
@NullMarked
package dev.flipbook.pipeline.internal.analysis;

import org.jspecify.annotations.NullMarked;

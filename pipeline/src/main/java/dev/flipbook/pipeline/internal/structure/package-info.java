/**
 * Prints an IR that has no adapter, from its fields. {@link
 * dev.flipbook.pipeline.internal.structure.Structure} names the stages.
 */
@NullMarked
package dev.flipbook.pipeline.internal.structure;

import org.jspecify.annotations.NullMarked;

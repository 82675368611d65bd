/** The service that offers the passes by name. Not API. */
@NullMarked
package dev.flipbook.passes.internal;

import org.jspecify.annotations.NullMarked;

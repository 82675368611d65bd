/** The engine behind the public types, with a package for each job. Not API. */
@NullMarked
package dev.flipbook.pipeline.internal;

import org.jspecify.annotations.NullMarked;

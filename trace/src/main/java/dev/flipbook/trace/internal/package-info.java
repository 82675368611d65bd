/** What the command line and the device layer need from tracing. Not public API. */
@NullMarked
package dev.flipbook.trace.internal;

import org.jspecify.annotations.NullMarked;

/** The profiler's flags and its pass, as services. Not for users' code. */
@NullMarked
package dev.flipbook.targets.hls.internal;

import org.jspecify.annotations.NullMarked;

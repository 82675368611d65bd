/** The benchmark that JMH runs in its forks, and what feeds it. Not API. */
@NullMarked
package dev.flipbook.benchmarks.internal;

import org.jspecify.annotations.NullMarked;

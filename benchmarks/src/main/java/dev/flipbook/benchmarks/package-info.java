/** Runs forked JMH on each step of a pipeline, with the input that the step really gets. */
@NullMarked
package dev.flipbook.benchmarks;

import org.jspecify.annotations.NullMarked;

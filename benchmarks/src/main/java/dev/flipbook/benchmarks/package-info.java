/**
 * Runs forked JMH on each step of a pipeline, with the input that the step really gets.
 *
 * <h2>The error of a time</h2>
 *
 * <p>The error starts as JMH's 99.9% confidence interval, which is what the saved JSON holds. That
 * takes the iterations to be independent, so Flipbook widens it for two things that it can't see:
 *
 * <ul>
 *   <li>Forks settle differently. The error is at least the gap between the slowest and the
 *       fastest.
 *   <li>A steady load on the machine slows all iterations alike. So after each iteration, the fork
 *       reads the clock in a loop, to find what share of the processor it gets. The loss counts
 *       twice, because a load also holds up the JIT and empties the caches: if the fork gets half,
 *       the true time may be as low as a quarter of the measured one.
 * </ul>
 *
 * <p>A row whose error is over half its time is marked {@code noise}: the time means nothing, but
 * the bytes do.
 *
 * <h2>What a fork measures</h2>
 *
 * <p>You give lambdas because each fork must make the pipeline and the input again. The fork then
 * keeps the input of the step that it measures, and calls the pass on it many times.
 *
 * <ul>
 *   <li>Each call gets a fresh input. A mutable IR or unit is copied for it, which needs an adapter
 *       that is {@code Copying} or {@code Parsing}. The copy counts for neither time nor bytes.
 *   <li>Each call starts with no analysis results, so a pass pays for the analyses that it asks
 *       for. Those that it reads through {@code Scope.outer} are free.
 *   <li>JMH reads the clock around each call, which adds some tens of nanoseconds.
 *   <li>The bytes are those that the step's own thread allocates. In a row that covers several
 *       units, Flipbook itself adds 40 bytes for each unit after the first.
 * </ul>
 */
@NullMarked
package dev.flipbook.benchmarks;

import org.jspecify.annotations.NullMarked;

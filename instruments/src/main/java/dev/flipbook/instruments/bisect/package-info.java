/**
 * Finds the step that makes a program go bad. Start at {@link
 * dev.flipbook.instruments.bisect.Bisect}.
 *
 * <h2>How a step is recognised in a parallel build</h2>
 *
 * <p>Step numbers then change from one try to the next, so {@code bisect} recognises a step by its
 * unit, its pass, and the compile that it belongs to. It recognises the compile by the first row
 * that applies:
 *
 * <ul>
 *   <li>A context built with {@code name("req-42")}: Its name.
 *   <li>A test class of JUnit, TestNG, Spock or jqwik: The class, in whichever process it runs.
 *   <li>A process: Its arguments, directory, environment and first IR. The closest match counts, so
 *       temporary names do no harm.
 * </ul>
 *
 * <h2>If the program is bad with every optional pass off</h2>
 *
 * <p>One of the first runs of {@code bisect} has every optional pass off, and should be good. If
 * the program needs one of those passes, the run is bad, and {@code bisect} searches in another
 * way:
 *
 * <ol>
 *   <li>It takes the passes that changed the IR, and leaves out one at a time.
 *   <li>If the program is good without one of them, it searches that pass's steps. If there are
 *       several such passes, it takes the last, and names the others.
 *   <li>If there is no such pass, it leaves out one step at a time, provided that there are at most
 *       100 to try.
 * </ol>
 *
 * <p>The answer says when it was found this way.
 *
 * <h2>The keys that repeat a run</h2>
 *
 * <ul>
 *   <li>{@code limit=4} skips the optional steps from number 4 on.
 *   <li>{@code limit-rewrites=3:2} allows only the first two rewrites of step 3. If the pass goes
 *       over its units with {@code Scope.map}, there is one more number: {@code 3:40:1} allows all
 *       rewrites in the units before index 40, and one in that unit.
 *   <li>{@code bisect-plan=FILE} takes the place of both where threads or processes reorder the
 *       steps. The file is a temporary one. Of arguments and variables it holds only 12 bits of a
 *       hash, and only for those that differ among your processes.
 * </ul>
 *
 * <h2>How an answer is confirmed</h2>
 *
 * <p>A test can be flaky, so {@code bisect} confirms its answer: the last good run must be good
 * five times, and the first bad run bad three times. The bad step must have run eight times. In
 * all, n steps take log₂(n) + 12 to 17 runs, and the rewrites log₂ of their number + 7 more. It
 * suspects the steps that changed the IR first, so if only five of 200 did, it needs at most 20
 * runs.
 *
 * <p>If the same steps ever give both a good and a bad run, {@code bisect} becomes more careful,
 * and repeats every trial. At the end it runs the program with and without the suspect in turn,
 * until one has been bad nine times and the other never. If that does not happen, it says that the
 * command is not repeatable, and exits 1.
 */
@NullMarked
package dev.flipbook.instruments.bisect;

import org.jspecify.annotations.NullMarked;

/**
 * What a function costs as hardware: cycles, DSPs and memory blocks, from Vitis HLS or from an
 * estimate. Start at {@link dev.flipbook.targets.hls.Profiler}.
 *
 * <h2>The keys of a performance map</h2>
 *
 * <ul>
 *   <li>{@code module_latency}, {@code module_interval}: In cycles.
 *   <li>{@code module_bram}, {@code module_uram}, {@code module_dsp}: Children included.
 *   <li>{@code loop_name}, {@code loop_trip_count}, {@code loop_latency}, {@code loop_type}, {@code
 *       loop_ii}, {@code loop_depth}, {@code loop_instance}: Of the slowest loop. An unknown
 *       latency counts as the slowest.
 *   <li>{@code loops}: Those keys for every loop, depth first.
 * </ul>
 *
 * <p>Where the report gives a range, you get its worst case. What is unknown or absent is null.
 * {@code getTaskPerformanceMap} adds {@code task_module_name}, and an estimate adds {@code
 * "estimate": true}. The typed forms, {@code HlsReport.modules} and {@code moduleOf(task)}, keep
 * both ends of a range. A file with a DOCTYPE is refused. For a report that is not in UTF-8 and has
 * no byte order mark, give {@code --encoding}.
 *
 * <h2>How the estimate is made</h2>
 *
 * <p>The estimator schedules the task. Operations share a cycle while their delays fit, a memory
 * has two ports, and a pipeline's II is raised until its ports and its dependences between rounds
 * allow it. Integer sums are balanced, and floating-point units are shared. Before that it does
 * what Vitis does:
 *
 * <ul>
 *   <li>A load of an element that was just stored takes the stored value, in the same round or the
 *       next. So {@code sum[i] += a[k]} costs what it would with a variable.
 *   <li>A nest of loops becomes one pipeline if its inner loops have fixed trip counts. Loads,
 *       stores and quick arithmetic may stand beside an inner loop; floating-point operations and
 *       division may not.
 *   <li>A bound that can't change is worked out before its loop.
 * </ul>
 *
 * <p>It gives worst cases. A bound with a known range, as in {@code j < (p[i] & 511)} or {@code j <
 * n % 64}, counts as its highest value. So an inner loop that runs to {@code j <= i} counts as its
 * longest run in every round of the outer one, and an unrolled loop counts with the most rounds
 * that can be left over. The latency is unknown if a loop's bound has no such range, or a range
 * that allows over 1,048,576 rounds.
 *
 * <h2>Arrays, calls and refusals</h2>
 *
 * <p>In the hardware, all calls are inlined. A local array of up to 16 elements is kept in
 * registers, and a returned array becomes an output port. Hardware has no exceptions: indexes and
 * divisors are not checked, and a {@code throw} returns. Array parameters must not overlap.
 *
 * <p>A task is refused, by name and with the cause, if it is recursive, has an array of unknown
 * size, chooses between arrays while it runs, or is past a limit. So is one with an annotation that
 * can't be honoured: a partition of what is no array, two partitions of one array, a pipeline
 * inside a pipeline, or a pipeline around a loop whose bounds are not constants. The other tasks
 * keep their results, and the exit status is 1.
 *
 * <h2>Running Vitis</h2>
 *
 * <p>{@code vitis} runs {@code vitis_hls}, or else {@code vitis-run}, from the {@code PATH}. A run
 * succeeds only if it exits with 0 and leaves a new report; a failure shows the end of its log. A
 * timeout ends the tool's whole process tree. A task whose C, script and tool are unchanged is not
 * synthesized again. Runs that share a work directory take turns at each task, and wait for each
 * other up to the timeout. If you edit a task's C or script, its directory is left to you, and the
 * task moves to {@code NAME.2}.
 *
 * <h2>Limits</h2>
 *
 * <ul>
 *   <li>Statements, and nested bodies, of a task after inlining: 100,000 and 498.
 *   <li>Rounds of a loop that a pipelined loop unrolls: 4,096.
 *   <li>An initiation interval, and <code>&#64;Size</code>: 999,999 and 999,999,999.
 *   <li>Rounds that a bound which is not a constant may allow: 1,048,576; then the latency is
 *       unknown.
 *   <li>{@code --jobs}: 1,024.
 *   <li>Banks of an array that is not in registers: 1,024.
 *   <li>HLS estimate: dependences of loads and stores, in one round of a loop or in code between
 *       loops: 1,000,000.
 *   <li>Elements of a report, and their nesting: 500,000 and 200.
 * </ul>
 */
@NullMarked
package dev.flipbook.targets.hls;

import org.jspecify.annotations.NullMarked;

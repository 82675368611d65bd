/**
 * Tasks inside passes, counters, and trace and statistics files.
 *
 * <h2>The columns of the files</h2>
 *
 * <ul>
 *   <li>{@code Correlation_Id} is the step's number, as in dumps and errors. A task or kernel has
 *       that of the step in which it began, or -1.
 *   <li>Timestamps are {@code System.nanoTime}, which the processes of one machine share. Steps use
 *       their context's clock, so a context with a clock of its own does not line up with its
 *       tasks.
 *   <li>A duration includes what is nested in it. {@code Percentage} is the share of that file's
 *       total, and {@code StdDev} is the sample deviation.
 *   <li>On Linux, {@code Thread_Id} is the id that {@code top -H} and {@code perf} show. Elsewhere,
 *       and for virtual threads, it is the JVM's id plus 4,194,304.
 *   <li>No file holds the program's arguments, properties or environment. JFR merges the recordings
 *       of one JVM, though: if you run your own at the same time, its events are in {@code
 *       results.jfr} too.
 *   <li>In CSV, a name that a spreadsheet would run as a formula has an apostrophe in front.
 * </ul>
 *
 * <h2>Files from a spreadsheet</h2>
 *
 * <p>{@code flipbook stats} also reads files that you have saved from a spreadsheet, and leaves out
 * a row that holds the sums of the rows above it. If the spreadsheet used another encoding than
 * UTF-8, and no byte order mark, give {@code --encoding}. Counts and times must be in plain digits:
 * a spreadsheet that writes {@code 1.47889E+13} has dropped some, so {@code stats} refuses the
 * cell.
 *
 * <h2>The timeline</h2>
 *
 * <ul>
 *   <li>Each thread has a track, with tasks nested in their step. Work that overlaps without
 *       nesting goes on a further track, such as {@code main (overlap 1)}.
 *   <li>Select a step to see its number, its unit, and whether it changed the IR or failed. To know
 *       whether a mutable IR changed, Flipbook prints it around each step. It spares that if {@code
 *       csv} is the only format.
 *   <li>Each device queue has a track, with an arrow to each kernel from the step or task that
 *       launched it.
 *   <li>Each counter has a track, and so has the used heap, which is sampled every 50 ms.
 * </ul>
 *
 * <h2>When a process dies or a disk fills</h2>
 *
 * <ul>
 *   <li>Ctrl-C, SIGTERM and {@code System.exit} leave complete files. After SIGKILL the statistics,
 *       the last 0.1 s and the steps that were running are missing.
 *   <li>The JSON of a killed process opens in Perfetto as it is: until the file is finished it is a
 *       bare, unclosed array of events, which the format allows. One that version 0.1.0 left needs
 *       <code>sed '1s/.*&#47;[/'</code> first.
 *   <li>A write that fails, as on a full disk, ends the recording, and each file keeps its whole
 *       records. The error is thrown when the context closes. Under {@code FLIPBOOK} that is at
 *       exit, where it is printed and can't change the program's status.
 *   <li>JFR aborts the JVM if the temporary directory fills up. It also closes by itself at exit,
 *       so it can miss what is unfinished then.
 * </ul>
 *
 * <h2>What a counter counts, and needs</h2>
 *
 * <ul>
 *   <li>{@code CPU_TIME} (ns), {@code ALLOCATED_BYTES}: The step's thread.
 *   <li>{@code GC_COUNT}, {@code GC_TIME} (ms), {@code JIT_TIME} (ms): The whole process.
 *   <li>{@code IR_SIZE}: Characters of IR after the step; An IR that can be printed.
 *   <li>{@code PASS_STATS}: The pass's own statistics, as {@code stat:folded}.
 *   <li>{@code PAGE_FAULTS}, {@code CONTEXT_SWITCHES}: The step's thread; Linux.
 *   <li>{@code CYCLES}, {@code INSTRUCTIONS}, {@code CACHE_MISSES}, {@code BRANCH_MISSES}, {@code
 *       TASK_CLOCK} (ns): The step's thread, through {@code perf_event_open}; Linux, and JNA on the
 *       program's class path.
 * </ul>
 *
 * <p>A value covers the pass's body alone, without child steps or instruments. If you raise {@code
 * --threads}, a thread's counters miss the workers of {@code Scope.map}. A value that can't be
 * known gets no row. That happens on virtual threads, and when a step ends on another thread than
 * it began on.
 */
@NullMarked
package dev.flipbook.trace;

import org.jspecify.annotations.NullMarked;

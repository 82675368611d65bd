package dev.flipbook.benchmarks.internal;

import com.sun.management.ThreadMXBean;
import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.PassContext;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One step, on a fresh input and with no cached analysis, each time. Copying the input is outside
 * the measured time. JMH's own allocation profiler would count the copy, so bytes are read here.
 */
@SuppressWarnings("NullAway.Init") // JMH fills these in.
public class StepBenchmark {
  /** The step. Its parameters name it in JMH's results. */
  @State(Scope.Thread)
  public static class Target {
    @Param("0")
    public long number;

    @Param("pass#1")
    public String step;

    Workload<?> workload;
    Workload.Subject subject;

    /** Runs the pipeline, to capture the step's pass and input. */
    @Setup(Level.Trial)
    public void capture() throws IOException, ClassNotFoundException {
      workload = WorkloadFile.read();
      subject = workload.subject(number);
    }
  }

  /** One run. JMH reports the public fields. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Run {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    public long bytes;
    public long runs;

    Lowering<Object, ?> pass;
    Object input;
    private PassContext context;
    private long allocated;

    /** Starts the counts of an iteration. */
    @Setup(Level.Iteration)
    public void reset() {
      bytes = 0;
      runs = 0;
    }

    /** Makes the input and the context. */
    @Setup(Level.Invocation)
    public void prepare(Target target) {
      pass = target.subject.pass();
      input = target.subject.inputs().get();
      context = target.workload.enterAt(target.subject.step());
      allocated = THREADS.getCurrentThreadAllocatedBytes();
    }

    /** Counts what the run allocated. */
    @TearDown(Level.Invocation)
    public void finish() {
      bytes += THREADS.getCurrentThreadAllocatedBytes() - allocated;
      runs++;
      context.close();
    }
  }

  /** Runs the pass. */
  @Benchmark
  public Object apply(Run run) {
    return run.pass.apply(run.input);
  }
}

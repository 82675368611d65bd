package dev.flipbook.trace;

import dev.flipbook.pipeline.AnalysisUse;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepAbandonedException;
import dev.flipbook.trace.internal.recording.TaskListener;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/**
 * Sends steps, analyses and tasks to whichever flight recordings are running, as {@code
 * dev.flipbook.Step}, {@code dev.flipbook.Analysis} and {@code dev.flipbook.Task} events. It starts
 * no recording; the {@code jfr} format of {@link TraceInstrument} does. Thread-safe.
 */
public final class JfrInstrument implements PassInstrument {
  private final Map<Step, StepEvent> openSteps = new ConcurrentHashMap<>();
  private final Set<TaskEvent> openTasks = ConcurrentHashMap.newKeySet();
  private final Map<PassContext, TaskListener> listeners = new ConcurrentHashMap<>();

  @Name("dev.flipbook.Step")
  @Label("Step")
  @Category("Flipbook")
  @StackTrace(false)
  static final class StepEvent extends Event {
    @Label("Pass")
    String pass = "";

    @Label("Step")
    long step;

    @Label("Unit")
    String unit = "";

    @Label("Run")
    String run = "";

    @Label("Outcome")
    String outcome = "";
  }

  @Name("dev.flipbook.Task")
  @Label("Task")
  @Category("Flipbook")
  @StackTrace(false)
  static final class TaskEvent extends Event {
    @Label("Domain")
    String domain = "";

    @Label("Task")
    String task = "";

    @Label("Step")
    long step;

    @Label("Unfinished")
    boolean unfinished;
  }

  @Name("dev.flipbook.Analysis")
  @Label("Analysis")
  @Category("Flipbook")
  @StackTrace(false)
  static final class AnalysisEvent extends Event {
    @Label("Analysis")
    String analysis = "";

    @Label("Step")
    long step;

    @Label("Cached")
    boolean cached;

    /** The event comes when the work is done, and the recorder can't date its start back. */
    @Label("Time")
    @Timespan
    long time;
  }

  /** Makes the instrument. It hears every thread's tasks while its context is open. */
  public JfrInstrument() {}

  @Override
  public Needs needs() {
    return Needs.ANALYSES.exceptOccurrences();
  }

  @Override
  public void enterContext(PassContext context) {
    TaskListener tasks =
        (domain, name, step, nanos) ->
            begin(domain, name, step == null ? -1 : step.numberSeenBy(this));
    listeners.put(context, tasks);
    TaskStack.listen(tasks);
  }

  @Override
  public void beforePass(Step step, IrView ir) {
    StepEvent event = new StepEvent();
    if (event.isEnabled()) {
      event.pass = step.name();
      event.step = step.number();
      event.unit = step.unit();
      event.run = step.context().name().orElse("");
      openSteps.put(step, event);
      event.begin();
    }
  }

  @Override
  public void afterAnalysis(Step step, AnalysisUse use) {
    AnalysisEvent event = new AnalysisEvent();
    event.analysis = use.name();
    event.step = step.number();
    event.cached = use.wasCached();
    event.time = use.totalNanos();
    event.commit();
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    end(step, false, false);
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    end(step, true, cause instanceof StepAbandonedException);
  }

  @Override
  public void exitContext(PassContext context) {
    Optional.ofNullable(listeners.remove(context)).ifPresent(TaskStack::stopListening);
    openTasks.forEach(event -> end(event, true));
  }

  private TaskListener.Ending begin(String domain, String name, long step) {
    TaskEvent event = new TaskEvent();
    if (!event.isEnabled()) {
      return nanos -> {};
    }
    event.domain = domain;
    event.task = name;
    event.step = step;
    event.begin();
    openTasks.add(event);
    return nanos -> end(event, false);
  }

  void end(Step step, boolean failed, boolean unfinished) {
    StepEvent event = openSteps.remove(step);
    if (event != null) {
      String result =
          step.changed().map(changed -> changed ? "changed" : "unchanged").orElse("finished");
      event.outcome = unfinished ? "unfinished" : failed ? "failed" : result;
      event.commit();
    }
  }

  private void end(TaskEvent event, boolean unfinished) {
    if (openTasks.remove(event)) {
      event.unfinished = unfinished;
      event.commit();
    }
  }
}

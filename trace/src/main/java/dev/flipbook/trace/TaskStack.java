package dev.flipbook.trace;

import dev.flipbook.pipeline.Step;
import dev.flipbook.trace.internal.process.OutsideFlags;
import dev.flipbook.trace.internal.process.PerThread;
import dev.flipbook.trace.internal.recording.TaskListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The open tasks of one thread. With nobody listening it reads no clock and allocates nothing. */
final class TaskStack {
  static final int BY_NAME = 0;
  static final int BY_HANDLE = 1;
  static final int BY_RESOURCE = 2;

  private static final PerThread<TaskStack> CURRENT = new PerThread<>(TaskStack::create);
  private static volatile TaskListener @Nullable [] listeners;

  private final long threadId = Thread.currentThread().getId();
  private final String threadName = Thread.currentThread().getName();

  /** The open tasks, oldest first, and then spare frames. */
  private Frame[] frames = {};

  private int depth;

  /** One open task. Frames are used again. */
  static final class Frame {
    private String domain = "";
    private String name = "";
    private int style;
    private boolean heard;
    private long start;
    private TaskListener.@Nullable Ending ending;
    private @Nullable Step timedIn;
    private List<String> path = List.of();

    /** What {@link #path} was made from, so that a task in a loop makes it once. */
    private @Nullable List<String> pathParent;

    @Override
    public String toString() {
      return domain + "::" + name;
    }
  }

  private TaskStack() {}

  static TaskStack current() {
    return CURRENT.get();
  }

  private static TaskStack create() {
    OutsideFlags.start();
    return new TaskStack();
  }

  static synchronized void listen(TaskListener listener) {
    List<TaskListener> all = listening();
    all.add(listener);
    listeners = all.toArray(new TaskListener[0]);
  }

  static synchronized void stopListening(TaskListener listener) {
    List<TaskListener> all = listening();
    all.remove(listener);
    listeners = all.isEmpty() ? null : all.toArray(new TaskListener[0]);
  }

  private static List<TaskListener> listening() {
    TaskListener[] known = listeners;
    return known == null ? new ArrayList<>() : new ArrayList<>(List.of(known));
  }

  @SuppressWarnings("ReferenceEquality") // Storing a reference costs more than comparing it.
  Frame begin(String domain, String name, int style) {
    Objects.requireNonNull(name);
    if (depth == frames.length) {
      grow();
    }
    Frame frame = frames[depth++];
    if (frame.domain != domain || frame.name != name) {
      frame.domain = domain;
      frame.name = name;
      frame.pathParent = null;
    }
    frame.style = style;
    TaskListener[] hearing = listeners;
    Step step = Step.current().orElse(null);
    if (hearing != null || (step != null && step.collectsTasks())) {
      announce(frame, hearing, step);
    }
    return frame;
  }

  @SuppressWarnings("ReferenceEquality") // The usual case, kept small enough to be inlined.
  void end(String domain, int style) {
    Frame top = depth > 0 ? frames[depth - 1] : null;
    if (top != null && top.domain == domain && top.style == style && !top.heard) {
      depth--;
    } else {
      search(domain, style);
    }
  }

  private void search(String domain, int style) {
    for (int i = depth - 1; i >= 0; i--) {
      Frame frame = frames[i];
      if (frame.domain.equals(domain)) {
        if (frame.style != style) {
          throw wrongStyle(frame, style);
        }
        remove(frame, i);
        return;
      }
    }
    throw new IllegalStateException(
        "no task of the domain '"
            + domain
            + "' is open on this thread"
            + (domain.contains("::") ? "; endTask takes the domain alone" : ""));
  }

  void close(Frame frame) {
    if (Thread.currentThread().getId() != threadId) {
      throw new IllegalStateException(
          "the task '" + frame + "' must be closed on its own thread, " + threadName);
    }
    int index = depth - 1;
    if (frames[index] == frame && !frame.heard) {
      depth = index;
      return;
    }
    while (frames[index] != frame) {
      index--;
    }
    remove(frame, index);
  }

  private void remove(Frame frame, int index) {
    if (index != --depth) {
      System.arraycopy(frames, index + 1, frames, index, depth - index);
      frames[depth] = frame;
    }
    if (frame.heard) {
      finish(frame);
    }
  }

  private void grow() {
    frames = Arrays.copyOf(frames, Math.max(4, depth * 2));
    for (int i = depth; i < frames.length; i++) {
      frames[i] = new Frame();
    }
  }

  private void announce(Frame frame, TaskListener @Nullable [] hearing, @Nullable Step step) {
    if (step != null && step.collectsTasks()) {
      placeInTree(frame, step);
    }
    frame.heard = true;
    frame.start = System.nanoTime();
    for (int i = 0; hearing != null && i < hearing.length; i++) {
      TaskListener.Ending earlier = frame.ending;
      TaskListener.Ending ending = hearing[i].begin(frame.domain, frame.name, step, frame.start);
      frame.ending = earlier == null ? ending : both(earlier, ending);
    }
  }

  private static TaskListener.Ending both(TaskListener.Ending first, TaskListener.Ending second) {
    return nanos -> {
      second.end(nanos);
      first.end(nanos);
    };
  }

  @SuppressWarnings("ReferenceEquality")
  private void placeInTree(Frame frame, Step step) {
    Frame outer = depth > 1 ? frames[depth - 2] : null;
    List<String> parent = outer != null && outer.timedIn == step ? outer.path : List.of();
    if (frame.pathParent != parent) {
      String[] path = parent.toArray(new String[parent.size() + 1]);
      path[parent.size()] = frame.toString();
      frame.path = List.of(path);
      frame.pathParent = parent;
    }
    frame.timedIn = step;
    step.setOpenTask(frame.path);
  }

  private void finish(Frame frame) {
    long now = System.nanoTime();
    TaskListener.Ending ending = frame.ending;
    Step step = frame.timedIn;
    frame.heard = false;
    frame.ending = null;
    frame.timedIn = null;
    if (step != null) {
      step.addTaskTime(frame.path, now - frame.start);
      step.setOpenTask(innermostIn(step));
    }
    if (ending != null) {
      ending.end(now);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private List<String> innermostIn(Step step) {
    for (int i = depth - 1; i >= 0; i--) {
      if (frames[i].timedIn == step) {
        return frames[i].path;
      }
    }
    return List.of();
  }

  private static IllegalStateException wrongStyle(Frame frame, int style) {
    String[] begins = {"startTask", "taskBegin", "Domain.task"};
    String[] ends = {"endTask", "taskEnd", "Task.close"};
    return new IllegalStateException(
        "the task '"
            + frame
            + "' began with "
            + begins[frame.style]
            + ", so it must end with "
            + ends[frame.style]
            + ", not "
            + ends[style]);
  }
}

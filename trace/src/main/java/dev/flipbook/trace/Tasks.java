package dev.flipbook.trace;

import org.jspecify.annotations.Nullable;

/**
 * Marks what a program is doing, by name or by handle. Tasks show under their step in the timing
 * tree and in traces, and need no pass around them.
 *
 * <p>Ending closes the latest open task of that domain on the calling thread, so tasks of different
 * domains may overlap. A task must end in the style in which it began. Mistakes are errors whether
 * or not anybody listens, so that watching a program never changes what it does.
 *
 * @see Domain#task
 */
public final class Tasks {
  /** Recently split names. A race loses an entry, which is then split again. */
  private static final @Nullable Name[] SPLIT = new Name[256];

  private record Name(String whole, String domain, String task) {}

  private Tasks() {}

  /**
   * Begins a task named {@code domain::task}. The first {@code ::} ends the domain.
   *
   * @throws IllegalArgumentException if the name is not of that form
   */
  public static void startTask(String name) {
    int slot = name.hashCode() & (SPLIT.length - 1);
    Name known = SPLIT[slot];
    if (known == null || !known.whole.equals(name)) {
      known = split(name);
      SPLIT[slot] = known;
    }
    TaskStack.current().begin(known.domain, known.task, TaskStack.BY_NAME);
  }

  /**
   * Ends this thread's latest open task of a domain, which {@link #startTask} began.
   *
   * @throws IllegalStateException if the domain has no open task, or it began in another style
   */
  public static void endTask(String domain) {
    TaskStack.current().end(domain, TaskStack.BY_NAME);
  }

  /** Begins a task of a domain on this thread. Traces show it as {@code domain::name}. */
  public static void taskBegin(Domain domain, String name) {
    TaskStack.current().begin(domain.name(), name, TaskStack.BY_HANDLE);
  }

  /**
   * Ends this thread's latest open task of a domain, which {@link #taskBegin} began.
   *
   * @throws IllegalStateException if the domain has no open task, or it began in another style
   */
  public static void taskEnd(Domain domain) {
    TaskStack.current().end(domain.name(), TaskStack.BY_HANDLE);
  }

  private static Name split(String name) {
    int colons = name.indexOf("::");
    if (colons < 1) {
      throw new IllegalArgumentException(
          "expected a name of the form 'domain::task', but found '" + name + "'");
    }
    return new Name(name, name.substring(0, colons).intern(), name.substring(colons + 2));
  }
}

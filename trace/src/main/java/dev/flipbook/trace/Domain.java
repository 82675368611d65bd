package dev.flipbook.trace;

import org.jspecify.annotations.Nullable;

/**
 * A family of tasks, such as the phases of one pass. Domains of the same name are the same domain.
 *
 * <pre>{@code
 * private static final Domain INLINE = Domain.create("inline");
 *
 * try (Task task = INLINE.task("call graph")) {
 *   ...
 * }
 * }</pre>
 *
 * @see Tasks
 */
public final class Domain {
  /** Interned, so that the stack of open tasks can compare references. */
  private final String name;

  private Domain(String name) {
    this.name = name.intern();
  }

  /**
   * Returns the domain of this name.
   *
   * @throws IllegalArgumentException if the name is empty or holds {@code ::}
   */
  public static Domain create(String name) {
    if (name.isEmpty() || name.contains("::")) {
      throw new IllegalArgumentException(
          "a domain's name can't be empty or hold '::', but found '" + name + "'");
    }
    return new Domain(name);
  }

  /** Returns the name. */
  public String name() {
    return name;
  }

  /**
   * Begins a task on this thread, for try-with-resources. It ends when it is closed, whichever
   * other tasks of this domain have begun since.
   */
  public Task task(String name) {
    TaskStack stack = TaskStack.current();
    return new Task(stack, stack.begin(this.name, name, TaskStack.BY_RESOURCE));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Domain domain && name.equals(domain.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}

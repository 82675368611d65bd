package dev.flipbook.pipeline;

import java.util.List;
import java.util.ServiceLoader;

/** Adds watching options. List an implementation for {@link ServiceLoader}. */
public interface FlagProvider {
  /** Returns the flags that this provider owns. */
  List<Flag> flags();

  /**
   * Adds the instruments that the flags ask for, if any. Reports belong in their {@code
   * exitContext}. The flags of other providers, such as {@code unit}, can be read too.
   *
   * @throws InputException if a value is bad
   */
  void configure(Flags flags, PassContext.Builder context);
}

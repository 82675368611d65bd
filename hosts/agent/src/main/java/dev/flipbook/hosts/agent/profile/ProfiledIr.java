package dev.flipbook.hosts.agent.profile;

import java.util.function.Supplier;

/**
 * An IR, as the way to print it. A context finds an adapter by the IR's class, so each {@link
 * ProfileAdapter} defines a copy of this class for itself.
 */
final class ProfiledIr implements Supplier<String> {
  private final Supplier<String> printer;

  ProfiledIr(Supplier<String> printer) {
    this.printer = printer;
  }

  @Override
  public String get() {
    return printer.get();
  }
}

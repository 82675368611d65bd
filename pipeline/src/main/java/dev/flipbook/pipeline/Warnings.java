package dev.flipbook.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Where the warnings of one context go, and which of them have been said. */
final class Warnings {
  private final Consumer<String> sink;
  private final Set<String> said = ConcurrentHashMap.newKeySet();

  Warnings(Consumer<String> sink) {
    this.sink = sink;
  }

  Consumer<String> sink() {
    return sink;
  }

  void say(String message) {
    sink.accept(message);
  }

  void sayOnce(String message) {
    if (said.add(message)) {
      say(message);
    }
  }

  /** The default sink. */
  static void toStandardError(String message) {
    System.err.println("warning: " + message);
  }

  /**
   * The sink for instruments from outside. A test runner replaces {@code System.err}, and has
   * stopped listening to it by the time that the JVM exits.
   */
  static void toRealStandardError(String message) {
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), false, UTF_8);
    System.err.flush();
    err.print("warning: " + message + System.lineSeparator());
    err.flush();
  }
}

package dev.flipbook.pipeline.internal.context;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.internal.Controls;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where the warnings of one context go, and which of them have been said. */
final class Warnings {
  private final @Nullable Consumer<String> sink;
  private final Set<String> said = ConcurrentHashMap.newKeySet();

  /** Makes warnings that go to this sink, or else where the inherited ones go. */
  Warnings(@Nullable Consumer<String> sink, @Nullable Warnings inherited) {
    this.sink = sink != null || inherited == null ? sink : inherited.sink;
  }

  void say(String message) {
    if (sink == null) {
      toStandardError(message);
    } else {
      sink.accept(message);
    }
  }

  void sayOnce(String topic, String message) {
    if (said.add(topic)) {
      say(message);
    }
  }

  private static String line(String message) {
    return Controls.escaped("warning: " + message);
  }

  /** The default sink. */
  static void toStandardError(String message) {
    System.err.println(line(message));
  }

  /**
   * The sink for instruments from outside. A test runner replaces {@code System.err}, and has
   * stopped listening to it by the time that the JVM exits.
   */
  static void toRealStandardError(String message) {
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), false, UTF_8);
    System.err.flush();
    err.print(line(message) + System.lineSeparator());
    err.flush();
  }
}

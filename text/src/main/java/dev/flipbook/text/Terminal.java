package dev.flipbook.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The standard streams, and whether a person is looking at them. Text that is printed through here
 * can't control a terminal, and reaches a file or a pipe exactly.
 */
public enum Terminal {
  IN(0),
  OUT(1),
  ERR(2);

  private final boolean wasTerminalAtStart;

  @SuppressWarnings("ImmutableEnumChecker") // It is set once, for the life of the process.
  private volatile @Nullable Consumer<String> diverted;

  @SuppressWarnings("SystemConsoleNull") // Only JDK 22 to 24 differ, and 17 has no other way.
  Terminal(int descriptor) {
    Path link = Path.of("/proc/self/fd/" + descriptor);
    wasTerminalAtStart = Files.isSymbolicLink(link) ? isTerminal(link) : System.console() != null;
  }

  /** Returns whether a path, such as {@code /dev/stdout}, leads to a terminal. */
  static boolean isTerminal(Path file) {
    try {
      return file.toRealPath().toString().matches("/dev/(pts/\\d+|tty\\w*|console)");
    } catch (IOException pipe) {
      return false;
    }
  }

  /** Returns whether this stream is a terminal, rather than a file, a pipe or a test's capture. */
  public boolean isTerminal() {
    return (this != IN && stream() instanceof StandardStream ours)
        ? ours.isTerminal()
        : wasTerminalAtStart;
  }

  /** Returns whether this stream goes to a terminal that can redraw a line. */
  public boolean isInteractive() {
    return !"dumb".equals(System.getenv("TERM")) && isTerminal();
  }

  /** Returns whether colour may be used on this stream. */
  public boolean hasColour() {
    String noColor = System.getenv("NO_COLOR");
    return (noColor == null || noColor.isEmpty()) && isInteractive();
  }

  /** Prints to {@code System.out} or {@code System.err}, and flushes it. */
  public void print(String text) {
    PrintStream stream = stream();
    stream.print(isTerminal() ? Labels.visible(text) : text);
    stream.flush();
  }

  /**
   * Prints text that was given colours if {@link #hasColour}. Whoever coloured it has made the
   * users' text in it {@link Labels#visible}.
   */
  public void printColoured(String text) {
    if (hasColour()) {
      printUnescaped(text);
    } else {
      print(text);
    }
  }

  void printUnescaped(String text) {
    PrintStream stream = stream();
    if (stream instanceof StandardStream ours) {
      ours.printUnescaped(text);
    } else {
      stream.print(text);
      stream.flush();
    }
  }

  /**
   * Prints to the process's own stream. A test runner replaces {@code System.err}, and has stopped
   * listening to it when the JVM exits.
   */
  public void printDirectly(String text) {
    Consumer<String> other = diverted;
    if (other != null) {
      other.accept(text);
      return;
    }
    stream().flush();
    PrintStream real =
        new PrintStream(
            new FileOutputStream(this == OUT ? FileDescriptor.out : FileDescriptor.err),
            false,
            UTF_8);
    real.writeBytes((wasTerminalAtStart ? Labels.visible(text) : text).getBytes(UTF_8));
    real.flush();
  }

  /** Sends what is printed directly to another place. */
  void divert(Consumer<String> other) {
    diverted = other;
  }

  private PrintStream stream() {
    return this == OUT ? System.out : System.err;
  }
}

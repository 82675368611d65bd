package dev.flipbook.cli;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.InstrumentException;
import java.nio.file.InvalidPathException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns an exception into a message and an exit status. */
final class Failures {
  private static final Pattern LOCATED = Pattern.compile("[^\\n]*?:\\d+:\\d+: ");

  private Failures() {}

  static int report(Throwable failure) {
    System.out.flush();
    String message = describe(failure);
    boolean badInput =
        failure instanceof InputException
            || failure instanceof InvalidPathException
            || (failure instanceof InstrumentException
                && failure.getCause() instanceof InputException);
    System.err.println(
        badInput && LOCATED.matcher(message).lookingAt() ? message : "error: " + message);
    if (failure instanceof FlipbookException && !(failure instanceof InstrumentException)) {
      step(failure)
          .filter(step -> !message.contains(step))
          .ifPresent(step -> System.err.println("note: in " + step));
    }
    for (Throwable other : failure.getSuppressed()) {
      if (other instanceof InstrumentException && !describe(other).equals(message)) {
        System.err.println("error: " + describe(other));
      }
    }
    if (System.getenv("FLIPBOOK_DEBUG") != null) {
      failure.printStackTrace();
    }
    return badInput ? 2 : 1;
  }

  private static String describe(Throwable failure) {
    if (failure instanceof InstrumentException
        && failure.getCause() instanceof FlipbookException cause) {
      return describe(cause);
    }
    if (failure instanceof FlipbookException) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof InvalidPathException path) {
      return path.getInput()
          + (path.getReason().contains("unmappable")
              ? ": not a file name in this locale; try LC_ALL=C.UTF-8"
              : ": not a file name: " + path.getReason());
    }
    if (failure instanceof OutOfMemoryError) {
      return "out of memory; give the JVM more, as with FLIPBOOK_JAVA_OPTS=-Xmx4g";
    }
    return failure
        + step(failure).map(step -> ", in " + step).orElse("")
        + " (set FLIPBOOK_DEBUG=1 for the stack trace)";
  }

  /** Returns the like of "step 003_dce", from the note that the manager left on the exception. */
  private static Optional<String> step(Throwable failure) {
    return Stream.of(failure.getSuppressed())
        .map(note -> String.valueOf(note.getMessage()))
        .filter(note -> note.startsWith("in step "))
        .map(note -> note.substring("in ".length()))
        .findFirst();
  }
}

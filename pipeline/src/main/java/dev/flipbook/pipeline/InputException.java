package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.Controls;
import dev.flipbook.pipeline.internal.Spelling;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Bad input: a file, a flag or a name that the user has to correct. */
public class InputException extends FlipbookException {
  private static final long serialVersionUID = 1L;
  private static final int QUOTED_WIDTH = 60;

  private boolean hasPlace;

  /** Makes an error with no position. */
  public InputException(String message) {
    super(message);
  }

  /** Makes an error with no position, from a cause. */
  public InputException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /**
   * Makes a {@code file:line:column: problem} error that quotes the line above a caret.
   *
   * @param text the whole content of the file
   * @param line counted from 1
   * @param column counted from 1, in chars
   */
  public static InputException at(String file, String text, int line, int column, String problem) {
    String source = text.lines().skip(Math.max(0, line - 1)).findFirst().orElse("");
    String place = file + ":" + line + ":" + column + ": " + problem;
    if (source.isBlank()) {
      return new InputException(place).placed();
    }
    int caret = Math.max(0, Math.min(column - 1, source.length()));
    int from = Math.max(0, caret - QUOTED_WIDTH);
    String quoted = source.substring(from, Math.min(source.length(), caret + QUOTED_WIDTH));
    String indent = source.substring(from, caret).replaceAll("[^\t]", " ");
    return new InputException(place + "\n" + Controls.masked(quoted) + "\n" + indent + "^")
        .placed();
  }

  /** Like {@link #at(String, String, int, int, String)}, for an offset into the text. */
  public static InputException at(String file, String text, int offset, String problem) {
    int line = 1;
    int lineStart = 0;
    for (int i = 0; i < offset && i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
        line++;
        lineStart = i + 1;
      }
    }
    return at(file, text, line, offset - lineStart + 1, problem);
  }

  /**
   * Returns the end of a message that says a name is unknown: {@code ; did you mean 'dce'?} or, if
   * no known name is near, some of the choices.
   */
  public static String hint(String name, Collection<String> known) {
    return Spelling.hint(name, known);
  }

  /** Returns the known name of which this one is most likely a misspelling. */
  public static Optional<String> nearest(String name, Collection<String> known) {
    return Spelling.nearest(name, known).stream().findFirst();
  }

  /** Returns whether the message starts with a file, a line and a column. */
  public boolean hasPlace() {
    return hasPlace;
  }

  private InputException placed() {
    hasPlace = true;
    return this;
  }
}

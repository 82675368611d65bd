package dev.flipbook.instruments;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.Terminal;
import dev.flipbook.text.TextFiles;
import java.io.Flushable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Where an instrument prints. Each piece of text arrives whole, whatever other threads print. */
final class Output {
  private final @Nullable Appendable target;

  private Output(@Nullable Appendable target) {
    this.target = target;
  }

  /** Follows {@code System.err}, even if that is replaced later. */
  static Output standardError() {
    return new Output(null);
  }

  static Output to(Appendable target) {
    return new Output(requireNonNull(target));
  }

  boolean hasColour() {
    return target == null && Terminal.ERR.hasColour();
  }

  /** Prints a diff that is in colour if {@link #hasColour}. */
  void printColoured(String text) {
    if (target == null) {
      Terminal.ERR.printColoured(text);
    } else {
      print(text);
    }
  }

  @SuppressWarnings(
      "ReferenceEquality") // Only these very streams are known to be the standard ones.
  void print(String text) {
    Appendable out = target == null ? System.err : target;
    if (out == System.err || out == System.out) {
      (out == System.err ? Terminal.ERR : Terminal.OUT).print(text);
      return;
    }
    synchronized (out) {
      try {
        out.append(text);
        if (out instanceof Flushable flushable) {
          flushable.flush();
        }
      } catch (IOException e) {
        throw new FlipbookException("can't print: " + TextFiles.reason(e));
      }
    }
  }
}

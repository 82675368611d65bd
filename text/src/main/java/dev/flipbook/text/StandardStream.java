package dev.flipbook.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import org.apache.commons.io.output.WriterOutputStream;

/**
 * A replacement for {@code System.out} or {@code System.err} that knows where it leads. If that is
 * a terminal, it makes control characters {@link Labels#visible}, whoever prints them.
 */
public final class StandardStream extends PrintStream {
  private final OutputStream target;
  private final boolean isTerminal;

  /** Writes UTF-8 to the target. */
  public StandardStream(OutputStream target, boolean autoFlush, boolean isTerminal) {
    super(isTerminal ? escaping(target) : target, autoFlush, UTF_8);
    this.target = target;
    this.isTerminal = isTerminal;
  }

  private static OutputStream escaping(OutputStream target) {
    Writer visible =
        new FilterWriter(new OutputStreamWriter(target, UTF_8)) {
          @Override
          public void write(char[] text, int offset, int length) throws IOException {
            out.write(Labels.visible(new String(text, offset, length)));
          }
        };
    try {
      return WriterOutputStream.builder().setWriter(visible).setCharset(UTF_8).get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isTerminal() {
    return isTerminal;
  }

  synchronized void printUnescaped(String text) {
    flush();
    try {
      target.write(text.getBytes(UTF_8));
      target.flush();
    } catch (IOException e) {
      setError();
    }
  }
}

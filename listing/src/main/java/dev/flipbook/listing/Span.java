package dev.flipbook.listing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A stretch of a line as it was printed, and what its syntax takes it for. */
public record Span(int from, int to, Kind kind) {
  /** The rest of a line is plain text. */
  public enum Kind {
    VALUE,
    LABEL,
    OPERATION,
    DECORATION
  }

  public boolean isName() {
    return kind == Kind.VALUE || kind == Kind.LABEL;
  }

  /** Returns the spans of a line, in order. Only an operation may overlap another. */
  public static List<Span> of(String line, Syntax syntax) {
    Finder finder = new Finder(line);
    syntax.scan(line, finder);
    finder.skipTo(line.length());
    finder.spans.sort(Comparator.comparingInt(Span::from));
    return finder.spans;
  }

  private static final class Finder implements Scan {
    private final String whole;
    private final List<Span> spans = new ArrayList<>();
    private int position;

    /** Where the last text ended in the line that the syntax scans. */
    private int textEnd;

    /** Once some text was not found, what is passed over may be that text. */
    private boolean isLost;

    Finder(String whole) {
      this.whole = whole;
    }

    @Override
    public void text(String line, int from, int to) {
      textEnd = to;
      if (!take(line, from, to)) {
        // The syntax has cut decoration out of the middle, so each word is looked for.
        for (int start = from, end; start < to; start = end + 1) {
          int space = line.indexOf(' ', start);
          end = space < 0 ? to : Math.min(space, to);
          isLost |= end > start && !take(line, start, end);
        }
      }
    }

    @Override
    public void name(String line, int from, int to, Role role, int depth) {
      if (from == textEnd - 1 && position > 0 && whole.charAt(position - 1) == line.charAt(from)) {
        position--; // The syntax has given the name's sigil as text too.
      }
      if (take(line, from, to)) {
        boolean label = role == Role.LABELS || role == Role.JUMPS;
        spans.add(new Span(position - (to - from), position, label ? Kind.LABEL : Kind.VALUE));
      } else {
        isLost = true;
      }
    }

    @Override
    public void operation(String line, int from, int to) {
      int start = LineWords.find(whole, 0, line, from, to);
      if (start >= 0) {
        spans.add(new Span(start, start + to - from, Kind.OPERATION));
      }
    }

    private boolean take(String line, int from, int to) {
      int start = LineWords.find(whole, position, line, from, to);
      if (start >= 0) {
        skipTo(start);
        position = start + to - from;
      }
      return start >= 0;
    }

    /** One character that a syntax passes over is the sigil of a name, or its punctuation. */
    void skipTo(int end) {
      while (position < end && whole.charAt(position) <= ' ') {
        position++;
      }
      if (end - position > 1 && !isLost) {
        spans.add(new Span(position, end, Kind.DECORATION));
      }
    }
  }
}

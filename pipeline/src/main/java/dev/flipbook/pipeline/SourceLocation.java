package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in a source file, and the calls through which its code was inlined. */
public final class SourceLocation {
  private static final Pattern TEXT = Pattern.compile("\"?(.*?)\"?:(\\d{1,9})(?::(\\d{1,9}))?");
  private static final String INLINED = " @[ ";

  private final String file;
  private final int line;
  private final int column;
  private final @Nullable SourceLocation inlinedAt;

  private SourceLocation(String file, int line, int column, @Nullable SourceLocation inlinedAt) {
    this.file = requireNonNull(file, "file");
    this.line = line;
    this.column = column;
    this.inlinedAt = inlinedAt;
  }

  /** Makes a location. Lines and columns count from 1, and the column 0 says that it is unknown. */
  public static SourceLocation of(String file, int line, int column) {
    return new SourceLocation(file, line, column, null);
  }

  /** Reads what {@link #toString} or {@link #withCalls} wrote. The file may stand in quotes. */
  public static Optional<SourceLocation> parse(String text) {
    List<SourceLocation> places = new ArrayList<>(1);
    int end = text.length();
    while (text.startsWith(" ]", end - 2)) {
      end -= 2;
    }
    for (int from = 0, to; from < end; from = to + INLINED.length()) {
      to = text.indexOf(INLINED, from);
      to = to < 0 ? end : Math.min(to, end);
      Matcher parts = TEXT.matcher(text).region(from, to);
      if (!parts.matches()) {
        break;
      }
      int column = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
      places.add(of(parts.group(1), Integer.parseInt(parts.group(2)), column));
    }
    return Optional.ofNullable(join(places, null));
  }

  /** Returns this location for code that has been inlined at a call. */
  public SourceLocation inlinedAt(SourceLocation call) {
    return requireNonNull(join(chain(), requireNonNull(call, "call")));
  }

  private static @Nullable SourceLocation join(
      List<SourceLocation> places, @Nullable SourceLocation last) {
    SourceLocation joined = last;
    for (int i = places.size() - 1; i >= 0; i--) {
      SourceLocation place = places.get(i);
      joined = new SourceLocation(place.file, place.line, place.column, joined);
    }
    return joined;
  }

  /** Returns the file as the compiler named it, or the empty string if it gave only the line. */
  public String file() {
    return file;
  }

  public int line() {
    return line;
  }

  /** Returns the column, or 0 if it is unknown. */
  public int column() {
    return column;
  }

  /** Returns this location, and then each call at which it was inlined, from the inside out. */
  public List<SourceLocation> chain() {
    List<SourceLocation> chain = new ArrayList<>(2);
    for (SourceLocation each = this; each != null; each = each.inlinedAt) {
      chain.add(each);
    }
    return chain;
  }

  /** Returns the whole {@link #chain} as LLVM spells it: {@code v.c:1:37 @[ v.c:10:19 ]}. */
  public String withCalls() {
    List<SourceLocation> chain = chain();
    StringJoiner text = new StringJoiner(INLINED, "", " ]".repeat(chain.size() - 1));
    chain.forEach(place -> text.add(place.toString()));
    return text.toString();
  }

  /** Returns text such as {@code v.c:4:27}. */
  @Override
  public String toString() {
    return file + ":" + line + (column == 0 ? "" : ":" + column);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SourceLocation that
        && line == that.line
        && column == that.column
        && file.equals(that.file)
        && Objects.equals(inlinedAt, that.inlinedAt);
  }

  @Override
  public int hashCode() {
    return Objects.hash(file, line, column);
  }
}

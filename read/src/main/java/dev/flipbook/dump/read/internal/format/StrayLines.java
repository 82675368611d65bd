package dev.flipbook.dump.read.internal.format;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.flipbook.dump.read.internal.model.PassRemark;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Source;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.SourceLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the lines of a log that are neither headers nor IR into remarks, other diagnostics, known
 * chatter, and the rest, which is counted.
 */
public final class StrayLines {
  private static final String PLACE = "(?:(?<place>.*?:\\d++(?::\\d++)?): )?";

  /** clang, MLIR and GCC put the place first, and {@code opt} puts it after the word. */
  private static final Pattern REMARK =
      Pattern.compile(
          PLACE
              + "(?<kind>remark|missed|optimized): ++(?:(?<after>.*?:\\d++:\\d++): )?(?<text>.*)|"
              + PLACE.replace("?<place>", "?:")
              + "remark:");

  private static final Pattern RUST_REMARK =
      Pattern.compile(
          "note: (?<place>.*?:\\d++:\\d++):? (?<pass>[\\w-]++) \\((?<kind>\\w++)\\): (?<text>.*)");

  private static final Pattern OPTION =
      Pattern.compile(" ?\\[-Rpass(-missed|-analysis)?(?:=([\\w-]++))?]$");
  private static final Pattern DIAGNOSTIC =
      Pattern.compile(
          "(?:.*?: )?(?:warning|error|fatal error|note|help)(?:\\[\\w++])?: .*|In file included from .*|\\d++ (?:warning|error)s? .*");

  /** The source line and the caret that a diagnostic shows. */
  private static final Pattern EXCERPT =
      Pattern.compile("\\s.*|\\d*+ *+\\|.*|[~^ ]++|\\.\\.\\.|}.*");

  private static final int LONGEST_QUOTE = 60;
  private static final int LONGEST_LINE = 100_000;

  private final Predicate<String> chatter;
  private final List<PassRemark> remarks = new ArrayList<>();

  /** The lines since the last remark, which are more of it if its option comes after them. */
  private final List<String> unfinished = new ArrayList<>();

  private long diagnosticEnd = -1;
  private long count;
  private long countAtRemark;
  private String first = "";

  public StrayLines(Predicate<String> chatter) {
    this.chatter = chatter;
  }

  /** Returns whether a line is the first of a remark of rustc. */
  public static boolean isRustcs(String line) {
    return RUST_REMARK.matcher(line).matches();
  }

  /** Returns the remark on a line, or null. */
  public static @Nullable PassRemark remarkOn(String line) {
    Matcher rust = line.startsWith("note: ") ? RUST_REMARK.matcher(line) : null;
    if (rust != null && rust.matches()) {
      return new PassRemark(
          rust.group("pass"),
          rust.group("kind").equals("success"),
          true,
          remark(rust.group("text"), rust.group("place")));
    }
    boolean likely =
        line.length() < LONGEST_LINE
            && (line.contains("remark:")
                || line.contains("missed: ")
                || line.contains("optimized: "));
    Matcher parts = likely ? REMARK.matcher(line) : null;
    if (parts == null || !parts.matches()) {
      return null;
    }
    String place = parts.group("place") != null ? parts.group("place") : parts.group("after");
    String text =
        parts.group("place") != null && parts.group("after") != null
            ? line.substring(parts.start("after"))
            : Strings.nullToEmpty(parts.group("text"));
    // Many of GCC's messages, such as "bad loop form", don't say whether anything was done.
    String kind = Objects.requireNonNullElse(parts.group("kind"), "remark");
    return tagged(
        kind.equals("remark") ? text : kind + ": " + text,
        place == null ? null : SourceLocation.parse(place).orElse(null),
        kind.equals("optimized"));
  }

  private static PassRemark tagged(String text, @Nullable SourceLocation place, boolean done) {
    Matcher option = OPTION.matcher(text);
    boolean tagged = option.find();
    return new PassRemark(
        tagged ? Strings.nullToEmpty(option.group(2)) : "",
        tagged ? option.group(1) == null : done,
        false,
        Remark.of("", (tagged ? text.substring(0, option.start()) : text).strip())
            .at(place == null || place.line() == 0 ? null : place));
  }

  private static Remark remark(String message, String place) {
    return Remark.of("", message.strip())
        .at(SourceLocation.parse(place).filter(known -> known.line() > 0).orElse(null));
  }

  /** Takes a line that is not blank. */
  public void read(LineCursor cursor, Source source) {
    String line = cursor.toString();
    PassRemark remark = remarkOn(line);
    boolean inDiagnostic = diagnosticEnd >= 0;
    boolean starts =
        remark != null || (line.length() < LONGEST_LINE && DIAGNOSTIC.matcher(line).matches());
    if (starts) {
      unfinished.clear();
      diagnosticEnd = cursor.number();
      if (remark != null) {
        remarks.add(remark);
        countAtRemark = count;
        if (remark.pass().isEmpty()) {
          unfinished.add(remark.remark().message());
        }
      }
      return;
    }
    if (!unfinished.isEmpty() && unfinished.add(line) && OPTION.matcher(line).find()) {
      PassRemark start = remarks.remove(remarks.size() - 1);
      remarks.add(
          tagged(String.join("\n", unfinished), start.remark().location().orElse(null), false));
      unfinished.clear();
      count = countAtRemark;
      diagnosticEnd = cursor.number();
    } else if (!(inDiagnostic
            && (cursor.number() == diagnosticEnd + 1 || EXCERPT.matcher(line).matches()))
        && !chatter.test(line)
        && count++ == 0) {
      first =
          (source instanceof Source.WholeFile file ? Input.nameOf(file.file()) + ":" : "line ")
              + cursor.number()
              + ", '"
              + Ascii.truncate(line.strip(), LONGEST_QUOTE, "...")
              + "'";
    }
  }

  /** Returns the remarks since the last call, which must come at each header. */
  public List<PassRemark> takeRemarks() {
    diagnosticEnd = -1;
    unfinished.clear();
    List<PassRemark> taken = remarks.isEmpty() ? List.of() : List.copyOf(remarks);
    remarks.clear();
    return taken;
  }

  /**
   * Returns what the user should be told about the lines that are nothing known, if there are any.
   */
  public Optional<String> leftOver() {
    return count == 0
        ? Optional.empty()
        : Optional.of(
            count == 1
                ? "left out, as neither IR nor a known message: " + first
                : "left out, as neither IR nor known messages: " + count + " lines, from " + first);
  }
}

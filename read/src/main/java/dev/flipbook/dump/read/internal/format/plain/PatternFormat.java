package dev.flipbook.dump.read.internal.format.plain;

import com.google.common.primitives.Longs;
import dev.flipbook.dump.read.format.DumpHeader;
import dev.flipbook.dump.read.format.LogFormat;
import dev.flipbook.pipeline.InputException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Dumps that the user describes with a regular expression, for their headers or their files' names.
 */
public final class PatternFormat implements LogFormat {
  private static final Pattern FUNCTION =
      Pattern.compile(
          "\\s*(?:define|func|func\\.func|function|fn|def)\\b[^(]*?[@ ]([\\w.$]+)\\(.*[{:]\\s*");

  /** The words of a header that announces its pass, unless it also says that the pass is over. */
  private static final Pattern ANNOUNCES =
      Pattern.compile(
          "(?i)^(?!.*(?:after|\\bend\\b|\\bpost)).*?(?:before|about to|running|start|begin|entering|applying|\\bpre\\b)");

  private final Pattern pattern;
  private final boolean forFiles;
  private final @Nullable Boolean before;
  private boolean unsaid;

  /**
   * Takes an expression with a group {@code pass}, and maybe {@code unit}, {@code before} and
   * {@code number}.
   *
   * @param before whether dumps precede their passes, or null if the user did not say
   */
  public PatternFormat(Pattern pattern, boolean forFiles, @Nullable Boolean before) {
    this.pattern = pattern;
    this.forFiles = forFiles;
    this.before = before;
    if (!hasGroup("pass")) {
      throw new InputException(
          (forFiles ? "the pattern '" : "the header '")
              + pattern
              + "' needs a group that names the pass, as in 'After (?<pass>\\w+)'");
    }
  }

  /** Returns a fresh format with the same pattern. */
  public PatternFormat withSide(@Nullable Boolean precedes) {
    return new PatternFormat(pattern, forFiles, precedes);
  }

  @Override
  public String name() {
    return "'" + pattern + "'";
  }

  @Override
  public Optional<DumpHeader> header(String line) {
    return forFiles ? Optional.empty() : match(line);
  }

  @Override
  public Optional<DumpHeader> file(String path) {
    return forFiles ? match(path) : Optional.empty();
  }

  /** Returns whether a dump was taken to follow its pass, though its header sounds otherwise. */
  public boolean assumedAfter() {
    return unsaid;
  }

  private Optional<DumpHeader> match(String text) {
    Matcher parts = pattern.matcher(text);
    if (!parts.find() && !parts.reset(text.stripTrailing()).find()) {
      return Optional.empty();
    }
    unsaid |= before == null && !hasGroup("before") && ANNOUNCES.matcher(text).find();
    String pass = Objects.toString(parts.group("pass"), "?").strip();
    boolean precedes =
        hasGroup("before") ? parts.group("before") != null : Boolean.TRUE.equals(before);
    Long number = Longs.tryParse(group(parts, "number"));
    return Optional.of(
        (precedes ? DumpHeader.before(pass) : DumpHeader.after(pass))
            .on(group(parts, "unit"))
            .at(number == null ? 0 : number));
  }

  @Override
  public Optional<String> unit(String line) {
    Matcher function = FUNCTION.matcher(line);
    return function.matches() ? Optional.of(function.group(1)) : Optional.empty();
  }

  private String group(Matcher parts, String name) {
    return hasGroup(name) ? Objects.toString(parts.group(name), "").strip() : "";
  }

  /** Java 17 can't list a pattern's groups. */
  private boolean hasGroup(String name) {
    return pattern.pattern().contains("(?<" + name + ">");
  }
}

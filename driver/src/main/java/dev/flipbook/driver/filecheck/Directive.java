package dev.flipbook.driver.filecheck;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.StrayBytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** One check, such as {@code CHECK-NEXT: ret}. */
public final class Directive {
  enum Kind {
    PLAIN,
    NEXT,
    SAME,
    EMPTY,
    NOT,
    DAG,
    LABEL
  }

  private static final String SUFFIXES = "NEXT|SAME|EMPTY|NOT|DAG|LABEL";

  /** A word that may be a directive, and then its modifiers and its colon, if it has them. */
  private static final Pattern WORD = Pattern.compile("([\\w-]++)(?=(?:\\{([^{}]*+)\\})?(:)|)");

  private final Kind kind;
  private final int count;
  private final CheckPattern pattern;
  private final String place;
  private final String text;

  private Directive(Kind kind, int count, CheckPattern pattern, String place, String text) {
    this.kind = kind;
    this.count = count;
    this.pattern = pattern;
    this.place = place;
    this.text = text;
  }

  /** Finds the first directive of a prefix, well formed or not, that is in no comment. */
  private static Optional<MatchResult> find(String line, String prefix, Set<String> prefixes) {
    if (!line.contains(prefix)) {
      return Optional.empty();
    }
    return WORD.matcher(line)
        .results()
        .takeWhile(word -> !line.startsWith("RUN:", word.start()))
        .takeWhile(word -> !line.startsWith("COM:", word.start()))
        .filter(word -> isDirective(word.group(), word.group(3) != null, prefix, prefixes))
        .findFirst();
  }

  private static boolean isDirective(
      String word, boolean hasColon, String prefix, Set<String> prefixes) {
    if (!word.startsWith(prefix)) {
      return false;
    }
    String suffix = word.substring(prefix.length());
    if (suffix.matches("[-_]COUNT-.*")) {
      return true;
    }
    boolean ofLongerPrefix =
        prefixes.stream()
            .anyMatch(
                other -> other.length() > prefix.length() && (word + "-").startsWith(other + "-"));
    return hasColon
        && (suffix.matches("([-_](" + SUFFIXES + ")){0,2}")
            || (suffix.matches("-.+") && !ofLongerPrefix));
  }

  /** Returns whether a line holds a directive with one of these prefixes. */
  public static boolean isIn(String line, Set<String> prefixes) {
    return indexIn(line, prefixes) >= 0;
  }

  /** Returns where the first directive of a line starts, or -1. */
  public static int indexIn(String line, Set<String> prefixes) {
    return prefixes.stream()
        .flatMap(prefix -> find(line, prefix, prefixes).stream())
        .mapToInt(MatchResult::start)
        .min()
        .orElse(-1);
  }

  /**
   * Reads the directives of one prefix.
   *
   * @param prefixes all that the file uses
   * @throws InputException if one is malformed, or there is none
   */
  public static List<Directive> parse(
      String text, String origin, String prefix, Set<String> prefixes) {
    if (!prefix.matches("(?!(RUN|COM)$)[\\w-]+")) {
      throw new InputException(
          origin
              + ": the prefix '"
              + prefix
              + "' must be letters, digits, - and _, and not RUN or COM");
    }
    List<Directive> directives = new ArrayList<>();
    Declarations declarations = new Declarations();
    List<String> lines = text.lines().toList();
    boolean anchored = false;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      MatchResult found = find(line, prefix, prefixes).orElse(null);
      if (found == null) {
        continue;
      }
      try {
        Directive directive = of(found, prefix, line, i + 1, origin, declarations);
        if (!anchored && List.of(Kind.NEXT, Kind.SAME, Kind.EMPTY).contains(directive.kind)) {
          throw new IllegalArgumentException(
              "there is no earlier " + prefix + ": for this to follow");
        }
        anchored |= directive.kind != Kind.NOT && directive.kind != Kind.DAG;
        directives.add(directive);
      } catch (IllegalArgumentException e) {
        throw InputException.at(
            origin,
            text,
            i + 1,
            found.start() + 1,
            FileCheck.decoded(String.valueOf(e.getMessage())));
      }
    }
    if (directives.isEmpty()) {
      throw new InputException(
          origin + ": has no " + prefix + ": line, so it checks nothing; --update writes some");
    }
    return directives;
  }

  private static Directive of(
      MatchResult found,
      String prefix,
      String line,
      int number,
      String origin,
      Declarations declarations) {
    String suffix = found.group().substring(prefix.length());
    boolean counted = suffix.matches("-COUNT-0*[1-9]\\d{0,8}");
    if (!counted && !suffix.matches("(-(" + SUFFIXES + "))?")) {
      // A misspelt check that is passed over would look like one that holds.
      throw new IllegalArgumentException(
          "unknown directive; the suffixes are -NEXT, -SAME, -EMPTY, -NOT, -DAG, -LABEL and -COUNT-n");
    }
    if (found.group(3) == null) {
      throw new IllegalArgumentException("expected ':' after " + found.group());
    }
    boolean literal = found.group(2) != null;
    if (literal && !found.group(2).matches("\\s*LITERAL\\s*(,\\s*LITERAL\\s*)*")) {
      throw new IllegalArgumentException("unknown modifier; there is only {LITERAL}");
    }
    Kind kind = counted || suffix.isEmpty() ? Kind.PLAIN : Kind.valueOf(suffix.substring(1));
    String written = line.substring(found.end(3));
    String source = FileCheck.canonical(written).replaceAll("^ | \\z", "");
    if (source.isEmpty() != (kind == Kind.EMPTY)) {
      throw new IllegalArgumentException(
          source.isEmpty() ? "the pattern is empty" : "-EMPTY takes no pattern");
    }
    if (StrayBytes.in(written)) {
      throw new IllegalArgumentException(StrayBytes.PROBLEM);
    }
    CheckPattern pattern =
        literal && kind != Kind.EMPTY
            ? CheckPattern.literal(source)
            : CheckPattern.parse(kind == Kind.EMPTY ? "{{\n$}}" : source, number, declarations);
    if (kind == Kind.LABEL && pattern.hasVariables()) {
      throw new IllegalArgumentException("a -LABEL can't define or use a variable");
    }
    int count = counted ? Integer.parseInt(suffix.substring("-COUNT-".length())) : 1;
    String place = origin + ":" + number + ":" + (found.start() + 1);
    return new Directive(kind, count, pattern, place, line.substring(found.start()).strip());
  }

  Kind kind() {
    return kind;
  }

  int count() {
    return count;
  }

  CheckPattern pattern() {
    return pattern;
  }

  String place() {
    return place;
  }

  @Override
  public String toString() {
    return text;
  }
}

package dev.flipbook.hosts.javac;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lowering names its temporaries after identity hash codes, which differ from run to run. */
final class Temporaries {
  /** Literals are matched only to be passed over. */
  private static final Pattern LITERAL_OR_TEMPORARY =
      Pattern.compile(
          "\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|(?<![\\w$])(\\$\\d{4,})(?![\\w$])");

  private Temporaries() {}

  /** Renames {@code $1829164700} and its like to {@code $t0} and so on, in order of appearance. */
  static String renumber(String source) {
    Map<String, String> names = new HashMap<>();
    return LITERAL_OR_TEMPORARY
        .matcher(source)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    match.group(1) == null
                        ? match.group()
                        : names.computeIfAbsent(match.group(), unused -> "$t" + names.size())));
  }
}

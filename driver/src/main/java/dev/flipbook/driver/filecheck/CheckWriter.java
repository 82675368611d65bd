package dev.flipbook.driver.filecheck;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes directives that hold for a text, and for the same text with its values renamed.
 *
 * <p>The first line of a function gets a label if it is found only once, and names start afresh
 * there. A line that starts a paragraph and is not indented is taken to be such a line.
 */
public final class CheckWriter {
  /** Stands wherever FileCheck would skip lines, so that no line or function can be added there. */
  private static final String NOTHING_ELSE = "-NOT:   {{[^ ]}}";

  /** Opens what FileCheck may count as a group. */
  private static final Pattern GROUP = Pattern.compile("\\{\\{|\\[\\[\\w+:");

  private final Pattern special;
  private final Map<String, String> captures = new HashMap<>();

  /**
   * Makes a writer.
   *
   * @param renamable regular expressions for the names that get a variable
   * @param decoration regular expressions for the text that may be anything
   */
  public CheckWriter(List<String> renamable, List<String> decoration) {
    special = Pattern.compile("(?<decoration>" + anyOf(decoration) + ")|" + anyOf(renamable));
  }

  private static String anyOf(List<String> regexes) {
    return regexes.isEmpty() ? "(?!)" : "(?:" + String.join(")|(?:", regexes) + ")";
  }

  /**
   * Returns each directive without its prefix, and the empty string for a blank line.
   *
   * @param unitHeads the first lines of the functions that are known, stripped
   */
  public List<String> write(String output, Set<String> unitHeads) {
    List<String> checks = new ArrayList<>();
    List<String> lines = output.lines().toList();
    String text = FileCheck.canonical(output);
    boolean follows = false;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).stripTrailing();
      if (line.isEmpty()) {
        follows = false;
        continue;
      }
      boolean isHead = unitHeads.contains(line.strip());
      if (isHead) {
        captures.clear();
      }
      boolean opens =
          isHead
              || (!follows
                  && !isIndented(line)
                  && i + 1 < lines.size()
                  && !lines.get(i + 1).isBlank());
      Matcher first = special.matcher(line);
      String head = first.find() ? line.substring(0, first.start()).stripTrailing() : line;
      if (opens && !head.isEmpty() && isUnique(FileCheck.canonical(head.strip()), text)) {
        checks.add(NOTHING_ELSE);
        if (checks.size() > 1) {
          checks.add("");
        }
        captures.clear();
        checks.add("-LABEL: " + escaped(head.strip()));
        if (head.length() < line.length()) {
          checks.addAll(directives("-SAME:  ", line.substring(head.length())));
        }
      } else {
        if (!follows) {
          checks.add(NOTHING_ELSE);
        }
        checks.addAll(directives(follows ? "-NEXT:  " : ":       ", line));
      }
      follows = true;
    }
    checks.add(NOTHING_ELSE);
    return checks;
  }

  private static boolean isIndented(String line) {
    return Character.isWhitespace(line.charAt(0));
  }

  private static boolean isUnique(String head, String text) {
    return text.indexOf(head, text.indexOf(head) + 1) < 0;
  }

  /** Returns one directive, or more if it would use a variable of its own that is out of reach. */
  private List<String> directives(String suffix, String line) {
    List<String> directives = new ArrayList<>();
    StringBuilder pattern = new StringBuilder(suffix);
    Matcher token = special.matcher(line);
    int position = 0;
    while (token.find()) {
      if (token.end() > token.start()) {
        String before = line.substring(position, token.start());
        boolean decoration = token.group("decoration") != null;
        pattern.append(escaped(decoration ? before.stripTrailing() : before));
        if (decoration && before.stripTrailing().endsWith("{")) {
          pattern.replace(pattern.length() - 1, pattern.length(), "{{[{]}}");
        }
        if (!decoration && isOutOfReach(captures.get(token.group()), pattern)) {
          directives.add(pattern.toString().replaceFirst("[ \t]+\\z", "{{ }}"));
          pattern = new StringBuilder("-SAME:  {{^}}");
        }
        pattern.append(decoration ? "{{.*}}" : capture(token.group()));
        position = token.end();
      }
    }
    pattern.append(escaped(line.substring(position)));
    // Or "add 1" would hold for "add 10" too.
    directives.add(line.matches("(?s).*[{}):;\\]]") ? pattern.toString() : pattern + "{{ ?$}}");
    return directives;
  }

  private static boolean isOutOfReach(@Nullable String variable, StringBuilder pattern) {
    int definition = variable == null ? -1 : pattern.indexOf("[[" + variable + ":");
    return definition >= 0
        && GROUP.matcher(pattern).region(0, definition).results().count()
            >= CheckPattern.MAX_REFERENCE;
  }

  private String capture(String token) {
    String name = token.replaceFirst("^[^\\p{L}\\p{N}_]+", "");
    String sigil = name.isEmpty() ? "" : token.substring(0, token.length() - name.length());
    String known = captures.get(token);
    if (known != null) {
      return escaped(sigil) + "[[" + known + "]]";
    }
    String stem =
        name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_").replaceFirst("^(?![A-Z])", "V");
    String variable = stem;
    for (int i = 2; captures.containsValue(variable); i++) {
      variable = stem + "_" + i;
    }
    captures.put(token, variable);
    return escaped(sigil) + "[[" + variable + (token.matches("[^\\s,]+") ? ":[^ ,]+]]" : ":.+]]");
  }

  /** Doubled braces and brackets would open a block. */
  private static String escaped(String literal) {
    return Pattern.compile("\\{(?=\\{)|\\[(?=\\[)")
        .matcher(literal)
        .replaceAll("{{[$0]}}")
        .replace("{{[[]}}", "{{\\[}}");
  }
}

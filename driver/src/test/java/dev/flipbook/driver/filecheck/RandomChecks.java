package dev.flipbook.driver.filecheck;

import static java.util.stream.Collectors.joining;

import java.util.Random;

/** Seeded texts and directives over the whole of FileCheck's syntax, some of them malformed. */
final class RandomChecks {
  private static final String[] WORDS = {
    "a",
    "b",
    "ab",
    "aa",
    "abab",
    "add",
    "%2",
    "%22",
    "x[0]",
    "a.b",
    "1",
    "2",
    "3",
    "-1",
    "007",
    "0x1f",
    "1F",
    "é",
    "a_b",
    "[[a]]",
    "{{b}}",
    "a|b",
    "18446744073709551616"
  };
  private static final String[] SUFFIXES = {
    "",
    "",
    "",
    "-NEXT",
    "-NEXT",
    "-SAME",
    "-NOT",
    "-NOT",
    "-DAG",
    "-DAG",
    "-LABEL",
    "-COUNT-2",
    "-EMPTY"
  };
  private static final String[] ATOMS = {
    "a",
    "a",
    "b",
    "b",
    "ab",
    "2",
    "%",
    " ",
    ".",
    ".",
    "[ab]",
    "[^a]",
    "[^ ]",
    "[0-9]",
    "[]a]",
    "[a-]",
    "[[:alpha:]]",
    "[[:space:]]",
    "[[:punct:][:digit:]]",
    "[[=a=]]",
    "[[.a.]-b]",
    "[\\]",
    "\\.",
    "\\d",
    "é",
    "^",
    "$",
    "[[:<:]]",
    "[[:>:]]",
    "\\1",
    "\\2",
    "()"
  };
  private static final String[] REPETITIONS = {
    "*", "*", "+", "+", "?", "?", "{2}", "{0,2}", "{1,3}", "{2,}"
  };
  private static final String[] FORMATS = {
    "%u,", "%d,", "%x,", "%X,", "%#x,", "%.3u,", "%.2,", "%#.2x, "
  };
  private static final String[] OPERANDS = {
    "N", "N", "M", "1", "1", "2", "-1", "0", "0x1f", "010", "0b1", "@LINE", "18446744073709551615"
  };
  private static final String NOISE = "[]{}()|*+?\\-^$#%,:=@. 019aNV";

  private final Random random;

  RandomChecks(long seed) {
    random = new Random(seed);
  }

  boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  private String any(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  String text() {
    StringBuilder text = new StringBuilder();
    for (int word = random.nextInt(10, 40); word > 0; word--) {
      text.append(any(WORDS));
      text.append(oneIn(20) ? any("\r", "\r\n", "") : any(" ", " ", " \t", "\n", "\n ", "\n\n"));
    }
    return text.toString();
  }

  String directive() {
    String suffix = any(SUFFIXES);
    StringBuilder line = new StringBuilder(suffix + (oneIn(10) ? "{LITERAL}: " : ": "));
    for (int i = suffix.equals("-EMPTY") ? 0 : random.nextInt(1, 4); i > 0; i--) {
      line.append(part()).append(any("", "", " ", "  "));
    }
    if (oneIn(5)) {
      int at = random.nextInt(line.length());
      String noise = oneIn(3) ? "" : String.valueOf(NOISE.charAt(random.nextInt(NOISE.length())));
      line.replace(at, at + random.nextInt(2), noise);
    }
    return "; CHECK" + line + "\n";
  }

  private String part() {
    return switch (random.nextInt(9)) {
      case 0, 1 -> any(WORDS);
      case 2, 3 -> "{{" + regex(2) + "}}";
      case 4 -> "[[" + any("V", "$W") + ":" + regex(2) + "]]";
      case 5 -> any("[[V]]", "[[V]]", "[[$W]]", "[[@LINE]]", "[[@LINE-1]]");
      case 6 -> "[[#" + (oneIn(2) ? any(FORMATS) : "") + any("N:", "M:", "") + "]]";
      case 7 -> "[[V:" + regex(1) + "]]" + any("", " ", "{{.*}}") + "[[V]]";
      default ->
          "[[#" + (oneIn(3) ? any(FORMATS) : "") + any("", "", "M:", "== ") + expression(2) + "]]";
    };
  }

  /** Returns a line of so few letters that a pattern can match it in many ways. */
  String ambiguousLine() {
    return random.ints(12, 0, 5).mapToObj(i -> "aabb ".substring(i, i + 1)).collect(joining());
  }

  String regex(int depth) {
    StringBuilder regex = new StringBuilder();
    for (int i = random.nextInt(1, 4); i > 0; i--) {
      regex.append(depth > 0 && oneIn(4) ? "(" + regex(depth - 1) + ")" : any(ATOMS));
      regex.append(oneIn(2) ? any(REPETITIONS) : "");
    }
    return oneIn(4) ? regex + "|" + regex(depth - 1) : regex.toString();
  }

  private String expression(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 1, 2 -> expression(depth - 1) + any("+", "-", " + ") + expression(depth - 1);
      case 3 -> "(" + expression(depth - 1) + ")";
      case 4 ->
          any("add", "sub", "mul", "div", "min", "max")
              + ("(" + expression(depth - 1) + ", " + expression(depth - 1) + ")");
      default -> any(OPERANDS);
    };
  }
}

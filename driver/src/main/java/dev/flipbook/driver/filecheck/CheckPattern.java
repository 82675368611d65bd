package dev.flipbook.driver.filecheck;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Text in which {@code {{regex}}} is a POSIX regular expression, {@code [[NAME:regex]]} also sets a
 * variable, {@code [[NAME]]} stands for its value, and {@code [[#...]]} is a {@link NumericBlock}.
 *
 * <p>The parts are joined into one regular expression, whose groups have the numbers that they have
 * in FileCheck. A back-reference depends on that.
 */
final class CheckPattern {
  static final String NAME = "\\$?[A-Za-z_]\\w*+";

  /** The last group that a back-reference can name. */
  static final int MAX_REFERENCE = 9;

  private static final Pattern BLOCK = Pattern.compile("\\{\\{|\\[\\[(?!\\[)");
  private static final Pattern VARIABLE = Pattern.compile("(?s)(" + NAME + ")(?::(.*))?");
  private static final Pattern LINE = Pattern.compile("@LINE(?:([+-]-?)(\\d+))?");

  private final List<Part> parts = new ArrayList<>();

  // The group that captures each variable.
  private final Map<String, Integer> textGroups = new HashMap<>();
  private final Map<String, NumberGroup> numberGroups = new HashMap<>();

  private int groups;
  private boolean substitutes;

  /** A piece of the pattern: plain text, or else a piece of a regular expression. */
  private record Part(boolean isPlain, Function<Variables, String> text) {}

  private record NumberGroup(int group, NumberFormat format) {}

  /** Where the pattern was found, and the variables that it set. */
  record Match(int start, int end, Variables variables) {}

  private CheckPattern() {}

  /** Returns a pattern in which nothing is special. */
  static CheckPattern literal(String text) {
    CheckPattern pattern = new CheckPattern();
    pattern.addPlain(text);
    return pattern;
  }

  /** Throws {@link IllegalArgumentException} if the source is malformed. */
  static CheckPattern parse(String source, int line, Declarations declarations) {
    CheckPattern pattern = new CheckPattern();
    Matcher block = BLOCK.matcher(source);
    int position = 0;
    while (block.find(position)) {
      pattern.addPlain(source.substring(position, block.start()));
      boolean isRegex = block.group().equals("{{");
      int end = isRegex ? source.indexOf("}}", block.end()) : endOfVariable(source, block.end());
      if (end < 0) {
        throw new IllegalArgumentException(block.group() + " is never closed");
      }
      String inside = source.substring(block.end(), end);
      if (!isRegex) {
        pattern.addVariable(inside, line, declarations);
      } else if (source.indexOf('|', block.end()) >= 0) {
        pattern.addGroup(() -> pattern.addRegex(inside));
      } else {
        pattern.addRegex(inside);
      }
      position = end + 2;
    }
    pattern.addPlain(source.substring(position));
    return pattern;
  }

  private static int endOfVariable(String source, int from) {
    for (int i = from, depth = 0; i < source.length() && depth >= 0; i++) {
      if (depth == 0 && source.startsWith("]]", i)) {
        return i;
      }
      char c = source.charAt(i);
      depth += c == '[' ? 1 : c == ']' ? -1 : 0;
      i += c == '\\' ? 1 : 0;
    }
    return -1;
  }

  private void addVariable(String inside, int line, Declarations declarations) {
    Matcher variable = VARIABLE.matcher(inside);
    Matcher here = LINE.matcher(inside);
    if (inside.startsWith("#")) {
      addNumber(NumericBlock.parse(inside.substring(1), line, declarations));
    } else if (here.matches()) {
      // In this older form a leading zero does not mean octal.
      String offset = here.group(1) == null ? "" : here.group(1) + new BigInteger(here.group(2));
      addNumber(NumericBlock.parse("@LINE" + offset, line, declarations));
    } else if (!variable.matches()) {
      throw new IllegalArgumentException(
          "expected [[NAME]], [[NAME:regex]] or [[#expression]]; for plain text, use {LITERAL}");
    } else if (variable.group(2) == null) {
      addUse(variable.group(1));
    } else {
      String regex = variable.group(2);
      declarations.defineText(variable.group(1));
      textGroups.put(
          variable.group(1), addGroup(regex.isEmpty() ? () -> {} : () -> addRegex(regex)));
    }
  }

  private void addUse(String name) {
    Integer group = textGroups.get(name);
    if (group == null) {
      addSubstitution(variables -> variables.text(name));
    } else if (group <= MAX_REFERENCE) {
      addSyntax("\\" + group);
    } else {
      throw new IllegalArgumentException(
          "a directive can use only the first %s of its own variables and groups; move the use of %s to a -SAME"
              .formatted(MAX_REFERENCE, name));
    }
  }

  private void addNumber(NumericBlock block) {
    NumberFormat format = block.format();
    Function<Variables, BigInteger> value = block.value();
    Runnable number =
        value == null
            ? () -> addRegex(format.regex())
            : () -> addSubstitution(value.andThen(format::write));
    if (block.name() == null) {
      number.run();
    } else {
      numberGroups.put(block.name(), new NumberGroup(addGroup(number), format));
    }
  }

  /** Puts what {@code inside} adds into a group, and returns the group's number. */
  private int addGroup(Runnable inside) {
    int group = ++groups;
    addSyntax("(");
    inside.run();
    addSyntax(")");
    return group;
  }

  private void addRegex(String regex) {
    groups += RegexParser.parse(regex).groups();
    addSyntax(regex);
  }

  private void addSyntax(String syntax) {
    parts.add(new Part(false, variables -> syntax));
  }

  private void addPlain(String text) {
    parts.add(new Part(true, variables -> text));
  }

  private void addSubstitution(Function<Variables, String> text) {
    substitutes = true;
    parts.add(new Part(true, text));
  }

  /** Returns whether it has what a label can't: a variable for text, or an expression. */
  boolean hasVariables() {
    return substitutes || !textGroups.isEmpty();
  }

  /**
   * Returns the first match between two offsets.
   *
   * @throws IllegalArgumentException if there is no telling, as when a variable has no value
   */
  Optional<Match> find(String text, int from, int to, Variables variables) {
    String regex =
        parts.stream()
            .map(part -> part.isPlain ? part.text.andThen(RegexParser::quote) : part.text)
            .map(part -> part.apply(variables))
            .collect(Collectors.joining());
    return RegexParser.parse(regex).find(text, from, to).map(this::captures);
  }

  private Match captures(Regex.Found found) {
    Variables set = new Variables();
    Function<Integer, String> text = group -> requireNonNull(found.groups().get(group));
    textGroups.forEach((name, group) -> set.texts().put(name, text.apply(group)));
    numberGroups.forEach(
        (name, number) -> set.numbers().put(name, number.format.read(text.apply(number.group))));
    return new Match(found.start(), found.end(), set);
  }

  /** Returns the text that the pattern is known to hold, for finding the nearest line. */
  String example(Variables variables) {
    StringBuilder example = new StringBuilder();
    for (Part part : parts) {
      try {
        example.append(part.isPlain ? part.text.apply(variables) : "");
      } catch (IllegalArgumentException noValue) {
        example.append(' ');
      }
    }
    return example.toString();
  }
}

package dev.flipbook.driver.filecheck;

import dev.flipbook.driver.filecheck.Instruction.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compiles a POSIX extended regular expression over bytes, in FileCheck's dialect. It refuses what
 * FileCheck refuses, and counts and back-references that FileCheck takes but matches wrongly.
 */
final class RegexParser {
  private static final int MAX_COUNT = 255;
  private static final int MAX_DEPTH = 100;
  private static final int MAX_COPIED = 100_000;
  private static final Pattern COUNT = Pattern.compile("\\{(\\d{1,9})(,(\\d{1,9})?)?\\}");

  /** Each class as the first and last byte of its ranges. */
  private static final Map<String, String> CLASSES =
      Map.ofEntries(
          Map.entry("alnum", "09AZaz"),
          Map.entry("alpha", "AZaz"),
          Map.entry("blank", "\t\t  "),
          Map.entry("cntrl", "\1\37\177\177"),
          Map.entry("digit", "09"),
          Map.entry("graph", "!~"),
          Map.entry("lower", "az"),
          Map.entry("print", " ~"),
          Map.entry("punct", "!/:@[`{~"),
          Map.entry("space", "\t\r  "),
          Map.entry("upper", "AZ"),
          Map.entry("xdigit", "09AFaf"));

  private final String source;
  private final Map<Integer, List<Instruction>> closedGroups = new HashMap<>();
  private int groups;
  private int position;
  private int copied;

  private RegexParser(String source) {
    this.source = source;
  }

  /** Throws {@link IllegalArgumentException} if the expression is refused. */
  static Regex parse(String source) {
    RegexParser parser = new RegexParser(source);
    List<Instruction> code = parser.alternatives(0);
    require(parser.atEnd(), "')' has no '('");
    return new Regex(code, parser.groups);
  }

  /** Returns an expression that matches this text alone. */
  static String quote(String text) {
    return text.replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0");
  }

  private List<Instruction> alternatives(int depth) {
    require(depth <= MAX_DEPTH, "groups are nested more than " + MAX_DEPTH + " deep");
    Deque<List<Instruction>> branches = new ArrayDeque<>();
    do {
      List<Instruction> branch = new ArrayList<>();
      while (!atEnd() && !sees("|") && !sees(")")) {
        branch.addAll(piece(depth));
      }
      require(!branch.isEmpty(), "it is empty, or has an empty alternative");
      branches.push(branch);
    } while (take("|"));
    return branches.stream().reduce((later, earlier) -> either(earlier, later)).orElseThrow();
  }

  private List<Instruction> piece(int depth) {
    require(!seesRepetition(), "a repetition follows nothing that can be repeated");
    if (take("^")) {
      return single(Op.LINE_START, 0);
    }
    List<Instruction> atom = atom(depth);
    if (take("*")) {
      return optional(loop(atom));
    } else if (take("+")) {
      return loop(atom);
    } else if (take("?")) {
      return optional(atom);
    }
    return seesRepetition() ? counted(atom) : atom;
  }

  private boolean seesRepetition() {
    boolean digitFollows = position + 1 < source.length() && isDigit(source.charAt(position + 1));
    return sees("*") || sees("+") || sees("?") || (sees("{") && digitFollows);
  }

  private List<Instruction> atom(int depth) {
    if (take("(")) {
      return group(depth);
    } else if (take("$")) {
      return single(Op.LINE_END, 0);
    } else if (take("[[:<:]]")) {
      return single(Op.WORD_START, 0);
    } else if (take("[[:>:]]")) {
      return single(Op.WORD_END, 0);
    } else if (take("[")) {
      return oneOf(take("^") ? allBut(members()) : members());
    } else if (take(".")) {
      return oneOf(allBut(new BitSet()));
    }
    boolean escaped = take("\\");
    require(!atEnd(), "it ends in a backslash");
    char c = source.charAt(position++);
    if (escaped && isDigit(c) && c != '0') {
      return backReference(c - '0');
    }
    BitSet bytes = new BitSet();
    bytes.set(c);
    return oneOf(bytes);
  }

  private List<Instruction> group(int depth) {
    int number = ++groups;
    List<Instruction> body = sees(")") || atEnd() ? List.of() : alternatives(depth + 1);
    require(take(")"), "'(' is never closed");
    closedGroups.put(number, body);
    return join(single(Op.OPEN_GROUP, number), body, single(Op.CLOSE_GROUP, number));
  }

  private List<Instruction> backReference(int number) {
    List<Instruction> body = closedGroups.get(number);
    if (body == null) {
      throw refusal("\\" + number + " comes before the end of group " + number);
    }
    return join(List.of(new Instruction(Op.BACK_REFERENCE, number, body.size() + 1)), copy(body));
  }

  /** The order of the copies decides which of them takes the most text. */
  private List<Instruction> counted(List<Instruction> atom) {
    Matcher count = COUNT.matcher(source).region(position, source.length());
    require(count.lookingAt(), "expected {n}, {n,} or {n,m}; before }}, write (x{n})");
    position = count.end();
    boolean unbounded = count.group(2) != null && count.group(3) == null;
    int least = Integer.parseInt(count.group(1));
    int most = count.group(3) == null ? least : Integer.parseInt(count.group(3));
    require(
        least <= most && most <= MAX_COUNT, "counts must be in order, and at most " + MAX_COUNT);
    require(most > 0 || unbounded, "a count of 0 matches nothing");
    List<Instruction> code = new ArrayList<>();
    for (int i = 1; i < most; i++) {
      code.addAll(i < least ? copy(atom) : optional(copy(atom)));
    }
    code.addAll(unbounded ? loop(atom) : atom);
    return least == 0 ? optional(code) : code;
  }

  private List<Instruction> copy(List<Instruction> code) {
    require(
        code.stream().noneMatch(Instruction::isAnchor),
        "FileCheck mismatches an anchor in a group that is counted, or used again in the pattern");
    copied += code.size();
    require(copied <= MAX_COPIED, "its counts and back-references make it too large");
    return code;
  }

  /** Reads the inside of brackets, where a backslash is itself. */
  private BitSet members() {
    BitSet bytes = new BitSet();
    if (sees("]") || sees("-")) {
      bytes.set(source.charAt(position++));
    }
    while (!take("]")) {
      if (sees("-]")) {
        bytes.set(source.charAt(position++));
      } else if (take("[:")) {
        String name = upTo(":]");
        String ranges = CLASSES.getOrDefault(name, "");
        require(!ranges.isEmpty(), "there is no class [:" + name + ":]");
        for (int i = 0; i < ranges.length(); i += 2) {
          bytes.set(ranges.charAt(i), ranges.charAt(i + 1) + 1);
        }
      } else if (take("[=")) {
        require(!sees("-") && !sees("]"), "[= =] can't hold '-' or ']'");
        bytes.set(oneByteUpTo("=]"));
      } else {
        require(!sees("-"), "in brackets, '-' comes first, last or in a range");
        char first = member();
        char last = first;
        if (!sees("-]") && take("-")) {
          last = member();
          require(first <= last && last < 128, "a range must be in order, and within ASCII");
        }
        bytes.set(first, last + 1);
      }
    }
    return bytes;
  }

  private char member() {
    require(!atEnd(), "'[' is never closed");
    return take("[.") ? oneByteUpTo(".]") : source.charAt(position++);
  }

  private char oneByteUpTo(String end) {
    String name = upTo(end);
    require(name.length() == 1, "expected one ASCII character before " + end);
    return name.charAt(0);
  }

  private String upTo(String end) {
    int found = source.indexOf(end, position);
    require(found >= 0, end + " is missing");
    String text = source.substring(position, found);
    position = found + end.length();
    return text;
  }

  /** Neither "." nor a negated set matches the end of a line. */
  private static BitSet allBut(BitSet bytes) {
    bytes.set('\n');
    bytes.flip(0, 256);
    return bytes;
  }

  private static List<Instruction> oneOf(BitSet bytes) {
    return List.of(new Instruction(Op.BYTE, 0, 1, bytes));
  }

  private static List<Instruction> single(Op op, int operand) {
    return List.of(new Instruction(op, operand, 1));
  }

  private static List<Instruction> either(List<Instruction> first, List<Instruction> second) {
    return join(
        List.of(new Instruction(Op.CHOICE, first.size() + 2, first.size() + second.size() + 2)),
        first,
        single(Op.JUMP, second.size() + 1),
        second);
  }

  private static List<Instruction> optional(List<Instruction> body) {
    return either(body, List.of());
  }

  private static List<Instruction> loop(List<Instruction> body) {
    return join(
        List.of(new Instruction(Op.LOOP, 0, body.size() + 2)),
        body,
        single(Op.REPEAT, -body.size()));
  }

  @SafeVarargs
  private static List<Instruction> join(List<Instruction>... parts) {
    List<Instruction> code = new ArrayList<>();
    for (List<Instruction> part : parts) {
      code.addAll(part);
    }
    return code;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private boolean atEnd() {
    return position == source.length();
  }

  private boolean sees(String text) {
    return source.startsWith(text, position);
  }

  private boolean take(String text) {
    boolean seen = sees(text);
    position += seen ? text.length() : 0;
    return seen;
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw refusal(problem);
    }
  }

  private static IllegalArgumentException refusal(String problem) {
    return new IllegalArgumentException("bad regular expression: " + problem);
  }
}

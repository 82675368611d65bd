package dev.flipbook.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Writes the expressions of {@link RandomJava}. Each can be assigned to the type that is asked for.
 */
final class RandomExpressions {
  static final List<String> TYPES =
      List.of("boolean", "byte", "short", "char", "int", "long", "float", "double");

  private static final int MOST_WORK_IN_CALLS = 5000;

  final List<Variable> variables = new ArrayList<>();

  /** How often the code that is being written may run in one call. */
  int rounds;

  private final Dice dice;
  private final List<Callee> callees = new ArrayList<>();
  private final List<Written> written = new ArrayList<>();
  private long work;

  record Variable(String name, String type, boolean assignable) {}

  private record Callee(String name, String result, List<String> parameters, long work) {}

  /** An expression to write again while its variables last, so that there is something to share. */
  private record Written(String type, String text, int scope) {}

  RandomExpressions(Dice dice) {
    this.dice = dice;
  }

  void startMethod() {
    forget(0);
    written.clear();
    rounds = 1;
    work = 0;
  }

  void endMethod(String name, String result, List<String> parameters) {
    callees.add(new Callee(name, result, parameters, work));
  }

  void forget(int scope) {
    variables.subList(scope, variables.size()).clear();
    written.removeIf(expression -> expression.scope > scope);
  }

  String anyType() {
    return dice.oneIn(2) ? "int" : dice.oneIn(4) ? "long" : dice.pick(TYPES);
  }

  /** Returns an expression that depends on most of the variables, so that a wrong one shows. */
  String summary(String type) {
    if (type.endsWith("[]") || dice.oneIn(4)) {
      return of(type, 2);
    }
    String hash = "0L";
    for (Variable variable : variables) {
      String value =
          switch (variable.type) {
            case "boolean" -> "(" + variable.name + " ? 1 : 0)";
            case "float", "double" -> "Double.hashCode(" + variable.name + ")";
            default -> variable.type.endsWith("[]") ? variable.name + ".length" : variable.name;
          };
      hash = dice.oneIn(5) ? hash : "(" + hash + " * 31 + " + value + ")";
    }
    return type.equals("boolean") ? hash + " % 3 == 0" : "(" + type + ") (" + hash + " % 1000003)";
  }

  String of(String type, int depth) {
    work += rounds;
    if (type.endsWith("[]")) {
      return array(type, depth);
    } else if (depth <= 0 || dice.oneIn(6)) {
      return leaf(type);
    }
    List<Written> earlier =
        written.stream().filter(expression -> expression.type.equals(type)).toList();
    if (!earlier.isEmpty() && dice.oneIn(6)) {
      return dice.pick(earlier).text;
    }
    String text = "(" + compound(type, depth - 1) + ")";
    if (text.length() < 100 && !text.contains(" m")) {
      written.add(new Written(type, text, variables.size()));
    }
    return text;
  }

  private String compound(String type, int depth) {
    return switch (dice.below(16)) {
      case 0 -> of("boolean", depth) + " ? " + of(type, depth) + " : " + of(type, depth);
      case 1, 2 -> element(type, depth, true);
      case 3 -> call(type, depth);
      case 4 -> dice.oneIn(2) ? assignment(type, depth) : leaf(type);
      case 5 -> dice.oneIn(3) ? choice(type, depth) : leaf(type);
      default -> type.equals("boolean") ? condition(depth) : number(type, depth);
    };
  }

  /** The arms are cast, since javac's versions disagree on the type of a mixed switch. */
  private String choice(String type, int depth) {
    String cast = "(" + type + ") ";
    return "switch ("
        + of("int", depth)
        + " & 3) { case 0 -> "
        + cast
        + of(type, depth)
        + "; case 1, 2 -> { if ("
        + of("boolean", depth)
        + ") yield "
        + cast
        + leaf(type)
        + "; yield "
        + cast
        + of(type, depth)
        + "; } default -> "
        + cast
        + leaf(type)
        + "; }";
  }

  private String condition(int depth) {
    String type = numberType();
    return switch (dice.below(8)) {
      case 0 -> "!" + of("boolean", depth);
      case 1, 2 ->
          of("boolean", depth)
              + dice.pick(" && ", " || ", " && ", " || ", " & ", " | ", " ^ ", " == ", " != ")
              + of("boolean", depth);
      default ->
          of(type, depth)
              + dice.pick(" < ", " <= ", " > ", " >= ", " == ", " != ")
              + of(type, depth);
    };
  }

  private String numberType() {
    String type = anyType();
    return type.equals("boolean") ? "int" : type;
  }

  private String number(String type, int depth) {
    boolean integer = type.equals("int") || type.equals("long");
    if (dice.oneIn(6) || !(integer || type.equals("float") || type.equals("double"))) {
      return "(" + type + ") " + of(numberType(), depth);
    }
    String x = of(type, depth);
    return switch (dice.below(12)) {
      case 0 -> dice.pick("-", "+", integer ? "~" : "-") + x;
      case 1 ->
          x
              + dice.pick(" / ", " % ")
              + (integer && !dice.oneIn(8)
                  ? dice.pick("2", "8", "-1", "7", "1024", "(" + of(type, depth) + " | 1)")
                  : of(type, depth));
      case 2 -> library(type, "(" + type + ") " + x, depth);
      case 3 ->
          integer
              ? x + dice.pick(" << ", " >> ", " >>> ") + of(dice.pick("int", "int", "long"), depth)
              : x + " / " + dice.pick("2", "0.25f", "-8");
      case 4, 5 -> x + (integer ? dice.pick(" & ", " | ", " ^ ") : " * ") + of(type, depth);
      case 6 -> dice.oneIn(3) ? "kind(" + of(numberType(), depth) + ")" : x + " * " + literal(type);
      default -> x + dice.pick(" + ", " - ", " + ", " * ") + of(type, depth);
    };
  }

  private String library(String type, String x, int depth) {
    if (dice.oneIn(2)) {
      return dice.oneIn(3)
          ? "Math.abs(" + x + ")"
          : dice.pick("Math.min(", "Math.max(") + x + ", " + of(type, depth) + ")";
    }
    return switch (type) {
      case "int" ->
          dice.pick(
                  "Integer.bitCount(",
                  "Long.numberOfLeadingZeros(",
                  "Integer.numberOfTrailingZeros(",
                  "Integer.signum(",
                  "Math.round((float) ",
                  "Integer.rotateLeft(5, ")
              + x
              + ")";
      case "long" ->
          dice.pick(
                  "Math.floorMod(%s, 7L)",
                  "Math.floorDiv(%s, -3L)", "Long.highestOneBit(%s)", "Math.addExact(%s, 1L)")
              .formatted(x);
      default ->
          "("
              + type
              + ") Math."
              + dice.pick("sqrt", "floor", "ceil", "rint", "signum")
              + "("
              + x
              + ")";
    };
  }

  /** Returns an expression that may stand as a statement. */
  String effect(int depth) {
    if (dice.oneIn(10) && !callees.isEmpty()) {
      Callee callee = dice.pick(callees);
      if (isAffordable(callee)) {
        return call(callee, depth - 1);
      }
    }
    return assignment(dice.pick(variables).type.replace("[]", ""), depth);
  }

  private String assignment(String type, int depth) {
    List<Variable> targets =
        variables.stream()
            .filter(variable -> variable.assignable && variable.type.equals(type))
            .toList();
    String target =
        targets.isEmpty() || dice.oneIn(5)
            ? element(type, depth - 1, false)
            : dice.pick(targets).name;
    if (type.equals("boolean")) {
      return target + dice.pick(" = ", " &= ", " |= ", " ^= ") + of(type, depth);
    }
    boolean floating = type.equals("float") || type.equals("double");
    return switch (dice.below(8)) {
      case 0 -> dice.pick(target + "++", target + "--", "++" + target, "--" + target);
      case 1 ->
          target
              + (floating ? " /= " : dice.pick(" &= ", " |= ", " ^= ", " <<= ", " >>= ", " >>>= "))
              + of(dice.pick("int", "long"), depth);
      case 2, 3, 4 ->
          target
              + dice.pick(" += ", " += ", " -= ", " *= ")
              + of(dice.oneIn(4) ? numberType() : type, depth);
      default -> target + " = " + of(type, depth);
    };
  }

  private String element(String type, int depth, boolean reading) {
    String array =
        reading && dice.oneIn(4) ? type.toUpperCase(Locale.ROOT) + "S" : array(type + "[]", 0);
    return array
        + "["
        + (dice.oneIn(40)
            ? of("int", depth)
            : dice.oneIn(2) ? dice.below(4) : of("int", depth) + " & 3")
        + "]";
  }

  private String array(String type, int depth) {
    List<Variable> arrays =
        variables.stream().filter(variable -> variable.type.equals(type)).toList();
    String element = type.replace("[]", "");
    if (depth > 0 && dice.oneIn(6)) {
      return "(" + of("boolean", depth - 1) + " ? " + array(type, 0) + " : " + array(type, 0) + ")";
    } else if (!arrays.isEmpty() && (depth == 0 || dice.oneIn(2))) {
      return dice.pick(arrays).name;
    } else if (dice.oneIn(2)) {
      return "(new " + type + RandomJava.list(4, () -> leaf(element)) + ")";
    }
    return "(new " + element + "[" + (dice.oneIn(20) ? leaf("int") + " % 9" : "4") + "])";
  }

  private String call(String type, int depth) {
    List<Callee> fitting =
        callees.stream()
            .filter(callee -> callee.result.equals(type) && isAffordable(callee))
            .toList();
    return fitting.isEmpty() ? leaf(type) : call(dice.pick(fitting), depth);
  }

  private boolean isAffordable(Callee callee) {
    return callee.work * rounds <= MOST_WORK_IN_CALLS;
  }

  private String call(Callee callee, int depth) {
    work += callee.work * rounds;
    return callee.parameters.stream()
        .map(type -> of(type, depth))
        .collect(Collectors.joining(", ", " " + callee.name + "(", ")"));
  }

  private String leaf(String type) {
    List<Variable> fitting =
        variables.stream().filter(variable -> widens(variable.type, type)).toList();
    if (!fitting.isEmpty() && !dice.oneIn(3)) {
      return dice.pick(fitting).name;
    }
    return dice.oneIn(10) ? type.toUpperCase(Locale.ROOT) : literal(type);
  }

  private static boolean widens(String from, String to) {
    return from.equals(to)
        || (TYPES.indexOf(to) >= TYPES.indexOf("int")
            && TYPES.indexOf(from) > 0
            && TYPES.indexOf(from) < TYPES.indexOf(to));
  }

  String literal(String type) {
    String small =
        dice.pick(
            "0", "1", "1", "(-1)", "2", "3", "4", "8", "31", "32", "64", "(-128)", "255", "0x10000",
            "017", "0b101");
    return switch (type) {
      case "boolean" -> dice.pick("true", "false");
      case "int" ->
          dice.oneIn(8) ? dice.pick("(-2147483648)", "Integer.MAX_VALUE", "0xDEAD_BEEF") : small;
      case "long" ->
          dice.oneIn(5)
              ? dice.pick("Long.MIN_VALUE", "9223372036854775807L", "0xFFFFFFFFL", "(1L << 40)")
              : "((long) " + small + ")";
      case "float" ->
          dice.pick(
              "0f",
              "(-0f)",
              "1f",
              "0.1f",
              "(-2.5f)",
              "1e30f",
              "0x1p-140f",
              "Float.NaN",
              "16777217f");
      case "double" ->
          dice.pick(
              "0.0",
              "(-0.0)",
              "1.0",
              "0.1",
              "(-2.5)",
              "1e300",
              "Double.MIN_VALUE",
              "Double.NaN",
              "(1 / 0.0)");
      case "char" -> dice.pick("'a'", "'\\0'", "'\\n'", "'\\177'", "'\\uffff'");
      default -> "((" + type + ") " + small + ")";
    };
  }
}

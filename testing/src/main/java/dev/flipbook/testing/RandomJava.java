package dev.flipbook.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a class of random static methods over primitives and their arrays. The same seed gives the
 * same text. Each method is valid Java, ends within some thousands of operations, and has one right
 * answer: nothing depends on the bits of a NaN or on an approximate function. Some trap.
 */
public final class RandomJava {
  /** The name of the class. Its methods are {@code m0}, {@code m1} and so on, with overloads. */
  public static final String CLASS_NAME = "Generated";

  private static final int MOST_WORK = 3000;

  private final Dice dice;
  private final RandomExpressions expressions;
  private final StringBuilder out = new StringBuilder();
  private final List<Label> labels = new ArrayList<>();
  private String result = "void";
  private int names;
  private int budget;

  private record Label(String name, boolean isLoop) {}

  private RandomJava(long seed) {
    this.dice = new Dice(seed);
    this.expressions = new RandomExpressions(dice);
  }

  /** Returns the source of a class with this many methods. */
  public static String generate(long seed, int methods) {
    RandomJava writer = new RandomJava(seed);
    writer.line("public class " + CLASS_NAME + " {");
    writer.fields();
    for (int i = 0; i < methods; i++) {
      writer.method("m" + i);
    }
    writer.line("}");
    return writer.out.toString();
  }

  private void fields() {
    for (String type : RandomExpressions.TYPES) {
      String name = type.toUpperCase(Locale.ROOT);
      line("static final " + type + " " + name + " = " + expressions.literal(type) + ";");
      line(
          "static final "
              + type
              + "[] "
              + name
              + "S = "
              + list(8, () -> expressions.literal(type))
              + ";");
      line("static int kind(" + type + " x) { return " + ++names + "; }");
    }
  }

  private void method(String name) {
    result = dice.oneIn(8) ? "void" : expressions.anyType() + (dice.oneIn(12) ? "[]" : "");
    budget = dice.pick(1, 3, 8, 16, 30);
    names = 0;
    expressions.startMethod();
    List<String> types = new ArrayList<>(List.of("int"));
    for (int i = dice.below(4); i > 0; i--) {
      types.add(expressions.anyType() + (dice.oneIn(3) ? "[]" : ""));
    }
    line(
        "public static "
            + result
            + " "
            + name
            + types.stream()
                .map(type -> type + " " + declare(type, true))
                .collect(Collectors.joining(", ", "(", ") {")));
    while (budget > 0) {
      statement();
    }
    line(result.equals("void") ? "" : "return " + expressions.summary(result) + ";");
    line("}");
    expressions.endMethod(name, result, types);
  }

  private String declare(String type, boolean assignable) {
    String name = "v" + names++;
    expressions.variables.add(new RandomExpressions.Variable(name, type, assignable));
    return name;
  }

  /** Writes a statement that can complete normally. */
  private void statement() {
    budget--;
    switch (budget <= 0 ? dice.below(9) : dice.below(18)) {
      case 0, 1, 2, 3 -> declaration();
      case 4, 5, 6, 7 -> line(expressions.effect(3) + ";");
      case 8 -> line("if (" + expressions.of("boolean", 2) + ") " + jump());
      case 9, 10, 11 -> branch();
      case 12, 13, 14, 15 -> loop();
      case 16 -> choice();
      default -> labelled(false, "", "");
    }
  }

  private void declaration() {
    String type = expressions.anyType() + (dice.oneIn(4) ? "[]" : "");
    String value = expressions.of(type, 3);
    if (dice.oneIn(8)) {
      String condition = expressions.of("boolean", 2);
      String other = expressions.of(type, 2);
      String name = declare(type, true);
      line(
          type + " " + name + "; if (" + condition + ") " + name + " = " + value + "; else " + name
              + " = " + other + ";");
    } else {
      boolean isFinal = dice.oneIn(6);
      String start = dice.oneIn(6) ? "var %s = (" + type + ") (" : type + " %s = (";
      line((isFinal ? "final " : "") + start.formatted(declare(type, !isFinal)) + value + ");");
    }
  }

  private void branch() {
    line("if (" + expressions.of("boolean", 3) + ") {");
    boolean leaves = dice.oneIn(4);
    body(leaves);
    if (dice.oneIn(2)) {
      line("} else {");
      body(!leaves && dice.oneIn(4));
    }
    line("}");
  }

  private void body(boolean leaves) {
    int scope = expressions.variables.size();
    for (int i = dice.below(4); i >= 0; i--) {
      statement();
    }
    line(leaves ? jump() : "");
    expressions.forget(scope);
  }

  private String jump() {
    if (!labels.isEmpty() && !dice.oneIn(6)) {
      Label label = dice.pick(labels);
      boolean nearest = label.isLoop && label.equals(labels.get(labels.size() - 1));
      return (label.isLoop && dice.oneIn(2) ? "continue" : "break")
          + (nearest ? "" : " " + label.name)
          + ";";
    } else if (dice.oneIn(5)) {
      return "throw new "
          + dice.pick("IllegalStateException", "ArithmeticException")
          + "(\"at \" + "
          + expressions.of("int", 1)
          + ");";
    }
    return result.equals("void") ? "return;" : "return " + expressions.summary(result) + ";";
  }

  private void loop() {
    if (expressions.rounds * 16 > MOST_WORK) {
      return;
    }
    int scope = expressions.variables.size();
    int outer = expressions.rounds;
    expressions.rounds *= 16;
    String bound =
        dice.oneIn(2)
            ? Integer.toString(dice.below(16))
            : "(" + expressions.of("int", 1) + " & 15)";
    switch (dice.below(8)) {
      case 0 -> {
        String type = expressions.anyType();
        String array =
            dice.oneIn(3) ? type.toUpperCase(Locale.ROOT) + "S" : expressions.of(type + "[]", 1);
        labelled(true, "for (" + type + " " + declare(type, true) + " : " + array + ")", "");
      }
      case 1 -> {
        String more = expressions.of("boolean", 2);
        String fuel = declare("int", false);
        line("int " + fuel + " = " + bound + ";");
        String test = "while (" + fuel + "-- > 0" + (dice.oneIn(2) ? " && " + more : "") + ")";
        boolean atEnd = dice.oneIn(2);
        labelled(true, atEnd ? "do" : test, atEnd ? test + ";" : "");
      }
      default -> counted(bound);
    }
    expressions.rounds = outer;
    expressions.forget(scope);
  }

  /** Writes a loop that counts, at times right up to the edge of its type. */
  private void counted(String distance) {
    String type = dice.oneIn(5) ? "long" : "int";
    String box = type.equals("int") ? "Integer" : "Long";
    boolean up = !dice.oneIn(3);
    String step = dice.pick("1", "1", "1", "2", "3");
    String test = dice.pick(step.equals("1") ? List.of("<", "<", "<=", "!=") : List.of("<", "<="));
    String origin =
        dice.pick(
            "0",
            "0",
            "0",
            "-7",
            box + (up ? ".MIN_VALUE" : ".MAX_VALUE"),
            up ? box + ".MAX_VALUE - 18" : box + ".MIN_VALUE + 18");
    String end = origin + (up ? " + " : " - ") + distance;
    if (test.equals("!=") || dice.oneIn(2)) {
      String name = declare(type, false);
      line(type + " " + name + " = " + end + ";");
      end = name;
    }
    String counter = declare(type, false);
    labelled(
        true,
        "for (%s %s = %s; %2$s %s %s; %2$s %s= %s)"
            .formatted(
                type,
                counter,
                origin,
                up ? test : test.replace('<', '>'),
                end,
                up ? "+" : "-",
                step),
        "");
  }

  private void labelled(boolean isLoop, String head, String tail) {
    labels.add(new Label("l" + names++, isLoop));
    line(labels.get(labels.size() - 1).name + ": " + head + " {");
    body(false);
    line("} " + tail);
    labels.remove(labels.size() - 1);
  }

  private void choice() {
    labels.add(new Label("l" + names++, false));
    line(labels.get(labels.size() - 1).name + ": switch (" + expressions.of("int", 2) + " % 5) {");
    List<String> cases =
        dice.shuffled("case 0", "case 1, -1", "case 2", "case 1 + 2", "default")
            .subList(0, 1 + dice.below(5));
    boolean arrows = dice.oneIn(2);
    for (int i = 0; i < cases.size(); i++) {
      boolean last = i == cases.size() - 1;
      line(cases.get(i) + (arrows ? " ->" : ":"));
      if (arrows || last || !dice.oneIn(5)) {
        boolean leaves = !last && dice.oneIn(5);
        line("{");
        body(leaves);
        line(!leaves && dice.oneIn(2) ? "break; }" : "}");
      }
    }
    line("}");
    labels.remove(labels.size() - 1);
  }

  static String list(int length, Supplier<String> element) {
    return Stream.generate(element).limit(length).collect(Collectors.joining(", ", "{", "}"));
  }

  private void line(String text) {
    out.append(text).append(text.isEmpty() ? "" : "\n");
  }
}

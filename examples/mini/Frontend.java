package mini;

import dev.flipbook.pipeline.InputException;
import java.util.*;
import java.util.regex.*;
import mini.Mod.*;

/** Source to IR. The language has functions, assignments, if, while, return, calls and + - * <. */
final class Frontend {
  private static final List<Map<String, String>> OPERATORS =
      List.of(Map.of("<", "less"), Map.of("+", "add", "-", "sub"), Map.of("*", "mul"));
  private static final String NAME = "[A-Za-z]\\w*";

  private final String file;
  private final String source;
  private final Deque<MatchResult> tokens = new ArrayDeque<>();
  private Map<String, List<Inst>> blocks;
  private List<Inst> block;
  private int fresh;

  Frontend(String file, String source) {
    this.file = file;
    this.source = source;
    Pattern.compile("//.*|\\w+|[^\\s\\uFEFF]")
        .matcher(source)
        .results()
        .filter(token -> !token.group().startsWith("//"))
        .forEach(tokens::add);
  }

  Mod module() {
    List<Fn> functions = new ArrayList<>();
    while (!tokens.isEmpty()) {
      take("fn", "'fn'");
      String name = take(NAME, "a name");
      List<String> parameters = list(() -> take(NAME, "a name"));
      blocks = new LinkedHashMap<>();
      fresh = 0;
      start("entry");
      statements();
      block.add(Inst.of("", "return", "0"));
      functions.add(new Fn(name, parameters, blocks));
    }
    Mod module = new Mod(functions);
    Tools.verify(module)
        .ifPresent(
            problem -> {
              throw new InputException(file + ": " + problem);
            });
    return module;
  }

  private void statements() {
    take("\\{", "'{'");
    while (!accept("}")) {
      String word = take(NAME, "a statement");
      if (word.equals("if") || word.equals("while")) {
        String test = "b" + fresh++, body = "b" + fresh++, after = "b" + fresh++;
        block.add(Inst.of("", "jump", test));
        start(test);
        String condition = expression(0);
        block.add(Inst.of("", "branch", condition, body, after));
        start(body);
        statements();
        block.add(Inst.of("", "jump", word.equals("if") ? after : test));
        start(after);
        continue;
      }
      if (word.equals("return")) {
        block.add(Inst.of("", "return", expression(0)));
        block = new ArrayList<>(); // What follows a return can't be reached, and is left out.
      } else {
        take("=", "'='");
        block.add(Inst.of(word, "copy", expression(0)));
      }
      take(";", "';'");
    }
  }

  private String expression(int level) {
    if (level == OPERATORS.size()) {
      return primary();
    }
    String left = expression(level + 1);
    while (!tokens.isEmpty() && OPERATORS.get(level).containsKey(tokens.peek().group())) {
      String op = OPERATORS.get(level).get(tokens.poll().group());
      left = emit(op, List.of(left, expression(level + 1)));
    }
    return left;
  }

  private String primary() {
    if (accept("(")) {
      String value = expression(0);
      take("\\)", "')'");
      return value;
    }
    String word = take(NAME + "|\\d{1,18}", "a value");
    if (tokens.isEmpty() || !tokens.peek().group().equals("(")) {
      return word;
    }
    List<String> words = list(() -> expression(0));
    words.add(0, word);
    return emit("call", words);
  }

  private List<String> list(java.util.function.Supplier<String> element) {
    List<String> elements = new ArrayList<>();
    take("\\(", "'('");
    while (!accept(")")) {
      if (!elements.isEmpty()) {
        take(",", "',' or ')'");
      }
      elements.add(element.get());
    }
    return elements;
  }

  private String emit(String op, List<String> words) {
    block.add(new Inst("%" + fresh, op, words));
    return "%" + fresh++;
  }

  private void start(String label) {
    block = new ArrayList<>();
    blocks.put(label, block);
  }

  private boolean accept(String text) {
    return !tokens.isEmpty() && tokens.peek().group().equals(text) && tokens.poll() != null;
  }

  private String take(String pattern, String what) {
    if (tokens.isEmpty() || !tokens.peek().group().matches(pattern)) {
      int offset = tokens.isEmpty() ? source.length() : tokens.peek().start();
      throw InputException.at(file, source, offset, "expected " + what);
    }
    return tokens.poll().group();
  }
}

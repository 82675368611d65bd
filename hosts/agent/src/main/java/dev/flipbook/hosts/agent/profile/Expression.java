package dev.flipbook.hosts.agent.profile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.flipbook.hosts.agent.hook.Call;
import dev.flipbook.hosts.agent.hook.Members;
import dev.flipbook.hosts.agent.hook.Mismatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A way from a call to a value, such as {@code arg1.function.name}.
 *
 * <pre>
 * expression = sum { "|" sum }            the first that can be had and is not null
 * sum        = value { "+" value }        their texts, joined
 * value      = start { "." NAME [ arguments ] }
 * start      = this | argN | result | ir | method | run | count
 *            | "text" | NUMBER | true | false | null | "(" expression ")"
 *            | new CLASS arguments | CLASS#METHOD arguments | CLASS#FIELD | CLASS#class
 * </pre>
 */
final class Expression {
  private static final int MOST_REMEMBERED = 4096;

  private final String text;
  private final String place;
  private final Classes classes;
  private volatile @Nullable Parsed parsed;

  private record Parsed(Node root, boolean needsOnlyTheIr) {}

  /**
   * What an expression can refer to.
   *
   * @param beside a class of the compiler, through which its others are found
   * @param runner the object whose call began the run
   * @param count the number of the run that is being named
   */
  record Values(
      Class<?> beside,
      @Nullable Call call,
      @Nullable Object runner,
      long count,
      @Nullable Object result,
      @Nullable Object ir) {
    static Values of(Call call) {
      return new Values(call.type(), call, Place.current().runner(), 0, null, null);
    }

    static Values ofIr(Class<?> beside, Object ir) {
      return new Values(beside, null, null, 0, null, ir);
    }

    Values with(@Nullable Object result, @Nullable Object ir) {
      return new Values(beside, call, runner, count, result, ir);
    }

    Values numbered(long number) {
      return new Values(beside, call, runner, number, result, ir);
    }
  }

  private interface Node {
    @Nullable Object of(Values values);
  }

  private record Constant(Object value) implements Node {
    @Override
    public Object of(Values values) {
      return value;
    }
  }

  /**
   * Takes an expression. It is parsed when it is first used, since most JVMs of a build use none.
   *
   * @param place the file and line, for the errors that come when it is used
   */
  Expression(String text, String place, Classes classes) {
    this.text = text;
    this.place = place;
    this.classes = classes;
  }

  /**
   * Parses it now.
   *
   * @throws IllegalArgumentException saying what was expected
   */
  void check() {
    Parser parser = new Parser(text, classes);
    Node root = parser.expression();
    parser.expect("$", "the end of the line");
    parsed = new Parsed(root, !parser.sawTheCall);
  }

  private Parsed parsed() {
    if (parsed == null) {
      check();
    }
    return requireNonNull(parsed);
  }

  boolean needsOnlyTheIr() {
    return parsed().needsOnlyTheIr;
  }

  @Nullable Object of(Values values) {
    try {
      return parsed().root.of(values);
    } catch (RuntimeException e) {
      throw new Mismatch(place + ": " + (e instanceof Mismatch ? e.getMessage() : e));
    }
  }

  private static final class Parser {
    private static final String NAME = "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+";
    private static final String CLASS = NAME + "(?:\\." + NAME + ")*+";
    private static final int DEEPEST = 50;
    private static final int SHORT = 400;

    private final Classes classes;
    private boolean sawTheCall;
    private String rest;
    private String taken = "";
    private int depth;

    Parser(String text, Classes classes) {
      this.classes = classes;
      this.rest = text.strip();
    }

    Node expression() {
      if (++depth > DEEPEST) {
        throw new IllegalArgumentException("it nests deeper than the limit of " + DEEPEST);
      }
      Node first = sum();
      Node whole = accept("\\|") ? either(first, expression()) : first;
      depth--;
      return whole;
    }

    private static Node either(Node first, Node second) {
      return values -> {
        try {
          Object value = first.of(values);
          return value != null ? value : second.of(values);
        } catch (Mismatch notThisKind) {
          return second.of(values);
        }
      };
    }

    private Node sum() {
      List<Node> terms = new ArrayList<>(List.of(value()));
      while (accept("\\+")) {
        terms.add(value());
      }
      return terms.size() == 1
          ? terms.get(0)
          : values -> Stream.of(all(terms, values)).map(String::valueOf).collect(joining());
    }

    private Node value() {
      Node node = start();
      while (accept("\\.")) {
        String name = expect(NAME, "the name of a getter or a field");
        node = rest.startsWith("(") ? call(node, name, arguments()) : property(node, name);
      }
      return node;
    }

    private static Node property(Node target, String name) {
      Members.Property property = new Members.Property(name);
      return values -> {
        Object object = target.of(values);
        return object == null ? null : property.of(object);
      };
    }

    /** A name that is cut down by a regular expression is the same few texts at every step. */
    private static Node call(Node target, String name, List<Node> arguments) {
      boolean isPure =
          name.equals("replaceAll") && arguments.stream().allMatch(Constant.class::isInstance);
      Map<String, Object> known = new ConcurrentHashMap<>();
      return values -> {
        Object object = target.of(values);
        if (isPure && object instanceof String text && text.length() <= SHORT) {
          Object result = known.get(text);
          if (result == null) {
            result = requireNonNull(Members.call(text, name, all(arguments, values)));
            if (known.size() < MOST_REMEMBERED) {
              known.put(text, result);
            }
          }
          return result;
        }
        return object == null ? null : Members.call(object, name, all(arguments, values));
      };
    }

    private Node start() {
      if (accept("\\(")) {
        Node inner = expression();
        expect("\\)", "')'");
        return inner;
      }
      if (accept(CLASS + "#" + NAME)) {
        String[] names = taken.split("#", 2);
        if (!rest.startsWith("(")) {
          return values -> {
            Class<?> type = classes.find(values.beside, names[0]);
            return names[1].equals("class") ? type : Members.staticField(type, names[1]);
          };
        }
        List<Node> arguments = arguments();
        return values ->
            Members.callStatic(
                classes.find(values.beside, names[0]), names[1], all(arguments, values));
      }
      if (accept("new\\b")) {
        String type = expect(CLASS, "the name of a class");
        List<Node> arguments = arguments();
        return values ->
            Members.construct(classes.find(values.beside, type), all(arguments, values));
      }
      if (accept("arg[1-9]\\d?\\b")) {
        sawTheCall = true;
        int number = Integer.parseInt(taken.substring(3));
        return values -> {
          if (number > requireNonNull(values.call).argumentCount()) {
            throw new Mismatch("the method has no argument " + number);
          }
          return requireNonNull(values.call).argument(number - 1);
        };
      }
      if (accept("\"[^\"]*\"|-?\\d{1,9}\\b|true\\b|false\\b")) {
        Object constant =
            taken.startsWith("\"")
                ? taken.substring(1, taken.length() - 1)
                : taken.endsWith("e")
                    ? (Object) Boolean.valueOf(taken)
                    : (Object) Integer.valueOf(taken);
        return new Constant(constant);
      }
      String word =
          expect(
              "(this|result|ir|method|run|count|null)\\b",
              "this, arg1, result, ir, a constant, new CLASS() or CLASS#method()");
      sawTheCall |= !word.equals("ir") && !word.equals("null");
      return switch (word) {
        case "method" -> values -> requireNonNull(values.call).method();
        case "run" -> Values::runner;
        case "count" -> Values::count;
        case "this" -> values -> requireNonNull(values.call).receiver();
        case "result" -> Values::result;
        case "ir" -> Values::ir;
        default -> values -> null;
      };
    }

    private List<Node> arguments() {
      List<Node> arguments = new ArrayList<>();
      expect("\\(", "'('");
      while (!accept("\\)")) {
        if (!arguments.isEmpty()) {
          expect(",", "',' or ')'");
        }
        arguments.add(expression());
      }
      return arguments;
    }

    private static @Nullable Object[] all(List<Node> nodes, Values values) {
      @Nullable Object[] all = new Object[nodes.size()];
      for (int i = 0; i < all.length; i++) {
        all[i] = nodes.get(i).of(values);
      }
      return all;
    }

    private boolean accept(String pattern) {
      Matcher token = Pattern.compile(pattern).matcher(rest);
      if (!token.lookingAt()) {
        return false;
      }
      taken = token.group();
      rest = rest.substring(token.end()).strip();
      return true;
    }

    String expect(String pattern, String what) {
      if (!accept(pattern)) {
        throw new IllegalArgumentException(
            "expected " + what + (rest.isEmpty() ? " at the end" : " at '" + rest + "'"));
      }
      return taken;
    }
  }
}

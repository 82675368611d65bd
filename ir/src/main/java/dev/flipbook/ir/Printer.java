package dev.flipbook.ir;

import dev.flipbook.pipeline.SourceLocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Writes the text form. It prints invalid IR too, since that is when the text is most needed. */
final class Printer {
  /** Indentation stops growing here, or the text would be quadratic in the nesting. */
  private static final int DEEPEST_INDENT = 24;

  private static final String SPACES = "  ".repeat(DEEPEST_INDENT);
  private static final int TABLE_ROW = 8;

  private final StringBuilder out = new StringBuilder(256);
  private int depth;

  private Printer() {}

  static String print(ConstTable table) {
    StringBuilder out = new StringBuilder("table @" + table.name() + ": " + table.type() + " = [");
    boolean rows = table.elements().size() > TABLE_ROW;
    for (int i = 0; i < table.elements().size(); i++) {
      out.append(i == 0 ? "" : ",").append(rows && i % TABLE_ROW == 0 ? "\n  " : i == 0 ? "" : " ");
      out.append(table.elements().get(i));
    }
    return out.append(rows ? "\n]\n" : "]\n").toString();
  }

  static String print(Func function) {
    Printer printer = new Printer();
    printer.out.append("func @").append(function.name()).append('(');
    printer.declarations(function.parameters(), List.of());
    printer.out.append(')');
    function.results().forEach(type -> printer.out.append(" -> ").append(type));
    printer.attributes(function.attributes());
    printer.body(function.body());
    return printer.out.append('\n').toString();
  }

  /** Returns the locations of the lines that {@link #print(Func)} writes. */
  static Map<Integer, SourceLocation> locate(Func function) {
    Map<Integer, SourceLocation> lines = new HashMap<>();
    locate(function.body(), 0, function.locations(), lines);
    return lines;
  }

  /** Takes the line that opens a body, and returns the one that closes it. */
  private static int locate(
      Body body, int opening, Locations locations, Map<Integer, SourceLocation> lines) {
    int line = opening;
    for (Stmt statement : body.statements()) {
      lines.compute(++line, (unused, none) -> locations.of(statement));
      List<Body> bodies = statement.bodies();
      for (int i = 0; i < bodies.size() && (i == 0 || !bodies.get(i).isEmpty()); i++) {
        line = locate(bodies.get(i), line, locations, lines);
      }
    }
    if (!isImplied(body.exit())) {
      lines.compute(++line, (unused, none) -> locations.of(body.exit()));
    }
    return line + 1;
  }

  /** Returns the first line of a statement or an exit, for messages. */
  static String headline(Object node) {
    Printer printer = new Printer();
    if (node instanceof Stmt statement) {
      printer.head(statement);
    } else {
      printer.exit((Exit) node);
    }
    return printer.out.toString();
  }

  private void body(Body body) {
    out.append(" {");
    depth++;
    for (Stmt statement : body.statements()) {
      newLine();
      head(statement);
      if (statement instanceof Stmt.If branch) {
        body(branch.then());
        if (!branch.otherwise().isEmpty()) {
          out.append(" else");
          body(branch.otherwise());
        }
      } else if (!statement.bodies().isEmpty()) {
        body(statement.bodies().get(0));
      }
    }
    if (!isImplied(body.exit())) {
      newLine();
      exit(body.exit());
    }
    depth--;
    newLine();
    out.append('}');
  }

  private static boolean isImplied(Exit exit) {
    return exit instanceof Exit.Yield && exit.values().isEmpty();
  }

  private void head(Stmt statement) {
    if (!statement.results().isEmpty()) {
      declarations(statement.results(), List.of());
      out.append(" = ");
    }
    if (statement instanceof Stmt.Let let) {
      phrase(let.op().toString(), let.operands());
    } else if (statement instanceof Stmt.Call call) {
      out.append("call @").append(call.callee()).append('(');
      values(call.operands());
      out.append(')');
    } else if (statement instanceof Stmt.Block block) {
      out.append("block ^").append(block.label());
    } else if (statement instanceof Stmt.Loop loop) {
      out.append("loop ^").append(loop.label());
      if (!loop.parameters().isEmpty()) {
        out.append('(');
        declarations(loop.parameters(), loop.operands());
        out.append(')');
      }
      attributes(loop.attributes());
    } else {
      phrase(statement instanceof Stmt.If ? "if" : "store", statement.operands());
    }
  }

  private void exit(Exit exit) {
    if (exit instanceof Exit.Break jump) {
      jump("break ^", jump.label(), exit.values());
    } else if (exit instanceof Exit.Continue jump) {
      jump("continue ^", jump.label(), exit.values());
    } else if (exit instanceof Exit.Trap trap) {
      out.append("trap ").append(trap.exception());
    } else {
      phrase(
          exit instanceof Exit.Yield
              ? "yield"
              : exit instanceof Exit.Return ? "return" : "unreachable",
          exit.values());
    }
  }

  private void jump(String keyword, String label, List<Value> values) {
    out.append(keyword).append(label);
    if (!values.isEmpty()) {
      out.append('(');
      values(values);
      out.append(')');
    }
  }

  private void phrase(String keyword, List<Value> values) {
    out.append(keyword).append(values.isEmpty() ? "" : " ");
    values(values);
  }

  private void values(List<Value> values) {
    for (int i = 0; i < values.size(); i++) {
      out.append(i == 0 ? "" : ", ");
      if (values.get(i) instanceof Var variable) {
        out.append('%').append(variable.name());
      } else {
        out.append(values.get(i));
      }
    }
  }

  private void declarations(List<Var> variables, List<Value> initial) {
    for (int i = 0; i < variables.size(); i++) {
      out.append(i == 0 ? "%" : ", %")
          .append(variables.get(i).name())
          .append(": ")
          .append(variables.get(i).type());
      if (i < initial.size()) {
        out.append(" = ").append(initial.get(i));
      }
    }
  }

  private void attributes(Map<String, String> attributes) {
    StringJoiner list = new StringJoiner(", ", " [", "]").setEmptyValue("");
    attributes.forEach(
        (key, value) ->
            list.add(Lexer.quoted(key) + (value.isEmpty() ? "" : "=" + Lexer.quoted(value))));
    out.append(list);
  }

  private void newLine() {
    out.append('\n').append(SPACES, 0, 2 * Math.min(depth, DEEPEST_INDENT));
  }
}

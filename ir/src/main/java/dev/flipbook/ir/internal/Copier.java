package dev.flipbook.ir.internal;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** Copies code into a function, with fresh names for the values and labels that it defines. */
public final class Copier {
  private final UnaryOperator<String> rename;
  private final UnaryOperator<Exit> redirect;
  private BiConsumer<Object, Object> listener = (original, copy) -> {};
  private final Map<Var, Value> values = new HashMap<>();
  private final Map<String, String> labels = new HashMap<>();

  /**
   * Prepares one copy.
   *
   * @param rename gives a name that the function does not use
   * @param redirect gets each copied exit, and may send those that leave the copy elsewhere
   */
  public Copier(UnaryOperator<String> rename, UnaryOperator<Exit> redirect) {
    this.rename = rename;
    this.redirect = redirect;
  }

  /** Has each statement and exit that is copied be told, with its copy. */
  public Copier telling(BiConsumer<Object, Object> onCopy) {
    listener = onCopy;
    return this;
  }

  /** Says what stands for these variables, whether the copy defines them or only uses them. */
  public void bind(List<Var> variables, List<? extends Value> replacements) {
    for (int i = 0; i < variables.size(); i++) {
      values.put(variables.get(i), replacements.get(i));
    }
  }

  /** Returns what stands for these variables, which the copy defines. */
  public List<Var> define(List<Var> variables) {
    List<Var> copies = new ArrayList<>(variables.size());
    for (Var variable : variables) {
      copies.add(
          (Var)
              values.computeIfAbsent(
                  variable, unused -> new Var(rename.apply(variable.name()), variable.type())));
    }
    return copies;
  }

  public Value copy(Value value) {
    return value instanceof Var variable ? values.getOrDefault(variable, value) : value;
  }

  public List<Value> copy(List<Value> originals) {
    return originals.stream().map(this::copy).toList();
  }

  public Body copy(Body body) {
    List<Stmt> statements = new ArrayList<>(body.statements().size());
    for (Stmt statement : body.statements()) {
      statements.add(copy(statement));
    }
    Exit exit = body.exit().withValues(copy(body.exit().values()));
    if (exit instanceof Exit.Break jump) {
      exit = new Exit.Break(labels.getOrDefault(jump.label(), jump.label()), jump.values());
    } else if (exit instanceof Exit.Continue jump) {
      exit = new Exit.Continue(labels.getOrDefault(jump.label(), jump.label()), jump.values());
    }
    Exit copy = redirect.apply(exit);
    listener.accept(body.exit(), copy);
    return new Body(statements, copy);
  }

  public Stmt copy(Stmt statement) {
    Stmt copy = rebuild(statement);
    listener.accept(statement, copy);
    return copy;
  }

  private Stmt rebuild(Stmt statement) {
    List<Value> operands = copy(statement.operands());
    List<Var> results = define(statement.results());
    if (statement instanceof Stmt.Let let) {
      return new Stmt.Let(results.get(0), let.op(), operands);
    } else if (statement instanceof Stmt.Call call) {
      return new Stmt.Call(results, call.callee(), operands);
    } else if (statement instanceof Stmt.If branch) {
      return new Stmt.If(results, operands.get(0), copy(branch.then()), copy(branch.otherwise()));
    } else if (statement instanceof Stmt.Block block) {
      return new Stmt.Block(results, label(block.label()), copy(block.body()));
    } else if (statement instanceof Stmt.Loop loop) {
      return new Stmt.Loop(
          results,
          label(loop.label()),
          define(loop.parameters()),
          operands,
          loop.attributes(),
          copy(loop.body()));
    }
    return statement.withOperands(operands);
  }

  private String label(String label) {
    return labels.computeIfAbsent(label, rename);
  }
}

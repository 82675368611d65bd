package dev.flipbook.ir;

import java.util.List;
import java.util.function.Consumer;

/**
 * Statements and the exit that ends them. What a statement defines is visible up to that exit.
 *
 * @param statements in the order in which they run
 * @param exit where control goes after the last
 */
public record Body(List<Stmt> statements, Exit exit) {
  /** The branch that does nothing. */
  public static final Body EMPTY = new Body(List.of(), new Exit.Yield(List.of()));

  /** Copies the statements. */
  public Body {
    statements = List.copyOf(statements);
  }

  /** Returns whether this is a branch that does nothing. */
  public boolean isEmpty() {
    return statements.isEmpty() && exit instanceof Exit.Yield && exit.values().isEmpty();
  }

  /** Visits every statement and exit, nested ones too, in the order of the text. */
  public void walk(Consumer<Stmt> onStatement, Consumer<Exit> onExit) {
    for (Stmt statement : statements) {
      onStatement.accept(statement);
      for (Body body : statement.bodies()) {
        body.walk(onStatement, onExit);
      }
    }
    onExit.accept(exit);
  }

  /** Visits every statement, nested ones too, in the order of the text. */
  public void walk(Consumer<Stmt> onStatement) {
    walk(onStatement, unused -> {});
  }

  /** Returns the number of statements, nested ones included. */
  public int size() {
    int[] size = {0};
    walk(unused -> size[0]++);
    return size[0];
  }
}

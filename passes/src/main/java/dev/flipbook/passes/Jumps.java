package dev.flipbook.passes;

import static java.util.Objects.requireNonNull;

import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Var;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Knows which variables an exit's values go to, for a walk that shows it each statement first. */
final class Jumps {
  private final Map<String, Stmt> labelled = new HashMap<>();

  void enter(Stmt statement) {
    if (statement instanceof Stmt.Block block) {
      labelled.put(block.label(), block);
    } else if (statement instanceof Stmt.Loop loop) {
      labelled.put(loop.label(), loop);
    }
  }

  /** Returns the block or loop that a break or a continue names, and null for any other exit. */
  @Nullable Stmt target(Exit exit) {
    if (exit instanceof Exit.Break jump) {
      return requireNonNull(labelled.get(jump.label()));
    }
    return exit instanceof Exit.Continue jump ? requireNonNull(labelled.get(jump.label())) : null;
  }

  /**
   * Returns the variables that take an exit's values: none if it leaves the function.
   *
   * @param yielded the results of the nearest {@code if}
   */
  List<Var> receivers(Exit exit, List<Var> yielded) {
    Stmt target = target(exit);
    if (target == null) {
      return exit instanceof Exit.Yield ? yielded : List.of();
    }
    return exit instanceof Exit.Continue ? ((Stmt.Loop) target).parameters() : target.results();
  }
}

package dev.flipbook.targets.hls.internal.design;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Var;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.targets.internal.c.Pipelining;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** What a function's attributes ask of hardware. One that nothing would honour is an error. */
public final class Requests {
  /** Holds a problem that was found before the passes ran, for the refusal of its task. */
  public static final String REFUSED = "hls.refused";

  static final String PARTITION = "partition.";
  static final String SIZE = "size.";

  private Requests() {}

  /** Returns the error for a task that asks for what hardware can't be. */
  static InputException refusal(String reason) {
    return new InputException("can't be synthesized: " + reason);
  }

  /** Returns whether a function asks for something that would be lost if a pass inlined it. */
  public static boolean areLostByInlining(Func function) {
    return function.attributes().keySet().stream()
        .anyMatch(key -> key.startsWith(PARTITION) || key.startsWith(Pipelining.KEY));
  }

  /**
   * Returns why one of a function's requests means nothing, if there is such a one.
   *
   * @param optimized whether a pass may have removed a local array that a request names
   */
  public static Optional<String> problem(Func function, boolean optimized) {
    if (optimized && function.attributes().containsKey(REFUSED)) {
      return Optional.of(function.attributes().get(REFUSED));
    }
    List<Var> variables = new ArrayList<>(function.parameters());
    List<String> problems = new ArrayList<>();
    function
        .body()
        .walk(
            statement -> {
              variables.addAll(statement.results());
              if (statement instanceof Stmt.Loop loop) {
                loop.attributes().keySet().stream()
                    .filter(key -> key.matches("pipeline\\..*|(partition|size|unroll)(\\..*)?"))
                    .forEach(
                        key ->
                            problems.add(
                                key
                                    + " on the loop "
                                    + loop.label()
                                    + ", which takes only pipeline"));
              }
            });
    for (String key : new TreeSet<>(function.attributes().keySet())) {
      if (key.startsWith(Pipelining.KEY + ".")) {
        problems.add(key + "; write @Pipeline(N) on a method, or on the variable of a for loop");
      } else if (key.equals("partition") || key.startsWith(PARTITION) || key.startsWith(SIZE)) {
        String name = key.substring(key.indexOf('.') + 1);
        Optional<Var> named = variables.stream().filter(each -> each.name().equals(name)).findAny();
        if (!named.map(each -> each.type().isArray()).orElse(optimized)) {
          problems.add(key + ", which names none of its arrays");
        }
      }
    }
    return problems.stream().findFirst().map(problem -> "@" + function.name() + " has " + problem);
  }
}

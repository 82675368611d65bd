package dev.flipbook.passes;

import static java.util.Objects.requireNonNull;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Const;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import dev.flipbook.ir.internal.Copier;
import dev.flipbook.pipeline.Option;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Unrolls counted loops that hold no other loop. One of at most {@code full} known rounds becomes
 * straight code. Any other does {@code factor} rounds for each test, with no branch between them,
 * so that a scheduler can overlap them; the rounds that are left over run before it if their number
 * is known, and otherwise in the original loop after it.
 *
 * <pre>
 * loop ^l(%i: int = 0) { test; A(%i) }   =>   loop ^l(%i: int = 0) { test; A(%i); A(%i + 1) }
 * </pre>
 */
final class Unroll extends FunctionPass {
  private static final Option<Integer> FACTOR = Option.ofInt("factor", 4, 1, 64);
  private static final Option<Integer> FULL = Option.ofInt("full", 8, 0, 1024);
  private static final Option<Integer> BUDGET = Option.ofInt("budget", 1000, 1, 100_000);

  /** The attribute that says how many rounds a loop does at once, and that it is done with. */
  private static final String UNROLLED = "unrolled";

  private static final String PIPELINE = "pipeline";

  static final Pass<Func> PASS =
      of(
          PassInfo.of("unroll")
              .withOptLevel(3)
              .withDescription(
                  "Unrolls counted inner loops by factor, or wholly up to full rounds, within budget statements.")
              .withOptions(FACTOR, FULL, BUDGET),
          Unroll::new);

  private final Flow flow = flow();
  private final int factor = scope.get(FACTOR);

  private Unroll(Func function, Scope scope) {
    super(function, scope);
  }

  @Override
  protected void visit(Stmt statement) {
    Stmt rewritten = descend(statement);
    if (!(rewritten instanceof Stmt.Loop loop) || loop.attributes().containsKey(UNROLLED)) {
      emit(rewritten);
      return;
    }
    Flow.Region region = flow.region(loop.label());
    Counter counter = Counter.of(loop, region);
    long trips = counter == null ? -1 : counter.trips().orElse(-1);
    // Straight code has nowhere to keep a loop's attributes.
    boolean full =
        trips >= 0 && trips <= Math.max(scope.get(FULL), factor) && loop.attributes().isEmpty();
    if (region.hasLoop) {
      decline(loop, "it holds another loop");
    } else if (asksForPipeline(loop)) {
      decline(loop, "it is to be pipelined");
    } else if (counter == null
        || (trips < 0 && !counter.approaches())
        || counter.step() != (short) counter.step()) {
      decline(loop, "it does not count up or down to a bound");
    } else if (region.size * (full ? trips : factor) > scope.get(BUDGET)) {
      decline(loop, "it would be over the budget");
    } else if (depth() + region.height + 2 > Func.MAX_NESTING) {
      decline(loop, "it would nest too deep");
    } else if (!full && factor == 1) {
      decline(loop, "the factor is 1");
    } else if (!shouldRewrite("unroll", loop, full ? "fully unrolled" : "unrolled")) {
      emit(loop);
    } else {
      remark(
          () ->
              "^"
                  + loop.label()
                  + (full ? " fully unrolled: " + trips + " rounds" : " unrolled by " + factor));
      new Expansion(counter, region).unroll(trips, full);
    }
  }

  /**
   * The attribute asks hardware to start a round every so many cycles, which would mean something
   * else for longer rounds. A function's holds for its innermost loops.
   */
  private boolean asksForPipeline(Stmt.Loop loop) {
    String inherited = function.attributes().getOrDefault(PIPELINE, "off");
    return !loop.attributes().getOrDefault(PIPELINE, inherited).equals("off");
  }

  private void decline(Stmt.Loop loop, String reason) {
    remark(() -> "^" + loop.label() + " not unrolled: " + reason);
    emit(loop);
  }

  private Copier copier(UnaryOperator<Exit> redirect) {
    return new Copier(names()::fresh, redirect)
        .telling((original, copy) -> locate(copy, locationOf(original)));
  }

  /** Builds what stands for one loop. */
  private final class Expansion {
    private final Counter counter;
    private final Stmt.Loop loop;
    private final Flow.Region region;
    private final Type type;

    /** If the loop has other ways out than its test, they leave a block around everything. */
    private final @Nullable String way;

    private final List<Stmt> output = new ArrayList<>();

    Expansion(Counter counter, Flow.Region region) {
      this.counter = counter;
      this.loop = counter.loop();
      this.region = region;
      this.type = counter.parameter().type();
      this.way = region.breaks.size() > 1 ? names().fresh(loop.label() + ".exit") : null;
    }

    void unroll(long trips, boolean full) {
      List<Value> state = loop.operands();
      long peeled = trips < 0 ? 0 : full ? trips : trips % factor;
      for (int i = 0; i < peeled; i++) {
        state = round(state, output);
        state.set(
            counter.index(),
            new Const(type, ((Const) counter.start()).bits() + (i + 1) * counter.step()));
      }
      List<Value> results =
          full ? last(state) : trips < 0 ? remainder(guarded(state)) : exact(state);
      if (way == null) {
        output.forEach(Unroll.this::emit);
        replaceAll(loop.results(), results);
      } else {
        emit(new Stmt.Block(loop.results(), way, new Body(output, new Exit.Break(way, results))));
      }
    }

    /** Adds one round without its test, and returns the values for the next. */
    private List<Value> round(List<? extends Value> state, List<Stmt> into) {
      boolean straight =
          region.continues.size() == 1
              && loop.body().exit() instanceof Exit.Continue jump
              && jump.label().equals(loop.label());
      String next = straight ? loop.label() : names().fresh(loop.label() + ".round");
      Copier copier = copier(exit -> redirect(exit, next));
      copier.bind(loop.parameters(), state);
      List<Stmt> statements = new ArrayList<>(loop.body().statements());
      statements.remove(counter.position());
      Body body = copier.copy(new Body(statements, loop.body().exit()));
      if (straight) {
        into.addAll(body.statements());
        return new ArrayList<>(body.exit().values());
      }
      List<Var> results = fresh(loop.parameters());
      into.add(new Stmt.Block(results, next, body));
      return new ArrayList<>(results);
    }

    private Exit redirect(Exit exit, String next) {
      if (exit instanceof Exit.Continue jump && jump.label().equals(loop.label())) {
        return new Exit.Break(next, exit.values());
      }
      return exit instanceof Exit.Break jump && jump.label().equals(loop.label())
          ? new Exit.Break(requireNonNull(way), exit.values())
          : exit;
    }

    /** Adds the head of the round that the test ends, and returns the loop's results. */
    private List<Value> last(List<Value> state) {
      Copier copier = copier(exit -> exit);
      copier.bind(loop.parameters(), state);
      loop.body()
          .statements()
          .subList(0, counter.position())
          .forEach(statement -> output.add(copier.copy(statement)));
      return copier.copy(
          ((Stmt.If) loop.body().statements().get(counter.position())).then().exit().values());
    }

    /** Adds a loop whose rounds are a multiple of the factor. */
    private List<Value> exact(List<Value> state) {
      return last(new ArrayList<>(main(state, counter.test(), outside(counter.bound()))));
    }

    /** Adds a loop that runs while {@code factor} more rounds are sure to pass the test. */
    private List<Var> guarded(List<Value> state) {
      boolean up = counter.step() > 0;
      long span = (factor - 1) * counter.step();
      long least = -1L << (Algebra.width(type) - 1);
      Var clamped = fresh("limit", type);
      Var limit = fresh("limit", type);
      Value bound = outside(counter.bound());
      // Clamped first, so that the limit can't wrap around.
      output.add(
          new Stmt.Let(
              clamped, up ? Op.MAX : Op.MIN, bound, new Const(type, (up ? least : ~least) + span)));
      output.add(new Stmt.Let(limit, Op.SUB, clamped, new Const(type, span)));
      return main(state, up ? Op.GE : Op.LE, limit);
    }

    private Value outside(Value bound) {
      Copier copier = copier(exit -> exit);
      counter.setup().forEach(let -> output.add(copier.copy(let)));
      return copier.copy(bound);
    }

    private List<Var> main(List<Value> initial, Op test, Value limit) {
      String label = names().fresh(loop.label());
      List<Var> parameters = fresh(loop.parameters());
      Var first = parameters.get(counter.index());
      Var done = fresh("done", Type.BOOLEAN);
      List<Stmt> body = new ArrayList<>();
      body.add(new Stmt.Let(done, test, first, limit));
      body.add(
          new Stmt.If(
              List.of(),
              done,
              new Body(List.of(), new Exit.Break(label, List.copyOf(parameters))),
              Body.EMPTY));
      List<Value> state = List.copyOf(parameters);
      for (int i = 1; i <= factor; i++) {
        state = round(state, body);
        // From the first value rather than the last, so that no round waits for another's counter.
        Var next = fresh(first.name(), type);
        body.add(new Stmt.Let(next, Op.ADD, first, new Const(type, i * counter.step())));
        state.set(counter.index(), next);
      }
      List<Var> results = fresh(loop.parameters());
      output.add(
          new Stmt.Loop(
              results,
              label,
              parameters,
              initial,
              marked(factor),
              new Body(body, new Exit.Continue(label, state))));
      return results;
    }

    private List<Value> remainder(List<Var> state) {
      List<Var> results = way == null ? loop.results() : fresh(loop.results());
      output.add(
          new Stmt.Loop(
              results,
              loop.label(),
              loop.parameters(),
              List.copyOf(state),
              marked(1),
              loop.body()));
      return List.copyOf(results);
    }

    private Map<String, String> marked(int rounds) {
      Map<String, String> attributes = new HashMap<>(loop.attributes());
      attributes.put(UNROLLED, Integer.toString(rounds));
      return attributes;
    }

    private Var fresh(String hint, Type of) {
      return new Var(names().fresh(hint), of);
    }

    private List<Var> fresh(List<Var> variables) {
      return variables.stream().map(variable -> fresh(variable.name(), variable.type())).toList();
    }
  }
}

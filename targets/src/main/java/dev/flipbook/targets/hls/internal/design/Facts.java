package dev.flipbook.targets.hls.internal.design;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Const;
import dev.flipbook.ir.ConstTable;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import dev.flipbook.targets.hls.internal.design.Definitions.Offset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What can be known of a design before it runs: trip counts, ranges, and the forms of indexes. */
public final class Facts {
  // A bound this far off says only what type it has.
  private static final long MOST_LIKELY_TRIPS = 1 << 20;
  private static final int MOST_TERMS = 16;

  private final Definitions definitions;
  private final Map<Value, ValueRange> ranges = new HashMap<>();
  private final Map<Value, ValueRange> tableRanges = new HashMap<>();
  private final Map<Value, Affine> forms = new HashMap<>();
  private final Map<String, Long> trips = new HashMap<>();
  private final Set<String> fixed = new HashSet<>();

  /** For a counter that a loop gives as its result, the comparison that held when it ended. */
  private final Map<Value, Stmt.Let> stoppedBy = new HashMap<>();

  /** The branch that leaves a counted loop, and how often at most its test is false before that. */
  private record Guard(Stmt.If branch, Stmt.Let test, long passes) {}

  public Facts(Design design) {
    definitions = new Definitions(design.function());
    for (ConstTable table : design.tables()) {
      table
          .elements()
          .forEach(each -> tableRanges.merge(table.ref(), range(each), ValueRange::union));
    }
    learn(design.function().body());
  }

  /** Returns how often live code reads a value. */
  public int uses(Value value) {
    return definitions.uses(value);
  }

  public ValueRange range(Value value) {
    return value instanceof Const constant && !value.type().isFloating()
        ? new ValueRange(constant.bits(), constant.bits())
        : ranges.getOrDefault(value, ValueRange.of(value.type()));
  }

  public Affine form(Value value) {
    ValueRange range = range(value);
    return range.isConstant()
        ? new Affine(Map.of(), range.low())
        : forms.getOrDefault(value, Affine.of(value));
  }

  /** Returns the most rounds that a loop can take, if that is known. */
  public @Nullable Long trips(Stmt.Loop loop) {
    return trips.get(loop.label());
  }

  /** Returns whether a loop always takes just that many rounds. */
  public boolean hasFixedTrips(Stmt.Loop loop) {
    return fixed.contains(loop.label());
  }

  private void learn(Body body) {
    body.statements().forEach(this::learn);
  }

  private void learn(Stmt statement) {
    if (statement instanceof Stmt.Loop loop) {
      learnLoop(loop);
    } else if (statement instanceof Stmt.Let let) {
      learnValue(let);
    } else {
      statement.bodies().forEach(this::learn);
    }
    for (int i = 0; statement instanceof Stmt.If && i < statement.results().size(); i++) {
      int slot = i;
      statement.bodies().stream()
          .filter(side -> side.exit() instanceof Exit.Yield)
          .map(side -> range(side.exit().values().get(slot)))
          .reduce(ValueRange::union)
          .ifPresent(range -> ranges.put(statement.results().get(slot), range));
    }
  }

  private void learnValue(Stmt.Let let) {
    List<Value> operands = let.operands();
    Value a = operands.get(let.op() == Op.SELECT ? 1 : 0);
    Value b = operands.get(operands.size() - 1);
    Type type = let.result().type();
    if (let.op() == Op.LOAD && !type.isFloating() && tableRanges.containsKey(a)) {
      ranges.put(let.result(), tableRanges.get(a));
    }
    if (!type.isNumeric() || type.isFloating() || !a.type().isNumeric() || a.type().isFloating()) {
      return;
    }
    ValueRange special =
        switch (let.op()) {
          case SUB -> remainder(a, b);
          case POPCOUNT, CLZ, CTZ -> new ValueRange(0, ValueRange.width(a.type()));
          default -> null;
        };
    ranges.put(
        let.result(),
        special != null ? special : ValueRange.of(let.op(), type, range(a), range(b)));
    Affine form =
        switch (let.op()) {
          case ADD -> form(a).plus(1, form(b));
          case SUB -> form(a).plus(-1, form(b));
          case MUL ->
              b instanceof Const factor
                  ? form(a).times(factor.bits())
                  : a instanceof Const other ? form(b).times(other.bits()) : null;
          case SHL ->
              b instanceof Const count
                  ? form(a).times(1L << (count.bits() & (ValueRange.width(type) - 1)))
                  : null;
          default -> null;
        };
    if (form != null && form.terms().size() <= MOST_TERMS) {
      forms.put(let.result(), form);
    }
  }

  /**
   * Returns the range of {@code x - rounded}, if that is {@code x - ((x + nudge) & mask)}: what
   * strength reduction makes of {@code x % 64}. It is the bits that the mask drops, less the nudge.
   */
  private @Nullable ValueRange remainder(Value x, Value rounded) {
    List<Value> masked = definitions.operands(Op.AND, rounded);
    if (masked.isEmpty() || !(masked.get(1) instanceof Const mask) || mask.bits() >= 0) {
      return null;
    }
    List<Value> sum = definitions.operands(Op.ADD, masked.get(0));
    return sum.indexOf(x) == 0
        ? ValueRange.of(Op.SUB, x.type(), new ValueRange(0, ~mask.bits()), range(sum.get(1)))
        : null;
  }

  @SuppressWarnings("ReferenceEquality") // Statements are equal if they merely look alike.
  private void learnLoop(Stmt.Loop loop) {
    Map<Value, Long> steps = learnSteps(loop);
    Guard guard = learnTrips(loop, steps);
    if (guard == null) {
      learn(loop.body());
      return;
    }
    Map<Value, ValueRange> atHead = counterRanges(loop, steps, 0, guard.passes);
    ranges.putAll(atHead);
    for (Stmt statement : loop.body().statements()) {
      learn(statement);
      if (statement == guard.branch) {
        // What follows the test never sees the value that ends the loop.
        counterRanges(loop, steps, 0, Math.max(0, guard.passes - 1))
            .forEach(
                (counter, range) -> ranges.put(counter, given(guard.test, false, counter, range)));
      }
    }
    ranges.putAll(atHead);
    learnResults(loop, guard, steps);
  }

  /** Returns the loop's counters: the parameters to which every round adds the same constant. */
  private Map<Value, Long> learnSteps(Stmt.Loop loop) {
    Map<Value, Long> steps = new HashMap<>();
    for (int i = 0; i < loop.parameters().size(); i++) {
      Var parameter = loop.parameters().get(i);
      Set<Offset> next = new HashSet<>();
      for (Exit exit : definitions.continues(loop)) {
        next.add(definitions.offset(exit.values().get(i)));
      }
      Offset only = next.size() == 1 ? next.iterator().next() : null;
      if (only != null && only.base().equals(parameter)) {
        steps.put(parameter, only.amount());
        forms.put(
            parameter, form(loop.operands().get(i)).plus(only.amount(), Affine.of(loop.label())));
      }
    }
    return steps;
  }

  private @Nullable Guard learnTrips(Stmt.Loop loop, Map<Value, Long> steps) {
    boolean worked = false;
    for (Stmt statement : loop.body().statements()) {
      if (statement instanceof Stmt.If guard && leaves(guard, loop)) {
        Stmt.Let test = definitions.of(guard.condition());
        Long passes = test == null ? null : passes(loop, test, steps);
        if (test != null && passes != null) {
          trips.put(loop.label(), passes + (worked ? 1 : 0));
          return new Guard(guard, test, passes);
        }
      }
      if (goesRound(statement, loop)) {
        break;
      }
      // The bound may be worked out anew in each round. What doesn't use a counter has its range.
      if (isPure(statement)) {
        learn(statement);
      } else {
        worked = true;
      }
    }
    if (definitions.continues(loop).isEmpty()) {
      trips.put(loop.label(), 1L);
    }
    return null;
  }

  private static boolean isPure(Stmt statement) {
    return statement instanceof Stmt.Let
        || (statement instanceof Stmt.If
            && statement.bodies().stream()
                .allMatch(
                    side ->
                        side.exit() instanceof Exit.Yield
                            && side.statements().stream().allMatch(Facts::isPure)));
  }

  private static boolean leaves(Stmt.If guard, Stmt.Loop loop) {
    return !(guard.then().exit() instanceof Exit.Yield) && !goesRound(guard, loop);
  }

  private static boolean goesRound(Stmt statement, Stmt.Loop loop) {
    List<Exit> exits = new ArrayList<>();
    statement.bodies().forEach(body -> body.walk(unused -> {}, exits::add));
    return exits.stream()
        .anyMatch(exit -> exit instanceof Exit.Continue next && next.label().equals(loop.label()));
  }

  /** Returns how often, at most, a counter's test is false before it first holds. */
  private @Nullable Long passes(Stmt.Loop loop, Stmt.Let test, Map<Value, Long> steps) {
    for (int side = 0; test.op().opposite().isPresent() && side < 2; side++) {
      Offset counter = definitions.offset(test.operands().get(side));
      long step = steps.getOrDefault(counter.base(), 0L);
      if (step == 0 || step != (int) step) {
        continue;
      }
      Type type = counter.base().type();
      Value first = loop.operands().get(loop.parameters().indexOf(counter.base()));
      ValueRange start =
          ValueRange.of(
              Op.ADD, type, range(first), new ValueRange(counter.amount(), counter.amount()));
      ValueRange limit = range(test.operands().get(1 - side));
      boolean up = step > 0;
      boolean exact = start.isConstant() && limit.isConstant();
      long distance =
          (up
                  ? ValueRange.of(Op.SUB, Type.LONG, limit, start)
                  : ValueRange.of(Op.SUB, Type.LONG, start, limit))
              .high();
      if (counter.amount() == 0) {
        distance = Math.min(distance, leftOver(first, test.operands().get(1 - side), up));
      }
      long stride = Math.abs(step);
      Op op = test.op();
      boolean approaches =
          op == Op.EQ
              ? exact && distance >= 0 && distance % stride == 0
              : op != Op.NE && (op == Op.GE || op == Op.GT) == (up == (side == 0));
      if (!approaches || distance > Long.MAX_VALUE / 2) {
        continue;
      }
      boolean strict = op == Op.GT || op == Op.LT;
      long passes = Math.max(0, Math.floorDiv(distance + stride - (strict ? 0 : 1), stride));
      long last = (up ? start.low() : start.high()) + passes * step;
      if (new ValueRange(last, last).fits(type) && (exact || passes <= MOST_LIKELY_TRIPS)) {
        return passes;
      }
    }
    return null;
  }

  /**
   * Returns how far at most a counter has to go, if an earlier loop stopped it just short of the
   * same limit. Unrolling leaves such a pair: the first loop ends at {@code max(limit, c) - 3}.
   */
  private long leftOver(Value start, Value limit, boolean up) {
    Stmt.Let test = stoppedBy.get(start);
    if (test == null || test.op() != (up ? Op.GE : Op.LE)) {
      return Long.MAX_VALUE;
    }
    Offset stop = definitions.offset(test.operands().get(1));
    return definitions.operands(up ? Op.MAX : Op.MIN, stop.base()).contains(limit)
        ? Math.abs(stop.amount())
        : Long.MAX_VALUE;
  }

  /** Returns the range of each counter from one round to another, both included. */
  private Map<Value, ValueRange> counterRanges(
      Stmt.Loop loop, Map<Value, Long> steps, long from, long to) {
    Map<Value, ValueRange> counters = new HashMap<>();
    for (int i = 0; i < loop.parameters().size(); i++) {
      Var parameter = loop.parameters().get(i);
      Long step = steps.get(parameter);
      if (step != null && parameter.type().isNumeric() && !parameter.type().isFloating()) {
        ValueRange moved =
            ValueRange.of(Op.MUL, Type.LONG, new ValueRange(step, step), new ValueRange(from, to));
        counters.put(
            parameter,
            ValueRange.of(Op.ADD, parameter.type(), range(loop.operands().get(i)), moved));
      }
    }
    return counters;
  }

  /** Narrows the range of a value, given the answer of a comparison that it may be part of. */
  private ValueRange given(Stmt.Let test, boolean holds, Value value, ValueRange range) {
    int side = test.operands().indexOf(value);
    Op op = holds ? test.op() : test.op().opposite().orElseThrow();
    if (side < 0 || op == Op.EQ || op == Op.NE) {
      return range;
    }
    ValueRange other = range(test.operands().get(1 - side));
    int gap = op == Op.LT || op == Op.GT ? 1 : 0;
    return (op == Op.LT || op == Op.LE) == (side == 0)
        ? range.atMost(other.high() - gap)
        : range.atLeast(other.low() + gap);
  }

  /** Gives ranges to the counters that a loop returns, if its guard is the only way to its end. */
  private void learnResults(Stmt.Loop loop, Guard guard, Map<Value, Long> steps) {
    if (definitions.breaks(loop) != 1
        || !(guard.branch.then().exit() instanceof Exit.Break leave)
        || !leave.label().equals(loop.label())) {
      return;
    }
    boolean exact =
        guard.test.operands().stream()
            .map(operand -> form(definitions.offset(operand).base()).terms().keySet())
            .allMatch(Set.of(loop.label())::containsAll);
    if (exact) {
      fixed.add(loop.label());
    }
    counterRanges(loop, steps, exact ? guard.passes : 0, guard.passes)
        .forEach(
            (counter, range) -> {
              int slot = leave.values().indexOf(counter);
              if (slot >= 0) {
                ranges.put(loop.results().get(slot), given(guard.test, true, counter, range));
                if (guard.test.operands().indexOf(counter) == 0) {
                  stoppedBy.put(loop.results().get(slot), guard.test);
                }
              }
            });
  }
}

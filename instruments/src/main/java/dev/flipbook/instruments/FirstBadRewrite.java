package dev.flipbook.instruments;

import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Rewrite;
import dev.flipbook.pipeline.Step;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Finds the first bad rewrite of a bad step, by running its pass again with fewer and fewer. */
final class FirstBadRewrite {
  private final Step step;
  private final IrAdapter<Object> adapter;
  private final Supplier<Object> inputs;
  private final Predicate<Object> isBad;

  /** A rewrite in words, and the IR without it and with it. */
  record Found(String rewrite, String before, String after) {}

  /** Allows the first rewrites, in the order in which one thread comes to them. */
  private static final class Limit implements PassInstrument {
    private final long allowed;
    private long asked;
    private String last = "";

    Limit(long allowed) {
      this.allowed = allowed;
    }

    @Override
    public Needs needs() {
      return Needs.REWRITES;
    }

    @Override
    public boolean shouldRewrite(Step step, Rewrite rewrite) {
      if (++asked == allowed) {
        last = rewrite + ": " + rewrite.description();
      }
      return asked <= allowed;
    }
  }

  private FirstBadRewrite(Step step, Supplier<Object> inputs, Predicate<Object> isBad) {
    this.step = step;
    this.adapter = step.input().adapter();
    this.inputs = inputs;
    this.isBad = isBad;
  }

  /**
   * Searches, during the step's ending. It finds nothing if the input can't be copied, or the step
   * is bad with every rewrite refused, or good when it is run again.
   */
  static Optional<Found> in(Step step, Predicate<Object> isBad) {
    try {
      return Rerun.copiesOf(step.input())
          .filter(inputs -> !step.isFromHost())
          .flatMap(inputs -> new FirstBadRewrite(step, inputs, isBad).search());
    } catch (RuntimeException cannotBearARefusal) {
      return Optional.empty(); // The verdict on the whole step still stands.
    }
  }

  private Optional<Found> search() {
    Limit all = new Limit(Long.MAX_VALUE);
    Object worst = run(all);
    if (all.asked == 0 || !isBad.test(worst) || isBad.test(run(new Limit(0)))) {
      return Optional.empty();
    }
    long good = 0;
    long bad = all.asked;
    while (bad - good > 1) {
      long middle = (good + bad) >>> 1;
      if (isBad.test(run(new Limit(middle)))) {
        bad = middle;
      } else {
        good = middle;
      }
    }
    Limit with = new Limit(bad);
    String after = adapter.print(run(with));
    return Optional.of(new Found(with.last, adapter.print(run(new Limit(good))), after));
  }

  private Object run(Limit limit) {
    return Rerun.apply(step, adapter, inputs.get(), limit);
  }
}

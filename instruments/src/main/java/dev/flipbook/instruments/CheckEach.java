package dev.flipbook.instruments;

import dev.flipbook.listing.Mask;
import dev.flipbook.listing.syntax.Notation;
import dev.flipbook.pipeline.Group;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepRejectedException;
import dev.flipbook.text.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs the program on seeded inputs around each step, and rejects the first step that changes what
 * it does. It needs an adapter that is {@link IrAdapter.Running}, and warns of an IR that has none.
 * Inside a {@code ForEach}, a unit that can't be run alone is run as a part of the IR around it. If
 * the step asks before its rewrites, and its own IR can be run and copied, the first bad rewrite is
 * named too.
 */
public final class CheckEach implements PassInstrument {
  static final String NAME = "check-each";

  private final long seed;
  private final Mask mask;
  private final MissingAbility missing = new MissingAbility(NAME + " can't run", "Running");
  private final Map<Step, Behaviour> before = new ConcurrentHashMap<>();
  private volatile @Nullable Behaviour latest;
  private volatile boolean sawCall;
  private volatile boolean sawNoCall;

  /**
   * What an IR does.
   *
   * @param during the {@code ForEach} over this IR's units, between whose steps nothing changes it
   */
  private record Behaviour(Object ir, @Nullable Group during, Map<String, String> calls) {}

  /** Draws the inputs from seed 0. */
  public CheckEach() {
    this(0);
  }

  /** Draws the inputs from this seed. */
  public CheckEach(long seed) {
    this(seed, Mask.NONE);
  }

  private CheckEach(long seed, Mask mask) {
    this.seed = seed;
    this.mask = mask;
  }

  /** Returns an instrument whose diffs overlook decoration, and a consistent renaming. */
  public CheckEach ignoringRenames() {
    return new CheckEach(seed, Mask.RENAMES);
  }

  @Override
  public Needs needs() {
    return Needs.CHANGED.and(Needs.INPUT).exceptOccurrences();
  }

  @Override
  public boolean allowsThreads(IrView unit) {
    return unit.adapter() instanceof IrAdapter.Running<?>;
  }

  @Override
  public void beforePass(Step step, IrView ir) {
    Behaviour behaviour = observe(step, ir, /* changed= */ false);
    if (behaviour != null) {
      before.put(step, behaviour);
    }
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    Behaviour expected = before.remove(step);
    if (expected == null || !step.changed().orElse(true) || !ir.isPresent()) {
      return;
    }
    IrView verified = verifiable(ir);
    if (verified.adapter() instanceof IrAdapter.Verifying<Object> verifier) {
      verified
          .as(Object.class)
          .flatMap(verifier::verify)
          .ifPresent(
              problem -> {
                throw VerifyEach.invalid(NAME, step, problem);
              });
    }
    Behaviour found = observe(step, ir, /* changed= */ true);
    if (found != null) {
      compare(step, ir, expected.calls, found.calls);
    }
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    before.remove(step);
    latest = null;
  }

  @Override
  public void exitContext(PassContext context) {
    latest = null;
    missing.exit(context);
    if (sawNoCall && !sawCall) {
      context.warnOnce(NAME + " checked nothing: the IR's adapter gave no call to run");
    }
    sawCall = false;
    sawNoCall = false;
  }

  /**
   * The IR around a unit is read only if the unit can't be run, since only then are threads off.
   */
  private static IrView verifiable(IrView ir) {
    return ir.adapter() instanceof IrAdapter.Running<?>
        ? ir
        : MissingAbility.nearestWith(IrAdapter.Verifying.class, ir);
  }

  private void compare(
      Step step, IrView ir, Map<String, String> expected, Map<String, String> found) {
    List<String> unanswered = new ArrayList<>();
    expected.forEach(
        (call, was) -> {
          String is = found.get(call);
          if (is == null) {
            unanswered.add(call);
          } else if (!is.equals(was)) {
            throw new StepRejectedException(
                seed == 0 ? NAME : NAME + ",check-seed=" + seed,
                step
                    + " changed the program's behaviour\n  call:   "
                    + call
                    + "\n  before: "
                    + was
                    + "\n  after:  "
                    + is
                    + "\n"
                    + rewrite(step, ir, expected)
                        .orElseGet(() -> diff(step, ir, call))
                        .stripTrailing());
          }
        });
    if (!unanswered.isEmpty()) {
      step.context()
          .warn(
              "after "
                  + step
                  + ", "
                  + unanswered.size()
                  + " of "
                  + expected.size()
                  + " calls give no answer any more, such as "
                  + unanswered.get(0)
                  + ": the function is gone, or runs too long");
    }
  }

  /** Names the first bad rewrite of the step, and shows what that one did. */
  private Optional<String> rewrite(Step step, IrView ir, Map<String, String> expected) {
    if (!(ir.adapter() instanceof IrAdapter.Running<Object> runner)) {
      return Optional.empty();
    }
    Predicate<Object> isBad =
        output ->
            runner.run(output, seed).entrySet().stream()
                .anyMatch(
                    call ->
                        !call.getValue()
                            .equals(expected.getOrDefault(call.getKey(), call.getValue())));
    return FirstBadRewrite.in(step, isBad)
        .map(
            found ->
                "first bad rewrite: "
                    + Labels.oneLine(found.rewrite())
                    + "\n"
                    + Notation.of(step.input().syntax())
                        .diff(
                            found.before(),
                            found.after(),
                            "before the rewrite",
                            "after the rewrite",
                            mask,
                            false));
  }

  /** Shows the called unit if that changed, and otherwise all that did. */
  private String diff(Step step, IrView ir, String call) {
    if (!ir.isPrintable()) {
      return "";
    }
    IrView input = step.input();
    String diff = "";
    if (ir.adapter() instanceof IrAdapter.Splitting<?>
        && input.adapter() == ir.adapter()
        && ir.adapter().isImmutable()) {
      Predicate<String> called = unit -> call.startsWith(unit + "(");
      diff = diff(step, ir, input.text(called).orElse(""), ir.text(called).orElse(""));
    }
    if (diff.isEmpty()) {
      diff = diff(step, ir, input.text(), ir.text());
    }
    return diff;
  }

  private String diff(Step step, IrView ir, String before, String after) {
    return Notation.of(ir.syntax())
        .diff(before, after, "before " + step.label(), "after " + step.label(), mask, false);
  }

  private @Nullable Behaviour observe(Step step, IrView own, boolean changed) {
    IrView view = MissingAbility.nearestWith(IrAdapter.Running.class, own);
    Object ir = view.as(Object.class).orElse(null);
    if (ir == null) {
      return null;
    }
    if (!(view.adapter() instanceof IrAdapter.Running<Object> runner)) {
      missing.lackedBy(ir, step);
      return null;
    }
    missing.checked();
    Behaviour behaviour = latest;
    Group during = view == own || view.enclosing().isPresent() ? null : outermostForEach(step);
    if (behaviour == null
        || !((behaviour.ir == ir && runner.isImmutable())
            || (during != null && behaviour.during == during && !changed))) {
      behaviour = new Behaviour(ir, during, runner.run(ir, seed));
      latest = behaviour;
    }
    if (behaviour.calls.isEmpty()) {
      sawNoCall = true;
    } else {
      sawCall = true;
    }
    return behaviour;
  }

  /** Returns null for a step inside another step, whose pass may have changed the IR meanwhile. */
  private static @Nullable Group outermostForEach(Step step) {
    Group group = step.group().orElse(null);
    while (group != null && !group.unit().isEmpty()) {
      group = group.group().orElse(null);
    }
    return group;
  }
}

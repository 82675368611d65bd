package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.ir.Content;
import dev.flipbook.pipeline.internal.selection.Decision;
import dev.flipbook.pipeline.internal.step.LiveStep;
import dev.flipbook.pipeline.internal.step.PassBody;
import dev.flipbook.pipeline.internal.step.Settings;
import dev.flipbook.pipeline.internal.step.StepContext;
import dev.flipbook.pipeline.internal.step.ThreadState;
import dev.flipbook.pipeline.internal.unit.UnitList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A pass that is no group. It decides whether it is on, and leaves the rest to {@link LiveStep}.
 */
final class SinglePass<T> extends Pass<T> {
  private final PassBody<T, T> body;
  private final List<SinglePass<T>> prerequisites;

  /** If the pass covers all units in one step, lists them. */
  private final @Nullable Function<T, UnitList<T, ?>> units;

  private final boolean runsAlone;

  /** The pass's function and level, if an unwatched step of it has nothing else to do. */
  private final @Nullable Function<T, T> bare;

  private final int optLevel;

  /** From the best to the worst. */
  private enum Outcome {
    RAN,
    VETOED,
    OFF
  }

  SinglePass(
      PassBody<T, T> body,
      List<SinglePass<T>> prerequisites,
      @Nullable Function<T, UnitList<T, ?>> units) {
    this.body = body;
    this.prerequisites = prerequisites;
    this.units = units;
    this.runsAlone = prerequisites.isEmpty() && units == null;
    this.bare =
        runsAlone && !body.takesScope() && !body.info().reportsChanges() ? body.plain() : null;
    this.optLevel = body.info().optLevel();
  }

  SinglePass<T> with(PassBody<T, T> other, List<SinglePass<T>> needed) {
    return new SinglePass<>(other, List.copyOf(needed), units);
  }

  PassBody<T, T> body() {
    return body;
  }

  List<SinglePass<T>> prerequisites() {
    return prerequisites;
  }

  @Override
  public String name() {
    return body.info().name();
  }

  @Override
  T run(ThreadState thread, StepContext context, T ir, @Nullable Set<String> changers) {
    if (changers != null) {
      return runAndCompare(thread, context, ir, changers);
    }
    Settings settings = context.settings();
    if (bare != null && settings.runsBare(optLevel)) {
      return LiveStep.runBare(thread, settings, body, bare, ir);
    }
    if (!runsAlone) {
      Chain<T> chain = new Chain<>(thread, context, ir);
      chain.run(this, null);
      return chain.ir;
    }
    T result = LiveStep.run(thread, settings, body, settings.decide(body.info(), thread, null), ir);
    return result != null ? result : ir;
  }

  private T runAndCompare(ThreadState thread, StepContext context, T ir, Set<String> changers) {
    long changes = thread.unit().changes();
    IrAdapter<Object> adapter = context.adapterFor(ir);
    Predicate<Object> beyond = thread.unit()::isBeyond;
    Object before = body.info().reportsChanges() ? null : Content.remember(adapter, ir, beyond);
    T result = run(thread, context, ir, null);
    if (before == null
        ? thread.unit().changes() != changes
        : !Content.same(adapter, before, context.adapterFor(result), result, beyond)) {
      changers.add(name());
    }
    return result;
  }

  @Override
  void visit(BiConsumer<PassInfo, Boolean> visitor) {
    visit(visitor, false, new HashSet<>());
  }

  private void visit(
      BiConsumer<PassInfo, Boolean> visitor, boolean needed, Set<SinglePass<T>> seen) {
    boolean indispensable = needed || body.info().isMandatory();
    for (SinglePass<T> prerequisite : prerequisites) {
      if (seen.add(prerequisite)) {
        prerequisite.visit(visitor, indispensable, seen);
      }
    }
    visitor.accept(body.info(), indispensable);
  }

  @Override
  public String describe(int optLevel) {
    if (!Decision.byLevel(body.info(), optLevel).isOn()) {
      return "";
    }
    StringJoiner options = new StringJoiner(",", "{", "}").setEmptyValue("");
    body.options().forEach((option, value) -> options.add(option + "=" + value));
    return name() + options;
  }

  /** One application of a pass with prerequisites, which run first and once each. */
  private static final class Chain<T> {
    private final ThreadState thread;
    private final StepContext context;
    private final Map<SinglePass<T>, Outcome> outcomes = new HashMap<>();
    private T ir;

    Chain(ThreadState thread, StepContext context, T ir) {
      this.thread = thread;
      this.context = context;
      this.ir = ir;
    }

    Outcome run(SinglePass<T> pass, @Nullable Decision dependent) {
      Settings settings = context.settings();
      PassBody<T, T> body = pass.body;
      Decision decision = settings.decide(body.info(), thread, dependent);
      if (pass.units != null && settings.hasNames()) {
        Set<String> skipped = new HashSet<>();
        decision = settings.decideUnits(body.info(), decision, pass.units.apply(ir), skipped);
        body = body.skipping(skipped);
      }
      Outcome worst = Outcome.RAN;
      String missing = "";
      for (int i = 0; decision.isOn() && i < pass.prerequisites.size(); i++) {
        Outcome outcome = runOnce(pass.prerequisites.get(i), decision);
        if (outcome.compareTo(worst) > 0) {
          worst = outcome;
          missing = pass.prerequisites.get(i).name();
        }
      }
      if (worst != Outcome.RAN && decision != Decision.MANDATORY) {
        if (thread.makesSteps()) {
          LiveStep.reach(thread, settings, body, decision)
              .skip(thread, Decision.lacking(missing), worst == Outcome.VETOED);
        }
        return worst;
      }
      T result = LiveStep.run(thread, settings, body, decision, ir);
      if (result == null) {
        return decision.isOn() ? Outcome.VETOED : Outcome.OFF;
      }
      ir = result;
      return Outcome.RAN;
    }

    private Outcome runOnce(SinglePass<T> prerequisite, Decision dependent) {
      if (!outcomes.containsKey(prerequisite)) {
        outcomes.put(prerequisite, run(prerequisite, dependent));
      }
      return outcomes.get(prerequisite);
    }
  }
}

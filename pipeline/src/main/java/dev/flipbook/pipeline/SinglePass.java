package dev.flipbook.pipeline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;

/** A pass that is no group: decides whether it is on, and runs its prerequisites first. */
final class SinglePass<T> extends Pass<T> {
  private final PassBody<T, T> body;
  private final List<SinglePass<T>> prerequisites;
  private final boolean standsAlone;

  SinglePass(PassBody<T, T> body, List<SinglePass<T>> prerequisites) {
    this.body = body;
    this.prerequisites = prerequisites;
    this.standsAlone = prerequisites.isEmpty();
  }

  SinglePass<T> needing(SinglePass<T> prerequisite) {
    List<SinglePass<T>> more = new ArrayList<>(prerequisites);
    more.add(prerequisite);
    return new SinglePass<>(body, List.copyOf(more));
  }

  SinglePass<T> alone() {
    return new SinglePass<>(body, List.of());
  }

  SinglePass<T> configured(String option, String value) {
    return new SinglePass<>(body.with(option, value), prerequisites);
  }

  @Override
  public String name() {
    return body.info.name();
  }

  @Override
  T run(Lane lane, PassContext context, T ir) {
    PassInfo info = body.info;
    if (standsAlone && context.lineage.plain) {
      return info.optLevel() <= context.optLevel() || info.isMandatory()
          ? body.runUnwatched(context, ir)
          : ir;
    }
    long occurrence = context.reach(info, "");
    Demand demand = context.demand(info, "", /* inherited= */ null);
    if (demand.isOff()) {
      body.skip(lane, context, occurrence, demand);
      return ir;
    }
    if (standsAlone) {
      T result = body.run(lane, context, occurrence, demand, ir);
      return result == null ? ir : result;
    }
    Chain<T> chain = new Chain<>(lane, context, ir);
    chain.run(this, occurrence, demand);
    return chain.ir;
  }

  @Override
  void visit(BiConsumer<PassInfo, Boolean> visitor) {
    visit(visitor, false, new HashSet<>());
  }

  private void visit(
      BiConsumer<PassInfo, Boolean> visitor, boolean needed, Set<SinglePass<T>> seen) {
    boolean indispensable = needed || body.info.isMandatory();
    for (SinglePass<T> prerequisite : prerequisites) {
      if (seen.add(prerequisite)) {
        prerequisite.visit(visitor, indispensable, seen);
      }
    }
    visitor.accept(body.info, indispensable);
  }

  @Override
  public String describe(int optLevel) {
    if (body.info.optLevel() > optLevel && !body.info.isMandatory()) {
      return "";
    }
    StringJoiner options = new StringJoiner(",", "{", "}").setEmptyValue("");
    body.options.forEach((option, value) -> options.add(option + "=" + value));
    return name() + options;
  }

  /** One application of a pass with prerequisites. */
  private static final class Chain<T> {
    private enum Outcome {
      RAN,
      VETOED,
      OFF
    }

    private final Lane lane;
    private final PassContext context;
    private final Map<SinglePass<T>, Outcome> outcomes = new HashMap<>();
    private T ir;

    Chain(Lane lane, PassContext context, T ir) {
      this.lane = lane;
      this.context = context;
      this.ir = ir;
    }

    Outcome run(SinglePass<T> pass, long occurrence, Demand demand) {
      if (demand.isOff()) {
        pass.body.skip(lane, context, occurrence, demand);
        return Outcome.OFF;
      }
      Outcome worst = Outcome.RAN;
      String missing = "";
      for (SinglePass<T> prerequisite : pass.prerequisites) {
        Outcome outcome = outcomes.get(prerequisite);
        if (outcome == null) {
          PassInfo info = prerequisite.body.info;
          outcome = run(prerequisite, context.reach(info, ""), context.demand(info, "", demand));
          outcomes.put(prerequisite, outcome);
        }
        if (outcome.compareTo(worst) > 0) {
          worst = outcome;
          missing = prerequisite.name();
        }
      }
      if (worst != Outcome.RAN && demand != Demand.MANDATORY) {
        // After a veto the pass keeps its number, so later numbers match those of a full run.
        pass.body.skip(
            lane, context, occurrence, SkipReason.prerequisite(missing), worst == Outcome.VETOED);
        return worst;
      }
      T result = pass.body.run(lane, context, occurrence, demand, ir);
      if (result == null) {
        return Outcome.VETOED;
      }
      ir = result;
      return Outcome.RAN;
    }
  }
}

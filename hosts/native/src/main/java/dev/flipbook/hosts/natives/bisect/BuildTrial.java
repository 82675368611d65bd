package dev.flipbook.hosts.natives.bisect;

import dev.flipbook.instruments.bisect.trial.Outcome;
import dev.flipbook.instruments.bisect.trial.RecordedRewrite;
import dev.flipbook.instruments.bisect.trial.Recording;
import dev.flipbook.instruments.bisect.trial.StepOutput;
import dev.flipbook.instruments.bisect.trial.Trial;
import dev.flipbook.instruments.bisect.trial.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One build and test. It prints no IR: what the search asks about a step takes a compile of its
 * own, and so is found out only when it is asked.
 *
 * @param focus null in the search among files, and if the plan allows no step
 */
record BuildTrial(
    Outcome outcome,
    boolean isCurrent,
    Supplier<Recording> decisions,
    FileSteps.@Nullable Focus focus)
    implements Trial {
  @Override
  public Verdict verdict() {
    return outcome.verdict();
  }

  @Override
  public Recording recording() {
    return decisions.get();
  }

  @Override
  public int compiles() {
    return isCurrent ? 1 : 0;
  }

  @Override
  public List<StepOutput> outputs() {
    return List.of();
  }

  @Override
  public String effect() {
    return focus == null ? "It was compiled with its passes.\n" : focus.effect();
  }

  @Override
  public String effectSince(String before, String name) {
    return focus == null ? effect() : focus.effectSince(before, name);
  }

  @Override
  public Optional<String> output() {
    return focus == null ? Optional.empty() : focus.output();
  }

  @Override
  public boolean focusEnded() {
    return true;
  }

  @Override
  public List<RecordedRewrite> rewrites() {
    return focus == null ? List.of() : focus.rewrites();
  }

  @Override
  public String printed() {
    return outcome.printed();
  }
}

package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.RecordedStep;
import dev.flipbook.instruments.bisect.trial.Scope;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What {@link Bisect} found. */
public final class Culprit {
  private final Search.Result result;
  private final StepSearch.Result step;
  private final RewriteSearch.Result rewrite;

  /** Null if no flags gave a good and a bad run when they were tried. */
  private final @Nullable RepeatFlags repeatedBy;

  private final Function<Flags, String> variable;
  private final Scope scope;

  /** Null on the JVM. */
  private final FileSearch.@Nullable Result build;

  private final int runs;
  private @Nullable Path savedPlans;

  Culprit(
      Search.Result result,
      Scope scope,
      @Nullable RepeatFlags repeatedBy,
      Function<Flags, String> variable,
      FileSearch.@Nullable Result build,
      int runs) {
    this.scope = scope;
    this.build = build;
    this.result = result;
    this.step = result.step();
    this.rewrite = result.rewrite();
    this.repeatedBy = repeatedBy;
    this.variable = variable;
    this.runs = runs;
  }

  /** Returns the first bad step, as in {@code 007_dce} or {@code 007_dce on main}. */
  public String step() {
    return step.found().item().label();
  }

  /** Returns the name of that step's pass. */
  public String pass() {
    return step.found().item().pass();
  }

  /** Returns the named run, test class or process that the step is in, if there were several. */
  public Optional<String> runName() {
    return runOf(step.found().item());
  }

  /** Returns the first bad rewrite, as in {@code div-to-shift#2: %h = div %x, 2}. */
  public Optional<String> rewrite() {
    return Optional.ofNullable(rewrite.found()).map(found -> found.item().toString());
  }

  /**
   * Returns the diff of that rewrite alone, or else of the step. If there is no diff to show, it is
   * a sentence that says why.
   */
  public String effect() {
    return rewrite.found() == null ? result.stepEffect() : rewrite.effect();
  }

  /**
   * Returns steps that are bad with all other optional steps off, and of which none can be dropped.
   * It is empty without {@link Bisect#minimal}, or if the program is bad with all of them off.
   */
  public List<String> smallestBadSet() {
    return Objects.requireNonNullElse(result.smallestSet(), List.<RecordedStep>of()).stream()
        .map(each -> each.label() + runOf(each).map(run -> " in " + run).orElse(""))
        .toList();
  }

  /**
   * Returns the first step, up to the bad one, that gave different outputs for the same input. The
   * bad one is to blame whichever it gives.
   */
  public Optional<String> notDeterministic() {
    return Optional.ofNullable(result.notDeterministic());
  }

  /** Returns how many optional steps the program has. */
  public int optionalSteps() {
    return step.recording().steps().size();
  }

  /** Returns how many times the program was run. */
  public int runs() {
    return runs;
  }

  /**
   * Returns the flags that give the last good run, when added to the program's own. Where the
   * numbers of steps depend on threads or processes, they name a file in a new temporary directory.
   */
  public Flags lastGood() {
    return flags(/* bad= */ false);
  }

  /** Returns the flags that give the first bad run, as {@link #lastGood} does. */
  public Flags firstBad() {
    return flags(/* bad= */ true);
  }

  /**
   * Returns the whole value of {@code FLIPBOOK} for the last good run, with the user's own keys. It
   * is empty if this and {@link #firstBadVariable} did not give a good and a bad run when tried.
   */
  public Optional<String> lastGoodVariable() {
    return repeatedBy == null ? Optional.empty() : Optional.of(variable.apply(lastGood()));
  }

  /** Returns the value for the first bad run, as {@link #lastGoodVariable} does. */
  public Optional<String> firstBadVariable() {
    return repeatedBy == null ? Optional.empty() : Optional.of(variable.apply(firstBad()));
  }

  /** Returns the report that {@code flipbook bisect} prints. */
  public String render() {
    StringBuilder text = new StringBuilder(build == null ? "" : build.heading());
    text.append("first bad step: " + step() + "\n");
    rewrite().ifPresent(name -> text.append("first bad rewrite: " + name + "\n"));
    if (!rewrite.whyNone().isEmpty()) {
      text.append("no rewrite is named: " + rewrite.whyNone() + "\n");
    }
    runName().ifPresent(run -> text.append("in the run: " + run + "\n"));
    String selector = step.found().item().selector();
    if (!step.recording().numbersRepeat() && runName().isEmpty() && !selector.isEmpty()) {
      text.append("threads change its number; in a dump it is " + selector + "\n");
    }
    List<String> leftOut = step.leftOut();
    if (!leftOut.isEmpty()) {
      text.append(
          "found by leaving out one pass at a time, since every optional pass off is not good\n");
      text.append("good without: " + String.join(", or ", leftOut) + "\n");
    }
    notDeterministic()
        .ifPresent(
            label ->
                text.append(
                    label
                        + " is not deterministic: it gave different outputs for the same input\n"));
    text.append(build == null ? "" : build.conclusion().summary()).append(effect());
    List<RecordedStep> smallestSet = result.smallestSet();
    if (smallestSet != null && build != null && !build.allowsSubsets()) {
      text.append("no smallest set is given: this compiler can only stop after a step\n");
    } else if (smallestSet != null) {
      text.append(
          smallestSet.isEmpty()
              ? "no set of steps is bad on its own, since every optional pass off is not good\n"
              : "smallest bad set:\n" + String.join("\n", smallestBadSet()).indent(2));
    }
    return text + (build == null ? "" : build.conclusion().ending());
  }

  /** Returns the report as one JSON object. */
  public String toJson() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("first_bad_step", step());
    json.put("effect", effect());
    json.put("optional_steps", optionalSteps());
    json.put("runs", runs);
    json.put("first_bad_rewrite", rewrite().orElse(null));
    json.put("why_no_rewrite", rewrite.whyNone().isEmpty() ? null : rewrite.whyNone());
    json.put("run", runName().orElse(null));
    json.put("found_by", step.isByPrefix() ? "prefixes" : "leaving out");
    json.put("good_without", step.leftOut());
    json.put("smallest_bad_set", result.smallestSet() == null ? null : smallestBadSet());
    json.put("last_good_flags", lastGoodVariable().orElse(null));
    json.put("first_bad_flags", firstBadVariable().orElse(null));
    json.put("not_deterministic", result.notDeterministic());
    if (build != null) {
      json.put("first_bad_file", build.file());
      json.put("other_bad_files", build.others());
      json.putAll(build.conclusion().members());
    }
    return Json.write(json);
  }

  @Override
  public String toString() {
    return render();
  }

  private Optional<String> runOf(RecordedStep each) {
    return step.recording().runs().size() > 1
        ? Optional.of(each.run().description())
        : Optional.empty();
  }

  private Flags flags(boolean bad) {
    return Objects.requireNonNullElse(repeatedBy, RepeatFlags.PLAN_FILE)
        .flags(result, scope, bad, this::plansDirectory);
  }

  private synchronized Path plansDirectory() {
    try {
      if (savedPlans == null) {
        savedPlans = Files.createTempDirectory("flipbook-plans").toAbsolutePath();
      }
      return savedPlans;
    } catch (IOException e) {
      throw Workspace.failure(e);
    }
  }
}

package dev.flipbook.instruments.bisect;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.text.Json;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@link Bisect} found. */
public final class Culprit {
  private final StepSearch.Result step;
  private final String stepEffect;
  private final RewriteSearch.Result rewrite;
  private final @Nullable List<RecordedStep> smallestSet;
  private final int runs;
  private @Nullable Path savedPlans;

  Culprit(
      StepSearch.Result step,
      String stepEffect,
      RewriteSearch.Result rewrite,
      @Nullable List<RecordedStep> smallestSet,
      int runs) {
    this.step = step;
    this.stepEffect = stepEffect;
    this.rewrite = rewrite;
    this.smallestSet = smallestSet;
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
    return rewrite.found() == null ? stepEffect : rewrite.effect();
  }

  /**
   * Returns steps that are bad with all other optional steps off, and of which none can be dropped.
   * It is empty without {@link Bisect#minimal}, or if the program is bad with all of them off.
   */
  public List<String> smallestBadSet() {
    return Objects.requireNonNullElse(smallestSet, List.<RecordedStep>of()).stream()
        .map(each -> each.label() + runOf(each).map(run -> " in " + run).orElse(""))
        .toList();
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
   * Returns the flags that give the last good run, for {@code FLIPBOOK}. Where the numbers of steps
   * depend on threads or processes, the flags name a file in a new temporary directory.
   */
  public Flags lastGood() {
    return flags(/* bad= */ false);
  }

  /** Returns the flags that give the first bad run, as {@link #lastGood} does. */
  public Flags firstBad() {
    return flags(/* bad= */ true);
  }

  /** Returns the report that {@code flipbook bisect} prints. */
  public String render() {
    StringBuilder text = new StringBuilder("first bad step: " + step() + "\n");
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
    text.append(effect());
    if (smallestSet != null) {
      text.append(
          smallestSet.isEmpty()
              ? "no set of steps is bad on its own, since every optional pass off is not good\n"
              : "smallest bad set:\n" + String.join("\n", smallestBadSet()).indent(2));
    }
    return text.toString();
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
    json.put("smallest_bad_set", smallestSet == null ? null : smallestBadSet());
    json.put("last_good_flags", lastGood().toString());
    json.put("first_bad_flags", firstBad().toString());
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
    Boundary.Found<RecordedRewrite> inStep = rewrite.found();
    Boundary.Found<?> found = inStep != null ? inStep : step.found();
    Plan plan = bad ? found.firstBad() : found.lastGood();
    if (!step.isByPrefix()
        || !step.recording().numbersRepeat()
        || (inStep != null && !rewrite.byUnit())) {
      Path file = plansDirectory().resolve(bad ? "first-bad" : "last-good");
      TextFiles.write(file, plan.toText(step.recording().runs()));
      return Flags.NONE.with(BisectFlags.PLAN, file.toString());
    }
    long number = step.found().item().number();
    Flags limit =
        Flags.NONE.with("limit", Long.toString(bad || inStep != null ? number + 1 : number));
    return inStep == null
        ? limit
        : limit.with(
            BisectFlags.LIMIT_REWRITES,
            RewriteLimit.valueFor(number, inStep.item(), Objects.requireNonNull(plan.rewrites())));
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

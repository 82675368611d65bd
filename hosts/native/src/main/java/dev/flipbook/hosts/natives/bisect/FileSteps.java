package dev.flipbook.hosts.natives.bisect;

import static java.util.Objects.requireNonNull;

import dev.flipbook.hosts.natives.compiler.Compiler;
import dev.flipbook.hosts.natives.compiler.Rewrites;
import dev.flipbook.hosts.natives.compiler.Step;
import dev.flipbook.hosts.natives.compiler.StepIr;
import dev.flipbook.instruments.bisect.trial.Build;
import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.RecordedRewrite;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import dev.flipbook.instruments.bisect.trial.Recording;
import dev.flipbook.instruments.bisect.trial.Scope;
import dev.flipbook.instruments.bisect.trial.Trial;
import dev.flipbook.instruments.bisect.trial.Verdict;
import dev.flipbook.listing.Mask;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The steps of one compile, while the other files keep the options that the search left them. */
final class FileSteps implements Build.OneFile {
  private final NativeBuild build;
  private final BuiltFile file;
  private final Compiler compiler;
  private final Plan others;
  private final Scope scope;
  private final Mask mask;
  private final Findings findings;

  private final List<Step> steps;
  private final Symbols symbols;

  /** The steps that are searched. Each one's number is its index among all. */
  private final List<RecordedStep> decisions = new ArrayList<>();

  private final Map<List<String>, SourceDiff> shown = new HashMap<>();
  private final Map<List<String>, Optional<Rewrites>> counted = new HashMap<>();

  FileSteps(
      NativeBuild build, BuiltFile file, Plan others, Scope scope, Mask mask, Findings findings) {
    this.build = build;
    this.file = file;
    this.compiler = file.compiler();
    this.others = others;
    this.scope = scope;
    this.mask = mask;
    this.findings = findings;
    steps = build.visit(file, build.settings(others), compiler::steps);
    symbols = new Symbols(steps.stream().map(Step::function).toList());
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      // A compiler that can only stop can't leave other functions alone, so ours are tried first.
      if (isInScope(step) || !compiler.allowsSubsets()) {
        String label =
            dev.flipbook.pipeline.Step.label(step.number(), step.pass())
                + (step.function().isEmpty() ? "" : " on " + symbols.readable(step.function()));
        decisions.add(
            new RecordedStep(
                "step " + i, BuiltFile.RUN, step.pass(), i, label, "", isInScope(step)));
      }
    }
  }

  private boolean isInScope(Step step) {
    return scope.holdsUnit(step.function()) || scope.holdsUnit(symbols.readable(step.function()));
  }

  @Override
  public Trial run(Plan plan) {
    Builder.Result result = build.build(settings(options(plan), others), Builder.Reuse.ALL);
    return new BuildTrial(
        result.outcome(),
        result.isCurrent(),
        () -> new Recording(List.of(BuiltFile.RUN), decisions, true, false),
        plan.focus() == null ? null : new Focus(plan));
  }

  private Builder.Settings settings(List<String> own, Plan ofOthers) {
    Builder.Settings rest = build.settings(ofOthers);
    return (each, compile) -> build.isOf(file, compile) ? own : rest.of(each, compile);
  }

  private List<String> options(Plan plan) {
    if (plan.equals(Plan.ALL)) {
      return List.of();
    }
    List<String> options = new ArrayList<>(compiler.select(file.compile(), steps, allowed(plan)));
    List<RecordedRewrite> rewrites = plan.rewrites();
    if (rewrites != null) {
      options.addAll(new Focus(plan).counter().orElseThrow().allowing().apply(rewrites.size()));
    }
    return options;
  }

  private Set<Step> allowed(Plan plan) {
    Set<RecordedStep> exceptions = Set.copyOf(plan.exceptions());
    Set<Step> allowed = new HashSet<>(steps);
    for (RecordedStep each : decisions) {
      if ((plan.othersOn() && !each.pass().equals(plan.passOff())) == exceptions.contains(each)) {
        allowed.remove(steps.get((int) each.number()));
      }
    }
    return allowed;
  }

  /** The step that a plan is about. */
  final class Focus {
    private final Plan plan;
    private final RecordedStep decision;
    private final Step step;

    private Focus(Plan plan) {
      this.plan = plan;
      this.decision = requireNonNull(plan.focus());
      this.step = steps.get((int) decision.number());
    }

    String effect() {
      return diff().render(null, decision.label(), mask, findings.whyNoOutput());
    }

    String effectSince(String before, String name) {
      return diff().render(before, name, mask, findings.whyNoOutput());
    }

    Optional<String> output() {
      return Optional.of(diff().ir().after()).filter(text -> !text.isEmpty());
    }

    List<RecordedRewrite> rewrites() {
      return counter().stream()
          .flatMap(
              counter ->
                  IntStream.rangeClosed(1, counter.count())
                      .mapToObj(
                          n -> new RecordedRewrite(List.of(), counter.counter() + "#" + n, "")))
          .toList();
    }

    private Optional<Rewrites> counter() {
      if (findings.isAboutCompiler()) {
        return Optional.empty();
      }
      return counted.computeIfAbsent(
          compiler.select(file.compile(), steps, allowed(plan)),
          with ->
              build.visit(
                  file, build.settings(others), aside -> compiler.rewrites(aside, step, with)));
    }

    private SourceDiff diff() {
      Set<Step> rest = allowed(plan);
      rest.remove(step);
      List<String> without = compiler.select(file.compile(), steps, rest);
      return shown.computeIfAbsent(
          options(plan),
          with ->
              build.visit(
                  file,
                  build.settings(others),
                  aside ->
                      new SourceDiff(compiler.show(aside, step, with, without), aside.compile())));
    }
  }

  @Override
  public Verdict runUnwatched() {
    return build.runUnwatched();
  }

  @Override
  public boolean allowsSubsets() {
    return compiler.allowsSubsets();
  }

  @Override
  public String whyNoStep() {
    return steps.isEmpty()
        ? compiler.name() + " named none in " + file.decision().label() + ". Is it optimized?"
        : "--unit matches no function of " + file.decision().label();
  }

  @Override
  public String whatStaysOn() {
    return build.whatStaysOn();
  }

  @Override
  public List<Build.Repetition> repetitions(Plan lastGood, Plan firstBad) {
    List<String> good = options(lastGood);
    List<String> bad = options(firstBad);
    // Another file may have a fault of its own, and then the other files must stay as they were.
    return others.equals(Plan.ALL)
        ? List.of(new Sides(good, bad, Plan.ALL))
        : List.of(new Sides(good, bad, Plan.ALL), new Sides(good, bad, others));
  }

  private final class Sides implements Build.Repetition {
    private final List<String> good;
    private final List<String> bad;
    private final Plan ofOthers;

    Sides(List<String> good, List<String> bad, Plan ofOthers) {
      this.good = good;
      this.bad = bad;
      this.ofOthers = ofOthers;
    }

    @Override
    public String description() {
      return ofOthers.equals(Plan.ALL)
          ? "from source"
          : "from source, with the other files' passes off";
    }

    @Override
    public Verdict runLastGood() {
      return build.build(settings(good, ofOthers), Builder.Reuse.NOTHING).outcome().verdict();
    }

    @Override
    public Verdict runFirstBad() {
      return build.build(settings(bad, ofOthers), Builder.Reuse.TREE).outcome().verdict();
    }

    @Override
    public List<String> commands(boolean isBad) {
      return findings.commands(file, build.files(), settings(isBad ? bad : good, ofOthers));
    }
  }

  @Override
  public Build.Conclusion conclude(Plan firstBad, Build.@Nullable Repetition repeated) {
    Focus focus = new Focus(firstBad);
    StepIr ir = focus.diff().ir();
    List<String> functions =
        !ir.functions().isEmpty()
                || focus.step.function().isEmpty()
                || ir.after().isEmpty()
                || ir.before().equals(ir.after())
            ? ir.functions()
            : List.of(focus.step.function());
    return findings.conclude(
        file,
        focus.decision,
        focus.step,
        new StepIr(ir.extension(), ir.before(), ir.after(), functions),
        repeated);
  }
}

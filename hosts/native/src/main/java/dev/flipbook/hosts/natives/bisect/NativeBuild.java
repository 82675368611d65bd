package dev.flipbook.hosts.natives.bisect;

import dev.flipbook.hosts.natives.compiler.Aside;
import dev.flipbook.hosts.natives.compiler.Compile;
import dev.flipbook.hosts.natives.compiler.Compilers;
import dev.flipbook.instruments.bisect.trial.Build;
import dev.flipbook.instruments.bisect.trial.Outcome;
import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import dev.flipbook.instruments.bisect.trial.Recording;
import dev.flipbook.instruments.bisect.trial.Scope;
import dev.flipbook.instruments.bisect.trial.Trial;
import dev.flipbook.instruments.bisect.trial.Verdict;
import dev.flipbook.listing.Mask;
import dev.flipbook.pipeline.FlipbookException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A build whose files are each compiled as usual, or with every optional pass off. */
public final class NativeBuild implements Build {
  /**
   * Printing the IR takes longer than a compile, and must not be cut short by the user's timeout.
   */
  private static final int PATIENCE_FOR_PRINTING = 20;

  private final Builder builder;
  private final Duration timeout;
  private final Scope scope;
  private final Mask mask;
  private final @Nullable Path reproducer;

  /** From the first trial that had all passes on and compiled anything. */
  private volatile BuiltFiles files = BuiltFiles.NONE;

  /** The commands that failed in that trial too, and so say nothing about a plan. */
  private final Set<String> failing = new HashSet<>();

  /** If the compiler itself crashed or hung in that trial, that is the fault to be found. */
  private @Nullable Attempt fault;

  private NativeBuild(
      Builder builder, Duration timeout, Scope scope, Mask mask, @Nullable Path reproducer) {
    this.builder = builder;
    this.timeout = timeout;
    this.scope = scope;
    this.mask = mask;
    this.reproducer = reproducer;
  }

  /**
   * Returns what {@code Bisect} needs to search a build.
   *
   * @param reproducer where the bad step's input is saved, or null for a new temporary directory
   */
  public static Opener of(Compilers compilers, @Nullable Path reproducer) {
    if (reproducer != null) {
      Findings.checkPlace(reproducer);
    }
    return (test, timeout, scope, ignoreRenames) ->
        new NativeBuild(
            new Builder(compilers, test, /* mayHook= */ true),
            timeout,
            scope,
            Mask.NONE.withRenames(ignoreRenames),
            reproducer);
  }

  @Override
  public Trial run(Plan plan) {
    Builder.Result result = builder.run(settings(plan), Builder.Reuse.ALL, null, timeout);
    if (plan.equals(Plan.ALL) && files.all().isEmpty()) {
      record(result);
    }
    List<RecordedStep> decisions =
        files.all().stream().filter(this::isSearched).map(BuiltFile::decision).toList();
    return new BuildTrial(
        judge(result),
        result.isCurrent(),
        () -> new Recording(List.of(BuiltFile.RUN), decisions, true, false),
        null);
  }

  private void record(Builder.Result result) {
    files = new BuiltFiles(result.attempts());
    for (Attempt attempt : result.attempts()) {
      boolean hung = attempt.ending() == Attempt.Ending.KILLED && result.outcome().timedOut();
      if (fault == null
          && (hung || attempt.ending() == Attempt.Ending.CRASHED)
          && attempt.compile() != null
          && result.outcome().verdict() != Verdict.GOOD
          && isInScope(attempt.compile())) {
        fault = attempt;
      } else if (attempt.ending() != Attempt.Ending.SUCCEEDED) {
        failing.add(keyOf(attempt));
      }
    }
  }

  private String keyOf(Attempt attempt) {
    Compile compile = attempt.compile();
    return compile == null ? "link" : fileOf(compile).map(file -> file.decision().key()).orElse("");
  }

  private Optional<BuiltFile> fileOf(Compile compile) {
    return files.matching(compile);
  }

  boolean isOf(BuiltFile file, Compile compile) {
    return fileOf(compile).filter(found -> found.decision().equals(file.decision())).isPresent();
  }

  private boolean isInScope(Compile compile) {
    return compile.names().anyMatch(scope::holdsRun);
  }

  private boolean isSearched(BuiltFile file) {
    return fault != null ? file.decision().key().equals(keyOf(fault)) : isInScope(file.compile());
  }

  /** Returns the options that a plan over the files gives each compile. */
  Builder.Settings settings(Plan plan) {
    Set<RecordedStep> exceptions = Set.copyOf(plan.exceptions());
    return (compiler, compile) -> {
      boolean on =
          fileOf(compile)
              .map(
                  file ->
                      !isSearched(file)
                          || (plan.othersOn() && !file.decision().pass().equals(plan.passOff()))
                              != exceptions.contains(file.decision()))
              // Before the files are known, a trial may be run to get the output to compare with.
              .orElse(!files.all().isEmpty() || plan.othersOn() || !isInScope(compile));
      return on ? List.of() : compiler.allOff(compile);
    };
  }

  /** Runs a trial, and judges it. */
  Builder.Result build(Builder.Settings settings, Builder.Reuse reuse) {
    Builder.Result result = builder.run(settings, reuse, null, timeout);
    return new Builder.Result(judge(result), result.attempts(), result.isCurrent());
  }

  /** A build that fails under a trial's options has not shown the fault, whatever the test says. */
  private Outcome judge(Builder.Result result) {
    Outcome outcome = result.outcome();
    Attempt sought = fault;
    for (Attempt attempt : result.attempts()) {
      if (sought != null && keyOf(attempt).equals(keyOf(sought))) {
        boolean same =
            attempt.ending() == sought.ending() && attempt.place().equals(sought.place());
        return attempt.ending() == Attempt.Ending.SUCCEEDED
            ? new Outcome(Verdict.GOOD, "", false)
            : noted(same ? Verdict.BAD : Verdict.UNKNOWN, outcome, describe(attempt));
      } else if (sought == null
          && attempt.ending() != Attempt.Ending.SUCCEEDED
          && !failing.contains(keyOf(attempt))) {
        return noted(Verdict.UNKNOWN, outcome, describe(attempt));
      }
    }
    if (sought != null) {
      // Only a compile that succeeded leaves something that the build can find up to date.
      boolean built =
          result.attempts().stream().allMatch(each -> each.ending() == Attempt.Ending.SUCCEEDED);
      return new Outcome(
          built && result.isCurrent() ? Verdict.GOOD : Verdict.UNKNOWN, outcome.printed(), false);
    }
    return outcome;
  }

  private static Outcome noted(Verdict verdict, Outcome outcome, String note) {
    return new Outcome(
        verdict, (outcome.printed() + "\n[flipbook] " + note).strip(), outcome.timedOut());
  }

  private static String describe(Attempt attempt) {
    String what = attempt.compile() == null ? "the link" : attempt.compile().file();
    String name = attempt.compiler().name();
    return switch (attempt.ending()) {
      case CRASHED -> (name + " crashed on " + what + " " + attempt.place()).strip();
      case KILLED -> name + " was still at work on " + what + " when the command ended";
      default -> name + " failed on " + what;
    };
  }

  /** Builds as far as one file, and does some work in the place of its compile. */
  <T> T visit(BuiltFile file, Builder.Settings others, Function<Aside, T> work) {
    AtomicReference<@Nullable T> result = new AtomicReference<>();
    boolean hangs = fault != null && fault.ending() == Attempt.Ending.KILLED;
    builder.run(
        others,
        Builder.Reuse.ALL,
        new Builder.Visit(
            compile -> isOf(file, compile),
            aside -> {
              if (result.get() == null) {
                result.set(work.apply(aside));
              }
            }),
        hangs || timeout.toDays() > 0 ? timeout : timeout.multipliedBy(PATIENCE_FOR_PRINTING));
    T found = result.get();
    if (found == null) {
      throw new FlipbookException(
          "the command did not compile "
              + file.decision().label()
              + " again. Make it clean first, or turn its build cache off");
    }
    return found;
  }

  @Override
  public Verdict runUnwatched() {
    return builder.runUnwatched(timeout).verdict();
  }

  @Override
  public boolean allowsSubsets() {
    return true;
  }

  @Override
  public String whyNoStep() {
    return files.all().isEmpty()
        ? builder.whyNoCall()
        : "--run matches none of its files, such as " + files.all().get(0).compile().name();
  }

  @Override
  public String whatStaysOn() {
    BuiltFile first = files.all().get(0);
    return Stream.of(
            "The first run compiled "
                + (files.all().size() == 1
                    ? "only " + first.decision().label()
                    : files.all().size() + " files")
                + ". A file that was up to date is not searched, so clean first.",
            first.compiler().whatStaysOn(first.compile()),
            scope.whatStaysOn())
        .filter(line -> !line.isEmpty())
        .collect(Collectors.joining("\n"));
  }

  @Override
  public OneFile within(RecordedStep file, Plan others) {
    Attempt sought = fault;
    return new FileSteps(
        this,
        files.all().get((int) file.number()),
        others,
        scope,
        mask,
        new Findings(
            reproducer,
            sought == null
                ? null
                : sought.ending() == Attempt.Ending.KILLED ? "" : describe(sought)));
  }

  BuiltFiles files() {
    return files;
  }

  @Override
  public void close() {
    builder.close();
  }
}

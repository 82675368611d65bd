package dev.flipbook.instruments.bisect;

import static java.util.Objects.requireNonNull;

import dev.flipbook.instruments.bisect.trial.Build;
import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.Scope;
import dev.flipbook.instruments.bisect.trial.Target;
import dev.flipbook.instruments.bisect.trial.Verdict;
import dev.flipbook.listing.Mask;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the step, and the rewrite inside it, that makes a program go bad.
 *
 * <pre>{@code
 * Culprit culprit = Bisect.of(() -> evaluate(compile(source)) == 42).run();
 * System.out.print(culprit.render());
 * }</pre>
 *
 * <p>The program is run many times, with more or fewer of its optional steps. An answer is stated
 * only after it has been confirmed, so the test may miss the fault now and then.
 */
public final class Bisect {
  private final List<String> command;
  private final @Nullable BooleanSupplier isGood;
  private final Map<String, String> environment = new HashMap<>();
  private final Map<String, String> toWatch = new HashMap<>();
  private Duration timeout = Duration.ofNanos(Long.MAX_VALUE);
  private InputStream input = InputStream.nullInputStream();
  private @Nullable Path goodOutput;
  private boolean sameOutput;
  private boolean minimal;
  private Mask mask = Mask.NONE;
  private Scope scope = Scope.ALL;
  private Build.@Nullable Opener builds;
  private int repeat = 1;
  private Consumer<String> progress = unused -> {};

  private Bisect(List<String> command, @Nullable BooleanSupplier isGood) {
    this.command = command;
    this.isGood = isGood;
  }

  /**
   * Bisects a test in this JVM. It is bad if it returns false or throws. Each call must compile
   * afresh, from an input that the calls before it have not changed.
   */
  public static Bisect of(BooleanSupplier isGood) {
    return new Bisect(List.of(), requireNonNull(isGood));
  }

  /**
   * Bisects a command, which exits 0 when good, 125 when it can't tell, and otherwise bad. Any JVM
   * that it starts takes part, if it has flipbook-instruments on its class path.
   */
  public static Bisect command(List<String> command) {
    if (command.isEmpty()) {
      throw new IllegalArgumentException("the command is empty");
    }
    return new Bisect(List.copyOf(command), null);
  }

  /** Kills a command that runs this long, and counts it as bad. */
  public Bisect timeout(Duration timeout) {
    requireCommand("timeout");
    this.timeout = requireNonNull(timeout);
    return this;
  }

  /** Sets a variable in the environment of every run of a command. */
  public Bisect environment(String name, String value) {
    requireCommand("environment");
    environment.put(requireNonNull(name), requireNonNull(value));
    return this;
  }

  /**
   * Sets a variable that a command needs only in order to be watched, such as one that adds an
   * agent. The unwatched run goes without it. A value of {@code FLIPBOOK} adds to the user's.
   */
  public Bisect environmentToWatch(String name, String value) {
    requireCommand("environmentToWatch");
    toWatch.put(requireNonNull(name), requireNonNull(value));
    return this;
  }

  /** Gives this to every run of a command, as its standard input. It is not closed. */
  public Bisect input(InputStream input) {
    requireCommand("input");
    this.input = requireNonNull(input);
    return this;
  }

  /** Counts a command as bad, too, if its standard output is not what this file holds. */
  public Bisect goodOutput(Path file) {
    requireCommand("goodOutput");
    goodOutput = requireNonNull(file);
    sameOutput = false;
    return this;
  }

  /** Counts a command as bad, too, if it prints other than with every optional pass off. */
  public Bisect sameOutput() {
    requireCommand("sameOutput");
    goodOutput = null;
    sameOutput = true;
    return this;
  }

  /** Counts a trial as good only if this many runs are. The default is 1. */
  public Bisect repeat(int runs) {
    if (runs < 1) {
      throw new IllegalArgumentException("a trial needs at least one run: " + runs);
    }
    repeat = runs;
    return this;
  }

  /** Also finds a {@linkplain Culprit#smallestBadSet smallest bad set} of steps. */
  public Bisect minimal() {
    minimal = true;
    return this;
  }

  /** Has the diff of the answer overlook decoration, and a consistent renaming. */
  public Bisect ignoreRenames() {
    mask = Mask.RENAMES;
    return this;
  }

  /**
   * Searches only the steps on units with a name in which this matches whole words. All other steps
   * run in every trial. Each call adds to the units.
   */
  public Bisect onlyUnits(String regex) {
    scope = scope.withUnit(regex);
    return this;
  }

  /** Does the same for the named runs or test classes whose whole name matches. */
  public Bisect onlyRuns(String regex) {
    scope = scope.withRun(regex);
    return this;
  }

  /**
   * Bisects the compilers of a native build. This is for {@code flipbook bisect}, and is not API.
   */
  public Bisect build(Build.Opener opener) {
    requireCommand("build");
    builds = requireNonNull(opener);
    return this;
  }

  /** Sends a line here for each run. */
  public Bisect progress(Consumer<String> progress) {
    this.progress = requireNonNull(progress);
    return this;
  }

  /**
   * Searches.
   *
   * @throws NotDeterministicException if a step's output varies, and the verdict does too
   * @throws dev.flipbook.pipeline.FlipbookException if no step can be blamed, saying why
   */
  public Culprit run() {
    try (Workspace workspace = new Workspace()) {
      return builds != null ? searchBuild(builds, workspace) : searchJvm(workspace);
    }
  }

  private Culprit searchJvm(Workspace workspace) {
    Program program = isGood != null ? new InThisJvm(isGood) : command(workspace);
    JvmTarget target = new JvmTarget(program, workspace, scope, mask);
    Trials trials = start(target);
    Search search = new Search(trials, target);
    search.compareWithUnwatched();
    Search.Result found = search.run(minimal);
    for (RepeatFlags way : RepeatFlags.candidates(found, scope)) {
      if (search.repeats(
          way.description(),
          () -> target.run(way.flags(found, scope, /* bad= */ false, workspace::path)),
          () -> target.run(way.flags(found, scope, /* bad= */ true, workspace::path)))) {
        return new Culprit(found, scope, way, program::variable, null, trials.count());
      }
    }
    search.explainOtherVerdicts(found);
    return new Culprit(found, scope, null, program::variable, null, trials.count());
  }

  private Culprit searchBuild(Build.Opener opener, Workspace workspace) {
    Command test = command(workspace);
    Build.Test runner =
        (variables, limit) -> {
          try {
            return test.run(variables, limit, workspace.newDirectory());
          } catch (IOException e) {
            throw Workspace.failure(e);
          }
        };
    try (Build build = opener.open(runner, timeout, scope, mask.renames())) {
      return FileSearch.run(start(build), build, minimal);
    }
  }

  /** Gets the output to compare with, if that is wanted. */
  private Trials start(Target target) {
    Trials trials = new Trials(target::run, repeat, progress);
    if (sameOutput) {
      Verdict verdict = trials.run(Plan.NONE, StepSearch.ALL_OFF);
      if (verdict != Verdict.GOOD) {
        throw StepSearch.stop(
            "the command fails with every optional pass off, so there is no output to compare with; give --good-output",
            trials.tally(Plan.NONE).first(verdict));
      }
    }
    return trials;
  }

  private Command command(Workspace workspace) {
    Path expected = workspace.file("expected");
    return new Command(
        command,
        Map.copyOf(environment),
        Map.copyOf(toWatch),
        timeout,
        new SharedInput(input, workspace.file("input")),
        goodOutput != null
            ? ExpectedOutput.copyOf(goodOutput, expected)
            : sameOutput ? new ExpectedOutput(expected) : null);
  }

  private void requireCommand(String setting) {
    if (isGood != null) {
      throw new IllegalStateException(setting + " is for a command, not for a test in this JVM");
    }
  }
}

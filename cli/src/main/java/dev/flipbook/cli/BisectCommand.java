package dev.flipbook.cli;

import dev.flipbook.hosts.natives.bisect.NativeBuild;
import dev.flipbook.hosts.natives.compiler.Compilers;
import dev.flipbook.instruments.bisect.Bisect;
import dev.flipbook.instruments.bisect.Culprit;
import dev.flipbook.instruments.bisect.NotDeterministicException;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Labels;
import dev.flipbook.text.Terminal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "bisect",
    description = {
      "Find the first step, and the rewrite in it, that makes a program go bad.",
      "The compiler is built on Flipbook, or is attached to. In a native build the file is found first.",
      "COMMAND exits 0 when good, 125 when it can't tell, and otherwise bad. Piped input goes to every run."
    },
    footer =
        "%nExamples:%n  flipbook bisect --timeout 30s -- ./test.sh"
            + "%n  flipbook bisect --attach clang -- sh -c 'make && ./check'"
            + "%n  flipbook bisect --same-output -- java -jar interpreter.jar < program.txt"
            + "%n  flipbook bisect --attach spark --good-output right.txt -- spark-sql -f q.sql")
final class BisectCommand implements Callable<Integer> {
  private static final String USUAL_CAUSE =
      "The usual cause is the order of a HashSet or HashMap whose keys have identity hash codes.";

  @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "What to run, after --.")
  private List<String> command;

  @Option(
      names = "--attach",
      paramLabel = "WHAT",
      description =
          "Bisect a compiler that is not built on Flipbook, by its name, a profile's file or TYPE#METHOD.")
  private @Nullable String attach;

  @Option(
      names = "--good-output",
      paramLabel = "FILE",
      description = "A run is also bad if its standard output differs from this file.")
  private @Nullable Path goodOutput;

  @Option(
      names = "--same-output",
      description = "A run is also bad if it prints other than with every optional pass off.")
  private boolean sameOutput;

  @Option(
      names = "--minimal",
      description = "Also find a smallest set of steps that is bad with all the others off.")
  private boolean minimal;

  @Option(names = "--repeat", paramLabel = "N", description = "A trial is good only if N runs are.")
  private int repeat = 1;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      converter = Timeouts.class,
      description = "Kill a run that takes this long (30s), and count it as bad.")
  private @Nullable Duration timeout;

  @Option(
      names = "--unit",
      paramLabel = "REGEX",
      description = "Search only the steps on functions or units with a matching name.")
  private List<String> units = new ArrayList<>();

  @Option(
      names = "--run",
      paramLabel = "REGEX",
      description = "Search only the files, crates or named runs whose whole name matches.")
  private List<String> runs = new ArrayList<>();

  @Option(
      names = "--reproducer",
      paramLabel = "DIR",
      description =
          "For a native compiler: save the step's input here, not in a temporary directory.")
  private @Nullable Path reproducer;

  @Mixin private IgnoreRenames renames;

  @Option(names = "--json", description = "Write the answer as JSON.")
  private boolean json;

  @Override
  public Integer call() {
    Culprit culprit;
    try {
      culprit = configured().run();
    } catch (NotDeterministicException answer) {
      Results.print((json ? answer.toJson() : answer.getMessage() + "\n" + USUAL_CAUSE) + "\n");
      return 1;
    }
    Results.print(json ? culprit.toJson() + "\n" : culprit.render());
    if (!json && natives().isEmpty()) {
      culprit
          .lastGoodVariable()
          .ifPresentOrElse(
              good -> printRuns(good, culprit.firstBadVariable().orElseThrow()),
              () ->
                  System.err.println(
                      "note: no flags are given for the last good and the first bad run, since none repeated them"));
    }
    return 0;
  }

  private void printRuns(String good, String bad) {
    System.err.println("last good run: FLIPBOOK=" + Labels.forShell(good));
    System.err.println("first bad run: FLIPBOOK=" + Labels.forShell(bad));
    if (attach != null) {
      System.err.println(
          "(each also needs "
              + AgentJar.VARIABLE
              + "="
              + Labels.forShell(AgentJar.options())
              + ")");
    }
  }

  private Bisect configured() {
    if (repeat < 1) {
      throw new InputException("--repeat must be 1 or more, not " + repeat);
    }
    if (sameOutput && goodOutput != null) {
      throw new InputException("--good-output and --same-output can't be combined");
    }
    Bisect bisect = Bisect.command(command).repeat(repeat).progress(System.err::println);
    if (!Terminal.IN.isTerminal()) {
      bisect.input(System.in);
    }
    units.forEach(bisect::onlyUnits);
    runs.forEach(bisect::onlyRuns);
    Optional<Compilers> natives = natives();
    if (natives.isPresent()) {
      bisect.build(NativeBuild.of(natives.get(), reproducer));
    } else if (reproducer != null) {
      throw new InputException(
          "--reproducer needs --attach with one of " + String.join(", ", NativeAttach.names()));
    } else if (attach != null) {
      AgentJar.check(List.of(attach));
      bisect
          .environmentToWatch(AgentJar.VARIABLE, AgentJar.options())
          .environmentToWatch(
              "FLIPBOOK", Flags.NONE.with("attach", AgentJar.resolve(attach)).toString());
    }
    if (timeout != null) {
      bisect.timeout(timeout);
    }
    if (goodOutput != null) {
      bisect.goodOutput(goodOutput);
    }
    if (renames.isGiven() || Flags.fromOutsideUnchecked().has("ignore-renames")) {
      bisect.ignoreRenames();
    }
    if (sameOutput) {
      bisect.sameOutput();
    }
    return minimal ? bisect.minimal() : bisect;
  }

  private Optional<Compilers> natives() {
    return NativeAttach.compilers(attach == null ? List.of() : List.of(attach));
  }
}

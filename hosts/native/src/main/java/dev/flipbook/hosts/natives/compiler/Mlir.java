package dev.flipbook.hosts.natives.compiler;

import dev.flipbook.hosts.natives.reach.Command;
import dev.flipbook.hosts.natives.reach.Programs;
import dev.flipbook.listing.Splitter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code mlir-opt}. It marks no pass as mandatory, so every pass is a step. */
final class Mlir implements Compiler {
  private static final String ONE_THREAD = "--mlir-disable-threading";

  /** The counter counts these too, though they only run other passes. */
  private static final String ADAPTOR = "OpToOpPassAdaptor";

  /** The options of the user's own command that a step needs wherever it is repeated. */
  private static final String KEPT =
      "--?(allow-unregistered-dialect|load-(pass|dialect)-plugin=.*)";

  private static final Pattern ACTION =
      Pattern.compile(" Action `pass-execution` running `(.*?)` on Operation ");
  private static final Pattern HEADER =
      Pattern.compile("// -----// IR Dump (Before|After) .*?\\(([\\w-]+)\\).*");
  private static final Pattern ROW =
      Pattern.compile(
          "(?m)^(?: +(?<seconds>\\d+\\.\\d+) \\( *[\\d.]+%\\))+ +(?!root$|Total$|Rest$|Pipeline Coll|'|\\(A\\))(?<pass>[^\\d ].*)");

  @Override
  public String name() {
    return "mlir";
  }

  @Override
  public List<String> programs() {
    return List.of("mlir-opt", "mlir-opt-[0-9]*");
  }

  @Override
  public Invocation parse(Path directory, List<String> words, Supplier<Path> scratch) {
    return ToolLine.parse(directory, words, List.of());
  }

  @Override
  public Command with(Compile compile, List<String> options, Path scratch) {
    return Command.of(Words.plus(compile.words(), options));
  }

  @Override
  public Command aside(Compile compile, List<String> options, Path scratch) {
    return ToolLine.aside(compile, options, scratch);
  }

  /** With each pass's input printed too, nothing has to be inferred. */
  @Override
  public Optional<Path> print(Aside aside, @Nullable Predicate<String> units) {
    return Optional.of(
        aside.log(
            List.of(
                ONE_THREAD,
                "--mlir-print-ir-before-all",
                "--mlir-print-ir-after-all",
                "--mlir-print-debuginfo",
                "--mlir-print-local-scope")));
  }

  @Override
  public Timer timer(Compile compile, boolean everyStep) {
    return new Timer(
        Timer.Mode.ASIDE,
        directory -> List.of(ONE_THREAD, "--mlir-timing", "--mlir-timing-display=list"),
        directory -> Times.ofReport(Programs.text(Aside.logIn(directory)), ROW));
  }

  @Override
  public List<String> allOff(Compile compile) {
    return limit(0);
  }

  private static List<String> limit(int count) {
    return List.of(
        ONE_THREAD, "--mlir-debug-counter=pass-execution-skip=0,pass-execution-count=" + count);
  }

  /** The stage of a step is how many steps of its pass came before it. */
  @Override
  public List<Step> steps(Aside aside) {
    Path directory =
        aside.run(
            to ->
                List.of(
                    ONE_THREAD,
                    "--mlir-print-ir-before-all",
                    "--log-actions-to=" + to.resolve("actions")));
    // The actions have the count, and the dumps have the names that are typed.
    List<String> options = new ArrayList<>();
    List<String> units = new ArrayList<>();
    BisectLog.read(
        Aside.logIn(directory),
        line -> {
          Matcher header = HEADER.matcher(line);
          if (header.matches()) {
            options.add(header.group(2));
          } else if (units.size() < options.size() && line.matches("[a-z\"].*")) {
            units.add(line.matches("\"?(builtin\\.)?module\\b.*") ? "" : Splitter.symbol(line));
          }
          return true;
        });
    Iterator<Integer> numbers = numbers(Programs.text(directory.resolve("actions"))).iterator();
    List<Step> steps = new ArrayList<>();
    Map<String, Integer> earlier = new HashMap<>();
    int number = 0;
    for (int i = 0; i < units.size(); i++) {
      // A crash or a hang loses the last actions. Then an adaptor is taken to stand before each
      // stretch of nested passes.
      boolean entersNest = !units.get(i).isEmpty() && (i == 0 || units.get(i - 1).isEmpty());
      number = numbers.hasNext() ? numbers.next() : number + (entersNest ? 2 : 1);
      String pass = options.get(i);
      steps.add(
          new Step(
              number, pass, pass, units.get(i), "" + (earlier.merge(pass, 1, Integer::sum) - 1)));
    }
    return steps;
  }

  /** Returns the place of each pass in the count. */
  private static List<Integer> numbers(String actions) {
    List<String> passes = ACTION.matcher(actions).results().map(action -> action.group(1)).toList();
    return IntStream.rangeClosed(1, passes.size())
        .filter(number -> !passes.get(number - 1).endsWith(ADAPTOR))
        .boxed()
        .toList();
  }

  @Override
  public List<String> select(Compile compile, List<Step> all, Set<Step> allowed) {
    return limit(allowed.stream().mapToInt(Step::number).max().orElse(0));
  }

  @Override
  public boolean isOwnLine(String line) {
    return line.startsWith("ExecutionContext registered");
  }

  @Override
  public StepIr show(Aside aside, Step step, List<String> with, List<String> without) {
    Path log =
        aside.log(
            Words.plus(
                with,
                "--mlir-print-ir-before=" + step.option(),
                "--mlir-print-ir-after=" + step.option(),
                "--mlir-print-ir-module-scope",
                "--mlir-print-debuginfo",
                "--mlir-print-local-scope"));
    int first = 2 * Integer.parseInt(step.stage());
    List<StringBuilder> dumps = new ArrayList<>();
    BisectLog.read(
        log,
        line -> {
          if (HEADER.matcher(line).matches()) {
            dumps.add(new StringBuilder());
          } else if (dumps.size() > first && !line.isEmpty() && !Llvm.isCrashReport(line)) {
            dumps.get(dumps.size() - 1).append(line).append('\n');
          }
          return dumps.size() <= first + 2 && !Llvm.isCrashReport(line);
        });
    return StepIr.of(
        "mlir",
        dumps.size() > first ? dumps.get(first).toString() : "",
        dumps.size() > first + 1 ? dumps.get(first + 1).toString() : "");
  }

  @Override
  public List<Recipe> recipes(Compile compile, Step step, StepIr ir) {
    String pass = Pattern.quote(step.option());
    Pattern inPipeline = Pattern.compile("(?<=[(, ])" + pass + "(\\{[^{}]*})?(?=[), ])");
    List<String> kept = compile.words().stream().filter(word -> Words.matches(word, KEPT)).toList();
    return Stream.of(
            compile.words().stream().filter(word -> Words.matches(word, "--?" + pass + "(=.*)?")),
            compile.words().stream()
                .flatMap(word -> inPipeline.matcher(word).results().map(MatchResult::group))
                .flatMap(
                    found ->
                        (step.function().isEmpty()
                                ? Stream.of("%s")
                                : Stream.of("func.func(%s)", "any(%s)", "any(any(%s))"))
                            .map(
                                nest ->
                                    "--pass-pipeline=builtin.module("
                                        + nest.replace("%s", found)
                                        + ")")),
            Stream.of("--" + step.option()))
        .flatMap(options -> options)
        .distinct()
        .map(option -> new Recipe(compile.program(), Words.plus(kept, option)))
        .toList();
  }

  @Override
  public Optional<String> crash(int status, String errors) {
    return Llvm.crashOf(status, errors);
  }

  @Override
  public String sanitizers() {
    return "Add --generate-runtime-verification before the lowering, which checks indexes and casts, and look for overflow flags that do not hold.";
  }
}

package dev.flipbook.hosts.natives.compiler;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiler that is built on LLVM. A subclass says how it hands options to LLVM. */
abstract class Llvm implements Compiler {
  static final String STAGE = "llvm";

  /** They give each step its whole function, and each instruction an identity and a location. */
  private static final List<String> FOR_READING =
      List.of("-print-loop-func-scope", "-print-inst-addrs", "-print-inst-debug-locs");

  /**
   * {@code -print-changed} passes over the code generator's passes on the IR. These two do most of
   * that work. Their inputs are printed too, so that they are not given the others' changes.
   */
  private static final List<String> CODE_GENERATOR =
      Stream.of("-print-before=", "-print-after=")
          .map(option -> option + "loop-reduce,codegenprepare")
          .toList();

  /** No function has this name, so LLVM names each step and prints none. */
  private static final List<String> NAMES_ONLY = List.of("-print-changed", "-filter-print-funcs=.");

  /** The debug counter that counts the rewrites of a pass, by the pass's class or option. */
  private static final Map<String, String> COUNTERS =
      Map.of(
          "EarlyCSEPass", "early-cse",
          "InstCombinePass", "instcombine-visit",
          "DSEPass", "dse-memoryssa",
          "DCEPass", "dce-transform",
          "NewGVNPass", "newgvn-vn",
          "DivRemPairsPass", "div-rem-pairs-transform",
          "ConstraintEliminationPass", "conds-eliminated",
          "SLPVectorizerPass", "slp-vectorized",
          "machine-cp", "machine-cp-fwd",
          "x86-isel", "dagcombine");

  /** No counter comes this far. */
  private static final long NEVER = 9_999_999_999L;

  private static final Pattern RUNNING = Pattern.compile("(?m)^\\d+\\.\\s+Running pass (.*)");

  /** The limit of Linux for one argument is 128 KB. */
  private static final int LONGEST_FILTER = 100_000;

  final Answers answers = new Answers();

  /** Returns what a compile's command line needs to give LLVM these options. */
  abstract List<String> forLlvm(Compile compile, List<String> options);

  /** Returns what LLVM's {@code -help-hidden} prints in this compile's program. */
  abstract String help(Compile compile);

  /** Returns the options that give the IR source locations, and names where it can have them. */
  abstract List<String> locations(Compile compile);

  /** Returns the options that print remarks. */
  abstract List<String> remarks(Compile compile);

  /** Returns the {@code opt} of the same release of LLVM, if it is installed. */
  abstract Optional<Opt> opt(Compile compile);

  private boolean supports(Compile compile, String option) {
    return help(compile).contains(option + " ");
  }

  private List<String> supported(Compile compile, List<String> options) {
    return options.stream().filter(option -> supports(compile, option)).toList();
  }

  @Override
  public Optional<Path> print(Aside aside, @Nullable Predicate<String> units) {
    Compile compile = aside.compile();
    List<String> options = new ArrayList<>(supported(compile, FOR_READING));
    options.addAll(
        supports(compile, "-print-changed")
            ? Words.plus(List.of("-print-changed"), CODE_GENERATOR)
            : List.of("-print-after-all"));
    if (units != null && supports(compile, "-print-changed")) {
      // LLVM's filter takes whole names, so a quick compile finds those that match.
      List<String> names = BisectLog.functions(aside.log(forLlvm(compile, NAMES_ONLY)));
      String wanted = String.join(",", names.stream().filter(units).toList());
      if (wanted.isEmpty() && !names.isEmpty()) {
        return Optional.empty();
      } else if (!wanted.isEmpty() && wanted.length() < LONGEST_FILTER) {
        options.add("-filter-print-funcs=" + wanted);
      }
    }
    return Optional.of(
        aside.log(
            Words.plus(
                Words.plus(forLlvm(compile, options), locations(compile)), remarks(compile))));
  }

  @Override
  public List<String> allOff(Compile compile) {
    return limit(compile, 0);
  }

  @Override
  public List<Step> steps(Aside aside) {
    Compile compile = aside.compile();
    List<String> names = supports(compile, "-print-changed") ? NAMES_ONLY : List.of();
    return BisectLog.steps(
        aside.log(Words.plus(limit(compile, -1), forLlvm(compile, names))), STAGE);
  }

  @Override
  public List<String> select(Compile compile, List<Step> all, Set<Step> allowed) {
    return limit(compile, last(allowed, STAGE));
  }

  /** Returns the number of the last of some steps in a stage, or 0. */
  static int last(Set<Step> steps, String stage) {
    return steps.stream()
        .filter(step -> step.stage().equals(stage))
        .mapToInt(Step::number)
        .max()
        .orElse(0);
  }

  List<String> limit(Compile compile, long steps) {
    return forLlvm(compile, List.of("-opt-bisect-limit=" + steps));
  }

  @Override
  public boolean isOwnLine(String line) {
    return line.startsWith(BisectLog.PREFIX);
  }

  @Override
  public StepIr show(Aside aside, Step step, List<String> with, List<String> without) {
    Compile compile = aside.compile();
    List<String> options =
        new ArrayList<>(
            supported(compile, List.of("-print-loop-func-scope", "-print-inst-debug-locs")));
    Optional<String> pass = optionOf(compile, step);
    // The whole module, which a reproducer needs, is too much to print at every pass.
    options.addAll(
        pass.isPresent()
            ? List.of(
                "-print-before=" + pass.get(), "-print-after=" + pass.get(), "-print-module-scope")
            : List.of("-print-before-all", "-print-after-all"));
    if (!step.function().isEmpty()) {
      options.add("-filter-print-funcs=" + step.function());
    }
    List<String> printing = Words.plus(with, forLlvm(compile, options));
    Path log = aside.log(Words.plus(printing, locations(compile)));
    if (BisectLog.steps(log, STAGE).stream()
        .noneMatch(
            each ->
                each.number() == step.number()
                    && (each.pass().equals(step.option()) || each.pass().equals(step.pass()))
                    && each.function().equals(step.function()))) {
      // Locations have changed the count.
      log = aside.log(printing);
    }
    StepIr ir = BisectLog.around(log, step.number());
    return supports(compile, "-print-inst-debug-locs")
        ? ir
        : new StepIr(
            ir.extension(),
            DebugLocations.addedTo(ir.before()),
            DebugLocations.addedTo(ir.after()),
            ir.functions());
  }

  /** Returns a pass's name in {@code -passes}, or nothing for one of the old pass manager. */
  private Optional<String> optionOf(Compile compile, Step step) {
    return step.option().matches("[a-z].*")
        ? Optional.of(step.option())
        : opt(compile).flatMap(opt -> opt.optionOfClass(step.option()));
  }

  @Override
  public Optional<Rewrites> rewrites(Aside aside, Step step, List<String> with) {
    Compile compile = aside.compile();
    String counter = COUNTERS.get(step.pass());
    if (counter == null || !supports(compile, "-print-debug-counter-queries")) {
      return Optional.empty();
    }
    List<String> counting =
        List.of("-debug-counter=" + counter + "=0-" + NEVER, "-print-debug-counter-queries");
    String query = "DebugCounter " + counter + "=";
    List<String> queries =
        BisectLog.during(
            aside.log(Words.plus(with, forLlvm(compile, counting))),
            step.number(),
            line -> line.startsWith(query));
    if (queries.isEmpty()) {
      return Optional.empty();
    }
    // The counter runs through the whole compile, so earlier steps have used its first numbers.
    long first = Long.parseLong(queries.get(0).substring(query.length()).split(" ", 2)[0]);
    return Optional.of(
        new Rewrites(
            counter,
            queries.size(),
            count -> {
              long last = first + count - 1;
              String range = last < 0 ? "" + NEVER : last == 0 ? "0" : "0-" + last;
              return forLlvm(compile, List.of("-debug-counter=" + counter + "=" + range));
            }));
  }

  @Override
  public List<Recipe> recipes(Compile compile, Step step, StepIr ir) {
    Optional<String> pass = optionOf(compile, step);
    if (pass.isEmpty() || !step.stage().equals(STAGE) || !ir.before().startsWith("; ModuleID")) {
      return List.of();
    }
    return opt(compile)
        .map(opt -> opt.recipes(pass.get(), compile.words()))
        .orElse(List.of(new Recipe("opt", List.of("-passes=" + pass.get()))));
  }

  @Override
  public Optional<String> crash(int status, String errors) {
    return crashOf(status, errors);
  }

  /** A signal from outside, such as Ctrl-C or the killer of large processes, is no crash. */
  static Optional<String> crashOf(int status, String errors) {
    boolean signalled = status > 128 && !Set.of(129, 130, 137, 141, 143, 255).contains(status);
    if (status == 0 || !(signalled || errors.lines().anyMatch(Llvm::isCrashReport))) {
      return Optional.empty();
    }
    return Optional.of(
        RUNNING
            .matcher(errors)
            .results()
            .map(found -> "in the pass " + found.group(1).replaceFirst(" on module .*", ""))
            .reduce("", (outer, inner) -> inner));
  }

  static boolean isCrashReport(String line) {
    return line.startsWith("PLEASE submit a bug report")
        || line.startsWith("Stack dump:")
        || line.startsWith("LLVM ERROR")
        || line.contains("error in backend: ");
  }
}

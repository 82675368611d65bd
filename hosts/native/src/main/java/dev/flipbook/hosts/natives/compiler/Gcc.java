package dev.flipbook.hosts.natives.compiler;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.hosts.natives.reach.Command;
import dev.flipbook.hosts.natives.reach.Programs;
import dev.flipbook.hosts.natives.reach.Scratch;
import dev.flipbook.pipeline.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** gcc and g++. A step is a pass on one function, and any of them can be disabled. */
final class Gcc implements Compiler {
  /** It must run, for the functions that are always inlined. So it has another switch. */
  private static final String EARLY_INLINER = "tree-einline";

  /**
   * GCC crashes on what the earlier pass leaves unless the later one runs, so they are one step.
   */
  private static final Map<String, String> PREPARED_BY =
      Map.of("tree-vect", "tree-ifcvt", "rtl-bbro", "rtl-bbpart");

  /** The debug counter of each pass that has one to itself. */
  private static final Map<String, String> COUNTERS =
      Map.of(
          "tree-vect",
          "vect_loop",
          "tree-slp",
          "vect_slp",
          "tree-ivopts",
          "ivopts_loop",
          "tree-ccp",
          "ccp",
          "tree-dse",
          "dse",
          "tree-esra",
          "tree_sra",
          "tree-store-merging",
          "store_merging",
          "tree-tailc",
          "tail_call",
          "rtl-cprop",
          "cprop");

  /** GCC hands all its options on in one variable, which Linux keeps under 128 KB. */
  private static final int LONGEST_NAMES = 20_000;

  private static final Pattern FUNCTION =
      Pattern.compile(";; Function .* \\((\\S+), .*cgraph_uid=(\\d+).*");
  private static final Pattern DUMP = Pattern.compile(".*\\.(\\d+)([tir])\\.([^.]+)");
  private static final Pattern CRASHED = Pattern.compile("during \\w+ pass: (\\S+)");
  private static final Pattern REPORT =
      Pattern.compile("(?s)\n?Time variable .*?\n TOTAL [^\n]*\n");

  /** The last time in a row is the wall's. A row that holds other rows is left out. */
  private static final Pattern ROW =
      Pattern.compile(
          "(?m)^ (?!phase |callgraph (?:functions exp|ipa passes)|\\||TOTAL)(?<pass>[^:\n]+):(?: +(?<seconds>\\d+[.,]\\d+) \\( *\\d+%\\))+");

  private final Answers answers = new Answers();

  @Override
  public String name() {
    return "gcc";
  }

  @Override
  public List<String> programs() {
    return List.of(
        "gcc",
        "g++",
        "c++",
        "gcc-[0-9]*",
        "g++-[0-9]*",
        "*-gcc",
        "*-g++",
        "*-c++",
        "*-gcc-[0-9]*",
        "*-g++-[0-9]*");
  }

  @Override
  public Invocation parse(Path directory, List<String> words, Supplier<Path> scratch) {
    return CDriver.parse(directory, words, List.of(), scratch);
  }

  @Override
  public Command with(Compile compile, List<String> options, Path scratch) {
    return CDriver.with(compile, options);
  }

  @Override
  public Command aside(Compile compile, List<String> options, Path scratch) {
    return CDriver.aside(compile, Words.plus(options, "-w", "-dumpdir", scratch + "/"), scratch);
  }

  /** GCC can't be told which functions to print. */
  @Override
  public Optional<Path> print(Aside aside, @Nullable Predicate<String> units) {
    return Optional.of(dump(aside, dumping("-lineno-eh-optimized-missed", "tree", "ipa", "rtl")));
  }

  /**
   * Returns a directory of dumps. They are all from one compile, and get one time to say so: a
   * reader takes the files before a long pause for those of an older compile.
   */
  private static Path dump(Aside aside, List<String> options) {
    Path directory = aside.run(unused -> options);
    long now = System.currentTimeMillis();
    dumps(directory).forEach(file -> file.toFile().setLastModified(now));
    return directory;
  }

  private static List<String> dumping(String flags, String... kinds) {
    return List.of(kinds).stream().map(kind -> "-fdump-" + kind + "-all" + flags).toList();
  }

  /**
   * GCC records {@code -ftime-report} among the options in debug information, and so in the object.
   * {@code -Q} gives the same report and is not recorded, but mixes its progress with the
   * diagnostics.
   */
  @Override
  public Timer timer(Compile compile, boolean everyStep) {
    boolean records = compile.has("-g(?!0).*|-flto.*|-frecord-gcc-switches|-fverbose-asm");
    return new Timer(
        compile.has("-Q|-v|-H|-f.*-report.*|-fopt-info.*")
            ? Timer.Mode.ASIDE
            : Timer.Mode.OWN_WITH_LOG,
        directory -> List.of(records ? "-Q" : "-ftime-report"),
        directory -> Times.ofReport(Programs.text(Aside.logIn(directory)), ROW),
        errors -> {
          String rest = REPORT.matcher(errors).replaceAll("");
          return !records
              ? Optional.of(rest)
              : Pattern.compile("(?m):\\d+:|^\\S+: ").matcher(rest).find()
                  ? Optional.empty()
                  : Optional.of("");
        });
  }

  @Override
  public boolean allowsSubsets() {
    return true;
  }

  private List<String> passes(Compile compile) {
    return GccPasses.optional(
        answers.to(compile.program(), "-O2", "-fdump-passes", "-S", "-o", "-", "-xc", "-").err());
  }

  @Override
  public List<String> allOff(Compile compile) {
    return passes(compile).stream().flatMap(pass -> off(pass, "").stream()).toList();
  }

  private static List<String> off(String pass, String functions) {
    return pass.equals(EARLY_INLINER)
        ? List.of("-fno-early-inlining")
        : Stream.concat(Stream.ofNullable(PREPARED_BY.get(pass)), Stream.of(pass))
            .map(each -> "-fdisable-" + each + functions)
            .toList();
  }

  /** The stage of a step on one function is that function's number in the call graph. */
  @Override
  public List<Step> steps(Aside aside) {
    // The first dump has the functions that get inlined, and the last has the clones.
    Path directory = aside.run(unused -> List.of("-fdump-tree-ssa", "-fdump-tree-optimized"));
    Map<Integer, String> functions = new TreeMap<>();
    for (Path file : dumps(directory)) {
      BisectLog.read(
          file,
          line -> {
            Matcher header = FUNCTION.matcher(line);
            if (header.matches() && !functions.containsValue(header.group(1))) {
              // The partitions of LTO each count from the start.
              int number = Integer.parseInt(header.group(2));
              functions.put(
                  functions.containsKey(number) ? -functions.size() : number, header.group(1));
            }
            return true;
          });
    }
    List<Step> steps = new ArrayList<>();
    int number = 0;
    for (String pass : passes(aside.compile())) {
      String name = pass.substring(pass.indexOf('-') + 1);
      number++;
      if (pass.startsWith("ipa-") || pass.equals(EARLY_INLINER) || functions.isEmpty()) {
        steps.add(new Step(number, name, pass, "", ""));
        continue;
      }
      for (Map.Entry<Integer, String> function : functions.entrySet()) {
        steps.add(new Step(number, name, pass, function.getValue(), function.getKey().toString()));
      }
    }
    return steps;
  }

  private static List<Path> dumps(Path directory) {
    return Scratch.list(directory).stream()
        .filter(file -> DUMP.matcher(file.toString()).matches())
        .toList();
  }

  @Override
  public List<String> select(Compile compile, List<Step> all, Set<Step> allowed) {
    List<String> options = new ArrayList<>();
    all.stream()
        .collect(groupingBy(Step::option, LinkedHashMap::new, toList()))
        .forEach(
            (pass, steps) -> {
              List<Step> refused = steps.stream().filter(step -> !allowed.contains(step)).toList();
              String names = refused.stream().map(Step::function).collect(joining(",", "=", ""));
              if (refused.size() == steps.size()) {
                options.addAll(off(pass, ""));
              } else if (names.length() > LONGEST_NAMES && !compile.isLink()) {
                options.addAll(
                    off(pass, refused.stream().map(Step::stage).collect(joining(",", "=", ""))));
              } else if (!refused.isEmpty()) {
                options.addAll(off(pass, names));
              }
            });
    return options;
  }

  @Override
  public boolean isOwnLine(String line) {
    return line.contains("disable pass ") || line.startsWith("***dbgcnt: ");
  }

  @Override
  public StepIr show(Aside aside, Step step, List<String> with, List<String> without) {
    if (step.function().isEmpty()) {
      // Such a pass only decides, and the functions change later. So the ends are compared.
      return compare(lastTexts(aside, without), lastTexts(aside, with));
    }
    boolean rtl = step.option().startsWith("rtl-");
    Path directory =
        dump(aside, Words.plus(with, rtl ? dumping("", "rtl") : dumping("-lineno", "tree")));
    String function = step.function().replaceFirst("^\\*", "");
    try (Run run = Run.open(directory)) {
      List<RunStep> steps =
          run.steps().stream().filter(each -> each.unit().equals(function)).toList();
      String dump = step.pass().replace("rtl ", "");
      Optional<RunStep> own = steps.stream().filter(each -> each.name().equals(dump)).findFirst();
      if (own.isEmpty()) {
        return compare(
            Map.of(function, lastTexts(aside, without).getOrDefault(function, "")),
            Map.of(function, lastTexts(aside, with).getOrDefault(function, "")));
      }
      return new StepIr(
          rtl ? "rtl" : "gimple",
          run.textBefore(own.get()).orElse(""),
          run.textAfter(own.get()).orElse(""),
          List.of(function));
    } catch (InputException noDump) {
      return StepIr.of("gimple", "", "");
    }
  }

  private static Map<String, String> lastTexts(Aside aside, List<String> options) {
    Map<String, String> texts = new TreeMap<>();
    try (Run run =
        Run.open(aside.run(unused -> Words.plus(options, "-fdump-tree-optimized-lineno")))) {
      run.steps().forEach(step -> texts.put(step.unit(), run.textAfter(step).orElse("")));
    } catch (InputException noDump) {
      // The compile crashed or hung.
    }
    return texts;
  }

  private static StepIr compare(Map<String, String> before, Map<String, String> after) {
    Map<String, String> both = new TreeMap<>(before);
    both.putAll(after);
    List<String> changed =
        both.keySet().stream()
            .filter(
                name ->
                    !new StepIr(
                            "gimple",
                            before.getOrDefault(name, ""),
                            after.getOrDefault(name, ""),
                            List.of())
                        .isOnlyRenamed())
            .toList();
    return new StepIr(
        "gimple",
        changed.stream().map(name -> before.getOrDefault(name, "")).collect(joining()),
        changed.stream().map(name -> after.getOrDefault(name, "")).collect(joining()),
        after.isEmpty() ? List.of() : changed);
  }

  /** A counter runs through the whole compile, so its numbers are given as GCC has them. */
  @Override
  public Optional<Rewrites> rewrites(Aside aside, Step step, List<String> with) {
    String counter = COUNTERS.get(GccPasses.withoutNumber(step.option()));
    if (counter == null || aside.compile().isLink()) {
      return Optional.empty();
    }
    int count = counted(aside, counter, with);
    // If it counts without the pass too, other steps are among the numbers.
    if (count == 0
        || counted(aside, counter, Words.plus(with, off(step.option(), "=" + step.function())))
            > 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Rewrites(counter, count, allowed -> List.of("-fdbg-cnt=" + counter + ":" + allowed)));
  }

  private static int counted(Aside aside, String counter, List<String> options) {
    Matcher row =
        Pattern.compile("(?m)^ +" + counter + " +(\\d+) ")
            .matcher(Programs.text(aside.log(Words.plus(options, "-fdbg-cnt-list"))));
    return row.find() ? Integer.parseInt(row.group(1)) : 0;
  }

  @Override
  public Optional<String> crash(int status, String errors) {
    Matcher pass = CRASHED.matcher(errors);
    return status != 0 && errors.contains("internal compiler error")
        ? Optional.of(pass.find() ? "in the pass " + pass.group(1) : "")
        : Optional.empty();
  }

  @Override
  public String sanitizers() {
    return "Build with -fsanitize=undefined,address. If that finds nothing, try -fno-strict-aliasing for pointer casts, and valgrind for values that were never set.";
  }
}

package dev.flipbook.hosts.natives.compiler;

import dev.flipbook.hosts.natives.reach.Command;
import dev.flipbook.hosts.natives.reach.Programs;
import dev.flipbook.hosts.natives.reach.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** rustc: the passes on MIR where the toolchain has a switch for them, and then LLVM's. */
final class Rustc extends Llvm {
  private static final String MIR = "mir";
  private static final String MIR_LIMIT = "-Zmir-opt-bisect-limit=";
  private static final String TRACE = "-Zllvm-time-trace";

  /** A line of the dependency file. rustc escapes only backslashes and line ends in it. */
  private static final Pattern READ_VARIABLE =
      Pattern.compile("(?md)^# env-dep:([^=\\n]+)=((?:[^\\\\\\n]|\\\\[nr\\\\])*+)$");

  private static final Pattern QUERY = Pattern.compile("#0 \\[(\\w+)]");

  @Override
  public String name() {
    return "rustc";
  }

  @Override
  public List<String> programs() {
    return List.of("rustc", "rustc-[0-9]*");
  }

  @Override
  public Invocation parse(Path directory, List<String> call, Supplier<Path> scratch) {
    List<String> words = Words.expanded(call, directory, text -> text.lines().toList());
    Optional<String> source =
        words.stream().filter(word -> word.endsWith(".rs") && !word.startsWith("-")).findFirst();
    boolean makesCode =
        Words.value(words, "--emit").orElse("link").matches(".*(link|obj|asm|llvm-).*");
    if (source.isEmpty()
        || !makesCode
        || Words.any(words, "--print(=.*)?|-vV|-V|--version|--help")) {
      return Invocation.NONE;
    }
    String stem = Words.value(words, "--crate-name").orElse(Words.stem(source.get()));
    String crate = stem.replace('-', '_');
    String extra = codegen(words, "extra-filename").orElse("");
    Path out = directory.resolve(Words.value(words, "--out-dir").orElse(""));
    List<Path> outputs =
        Words.value(words, "-o")
            .map(file -> List.of(directory.resolve(file)))
            .orElse(
                Stream.concat(
                        Stream.of("", ".o", ".s", ".ll", ".bc").map((stem + extra)::concat),
                        Stream.of(".rlib", ".rmeta", ".a", ".so", ".dylib")
                            .map(("lib" + crate + extra)::concat))
                    .map(out::resolve)
                    .toList());
    return new Invocation(
        List.of(new Compile(Compile.Kind.SOURCE, directory, source.get(), crate, words, null)),
        List.of(),
        outputs);
  }

  /** Returns the last value of an option of {@code -C}. */
  private static Optional<String> codegen(List<String> words, String name) {
    return words.stream()
        .map(word -> word.replaceFirst("^(-C|--codegen=)", ""))
        .filter(word -> word.startsWith(name + "="))
        .map(word -> word.substring(name.length() + 1))
        .reduce((first, second) -> second);
  }

  /**
   * rustc optimizes its codegen units on as many threads as its job server allows, and they share
   * LLVM's count and its standard error. A job server with no job to give leaves it one thread.
   * Unlike {@code -Ccodegen-units=1}, that does not change the code.
   */
  @Override
  public Command with(Compile compile, List<String> options, Path scratch) {
    if (options.isEmpty()) {
      return Command.of(compile.words());
    }
    List<String> words = Words.plus(compile.words(), options);
    Map<String, String> variables = new HashMap<>();
    if (!codegen(words, "codegen-units").equals(Optional.of("1"))) {
      String pipe = Programs.pipe(scratch.resolve("no-jobs")).toString();
      // The variable is split at spaces, so a shell must open such a path.
      boolean spaced = pipe.contains(" ");
      variables.put("CARGO_MAKEFLAGS", "--jobserver-auth=" + (spaced ? "8,8" : "fifo:" + pipe));
      if (spaced) {
        words.addAll(0, List.of("sh", "-c", "exec \"$@\" 8<>\"$0\"", pipe));
      }
    }
    if (codegen(words, "incremental").isPresent()) {
      // The build's own cache would skip passes, and keep what they made under these options.
      words.add("-Cincremental=" + scratch.resolve("incremental"));
    }
    return new Command(variables, words);
  }

  /** cargo asks for messages in JSON, and sets the variables that {@code env!} reads. */
  @Override
  public Command byHand(Compile compile, List<String> options, Path scratch) {
    Command command = with(compile, options, scratch);
    List<String> words = Words.without(command.words(), "--error-format", "--json");
    List<String> variables = variablesFromBuild(compile);
    if (!variables.isEmpty()) {
      words.addAll(0, Words.plus(List.of("env"), variables));
    }
    return new Command(command.variables(), words);
  }

  /** Returns the variables that the crate has read, but for those that the user's shell has. */
  private static List<String> variablesFromBuild(Compile compile) {
    Path list =
        compile
            .directory()
            .resolve(Words.value(compile.words(), "--out-dir").orElse(""))
            .resolve(
                compile.crate() + codegen(compile.words(), "extra-filename").orElse("") + ".d");
    List<String> variables = new ArrayList<>();
    for (Matcher read = READ_VARIABLE.matcher(Programs.text(list)); read.find(); ) {
      String value = read.group(2).translateEscapes();
      if (!value.equals(System.getenv(read.group(1)))) {
        variables.add(read.group(1) + "=" + value);
      }
    }
    return variables;
  }

  @Override
  public Command aside(Compile compile, List<String> options, Path scratch) {
    Command command = with(compile, options, scratch);
    List<String> words =
        Words.without(command.words(), "-o", "--out-dir", "--error-format", "--json", "--color");
    for (int i = 1; i < words.size(); i++) {
      if (words.get(i - 1).equals("--emit") || words.get(i).startsWith("--emit=")) {
        words.set(i, words.get(i).replaceAll("(?<!^--emit)=[^,]*", ""));
      }
    }
    Map<String, String> variables = new HashMap<>(command.variables());
    variables.put("RUSTC_ICE", "0");
    if (options.contains(TRACE)) {
      variables.put("RUSTC_BOOTSTRAP", "1");
    }
    return new Command(variables, Words.plus(words, "--out-dir", scratch.toString()));
  }

  @Override
  List<String> forLlvm(Compile compile, List<String> options) {
    return options.stream().map("-Cllvm-args="::concat).toList();
  }

  @Override
  String help(Compile compile) {
    return answers.to(compile.program(), "-Cllvm-args=-help-hidden").out();
  }

  @Override
  List<String> locations(Compile compile) {
    boolean has =
        compile.has("-g") || !codegen(compile.words(), "debuginfo").orElse("0").matches("0|none");
    return has ? List.of() : List.of("-Cdebuginfo=line-tables-only");
  }

  @Override
  List<String> remarks(Compile compile) {
    return List.of("-Cremark=inline loop-vectorize loop-unroll slp-vectorizer licm gvn");
  }

  @Override
  Optional<Opt> opt(Compile compile) {
    return Opt.find(compile.program(), answers.to(compile.program(), "-vV").out(), answers);
  }

  @Override
  public Timer timer(Compile compile, boolean everyStep) {
    return new Timer(
        Timer.Mode.ASIDE,
        directory -> List.of(TRACE),
        directory ->
            Times.ofTrace(
                Scratch.list(directory).stream()
                    .filter(file -> file.toString().endsWith(".llvm_timings.json"))
                    .findFirst()
                    .orElse(directory.resolve("none"))));
  }

  private boolean limitsMir(Compile compile) {
    return answers.to(compile.program(), MIR_LIMIT + 0, "--print=sysroot").status() == 0;
  }

  @Override
  public List<String> allOff(Compile compile) {
    return Words.plus(
        super.allOff(compile), limitsMir(compile) ? List.of(MIR_LIMIT + 0) : List.of());
  }

  @Override
  public String whatStaysOn(Compile compile) {
    return limitsMir(compile)
        ? ""
        : "This rustc can't turn off its passes on MIR. To search them too, use a nightly one, or set RUSTC_BOOTSTRAP=1.";
  }

  @Override
  public List<Step> steps(Aside aside) {
    List<Step> steps = new ArrayList<>();
    if (limitsMir(aside.compile())) {
      steps.addAll(BisectLog.steps(aside.log(List.of(MIR_LIMIT + Integer.MAX_VALUE)), MIR));
    }
    steps.addAll(super.steps(aside));
    return steps;
  }

  @Override
  public List<String> select(Compile compile, List<Step> all, Set<Step> allowed) {
    List<String> llvm = super.select(compile, all, allowed);
    boolean inMir =
        !all.isEmpty()
            && all.get(0).stage().equals(MIR)
            && allowed.stream().allMatch(step -> step.stage().equals(MIR));
    return inMir ? Words.plus(llvm, MIR_LIMIT + last(allowed, MIR)) : llvm;
  }

  @Override
  public StepIr show(Aside aside, Step step, List<String> with, List<String> without) {
    if (!step.stage().equals(MIR)) {
      return super.show(aside, step, with, without);
    }
    Path directory =
        aside.run(
            to ->
                Words.plus(
                    with,
                    "-Zdump-mir=" + step.pass(),
                    "-Zmir-include-spans=on",
                    "-Zdump-mir-dir=" + to));
    // The function s[7695]::{impl#0}::f has files such as s.{impl#0}-f.3-2-016.GVN.after.mir.
    String function = step.function().replaceFirst("\\[\\w+]::", ".").replace("::", "-");
    String name = Pattern.quote(function) + "\\.[\\d-]+\\." + Pattern.quote(step.pass());
    List<String> texts = new ArrayList<>();
    for (String side : List.of("before", "after")) {
      texts.add(
          Scratch.list(directory).stream()
              .filter(
                  file ->
                      String.valueOf(file.getFileName()).matches(name + "\\." + side + "\\.mir"))
              .map(file -> Programs.text(file).replaceFirst("^// MIR for .*\\n+", ""))
              .reduce("", (earlier, later) -> later));
    }
    return new StepIr(MIR, texts.get(0), texts.get(1), List.of(step.function()));
  }

  @Override
  public Optional<String> crash(int status, String errors) {
    return errors.contains("the compiler unexpectedly panicked")
            || errors.contains("internal compiler error")
        ? Optional.of(
            QUERY
                .matcher(errors)
                .results()
                .map(found -> "in the query " + found.group(1))
                .findFirst()
                .orElse(""))
        : super.crash(status, errors);
  }

  @Override
  public String sanitizers() {
    return "If it has unsafe code, run it under Miri: cargo +nightly miri run. For calls of C, build with -Zsanitizer=address.";
  }
}

package dev.flipbook.hosts.natives.compiler;

import dev.flipbook.hosts.natives.reach.Command;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** clang and clang++, and the LLVM inside the linker when they link with LTO. */
final class Clang extends Llvm {
  /** With these, the command line is part of the output, or the user has a trace of their own. */
  private static final String SEES_OPTIONS =
      "-[fg]record-(command-line|gcc-switches)|-fembed-bitcode.*|-ftime-trace.*|-v|-MJ.*";

  /** In microseconds. A pass's sum holds its shorter steps too. */
  private static final int SHORTEST_EVENT = 200;

  @Override
  public String name() {
    return "clang";
  }

  @Override
  public List<String> programs() {
    return List.of("clang", "clang++", "clang-[0-9]*", "clang++-[0-9]*", "*-clang", "*-clang++");
  }

  @Override
  public Invocation parse(Path directory, List<String> words, Supplier<Path> scratch) {
    return CDriver.parse(directory, words, List.of("-Qunused-arguments"), scratch);
  }

  @Override
  public Command with(Compile compile, List<String> options, Path scratch) {
    return CDriver.with(compile, options);
  }

  @Override
  public Command aside(Compile compile, List<String> options, Path scratch) {
    List<String> plain =
        List.of("-fno-crash-diagnostics", "-fno-color-diagnostics", "-fno-caret-diagnostics", "-w");
    return CDriver.aside(compile, Words.plus(options, plain), scratch);
  }

  @Override
  List<String> forLlvm(Compile compile, List<String> options) {
    List<String> words = new ArrayList<>();
    for (String option : options) {
      words.addAll(
          !compile.isLink()
              ? List.of("-mllvm", option)
              : option.contains(",")
                  ? List.of("-Xlinker", "-plugin-opt=" + option)
                  : List.of("-Wl,-plugin-opt=" + option));
    }
    return words;
  }

  /** On one thread, ThinLTO prints one module at a time, and counts the same way each time. */
  private static List<String> onOneThread(Compile compile) {
    return compile.isLink() ? List.of("-Wl,-plugin-opt=jobs=1") : List.of();
  }

  @Override
  List<String> limit(Compile compile, long steps) {
    return Words.plus(super.limit(compile, steps), onOneThread(compile));
  }

  @Override
  String help(Compile compile) {
    return answers
        .to(compile.program(), "-mllvm", "-help-hidden", "-fsyntax-only", "-xc", "-")
        .out();
  }

  /** Asking for remarks, even of no pass, turns locations on without debug information. */
  @Override
  List<String> locations(Compile compile) {
    return compile.isLink()
        ? onOneThread(compile)
        : List.of("-Rpass=^$", "-fno-discard-value-names");
  }

  @Override
  List<String> remarks(Compile compile) {
    return compile.isLink()
        ? forLlvm(compile, List.of("-pass-remarks=.*", "-pass-remarks-missed=.*"))
        : List.of("-Rpass=.*", "-Rpass-missed=.*", "-Rpass-analysis=loop-vectorize");
  }

  @Override
  Optional<Opt> opt(Compile compile) {
    return Opt.find(compile.program(), answers.to(compile.program(), "--version").out(), answers);
  }

  @Override
  public Timer timer(Compile compile, boolean everyStep) {
    int shortest = everyStep ? 0 : SHORTEST_EVENT;
    if (compile.isLink()) {
      // Only lld has a trace, and it writes that beside its output.
      boolean lld = compile.has("(-fuse-ld|--ld-path)=.*lld[^/]*");
      List<String> options = List.of("-Wl,--time-trace,--time-trace-granularity=" + shortest);
      return new Timer(
          lld ? Timer.Mode.ASIDE : Timer.Mode.OWN,
          directory -> lld ? options : List.of(),
          directory -> Times.ofTrace(directory.resolve("out.time-trace")));
    }
    String granularity = "-ftime-trace-granularity=" + shortest;
    if (answers.to(compile.program(), "--help").out().contains("-ftime-trace=")) {
      return new Timer(
          compile.has(SEES_OPTIONS) ? Timer.Mode.ASIDE : Timer.Mode.OWN,
          directory -> List.of("-ftime-trace=" + directory.resolve("out.json"), granularity),
          directory -> Times.ofTrace(directory.resolve("out.json")));
    }
    // Before release 16 the trace can only go beside the object.
    Compile.ObjectFile object = compile.object();
    return new Timer(
        Timer.Mode.ASIDE,
        directory -> List.of("-ftime-trace", granularity),
        directory ->
            Times.ofTrace(
                object != null && object.isTemporary()
                    ? Path.of(Words.withoutExtension(object.file().toString()) + ".json")
                    : directory.resolve("out.json")));
  }

  @Override
  public String sanitizers() {
    return "Build with -fsanitize=undefined,address, then with -fsanitize=memory for values that were never set, and -fsanitize=type or -fno-strict-aliasing for pointer casts.";
  }
}

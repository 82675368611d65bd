package dev.flipbook.hosts.natives.compiler;

import dev.flipbook.hosts.natives.reach.Command;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** {@code opt} and {@code llc}. */
final class LlvmTools extends Llvm {
  @Override
  public String name() {
    return "llvm";
  }

  @Override
  public List<String> programs() {
    return List.of("opt", "llc", "opt-[0-9]*", "llc-[0-9]*");
  }

  @Override
  public Invocation parse(Path directory, List<String> words, Supplier<Path> scratch) {
    boolean isLlc = Words.matches(words.get(0), "(.*/)?llc[^/]*");
    return ToolLine.parse(directory, words, isLlc ? List.of(".s", ".o") : List.of());
  }

  @Override
  public Command with(Compile compile, List<String> options, Path scratch) {
    return Command.of(Words.plus(compile.words(), options));
  }

  @Override
  public Command aside(Compile compile, List<String> options, Path scratch) {
    return ToolLine.aside(compile, options, scratch);
  }

  @Override
  List<String> forLlvm(Compile compile, List<String> options) {
    return options;
  }

  @Override
  String help(Compile compile) {
    return answers.to(compile.program(), "-help-hidden").out();
  }

  @Override
  List<String> locations(Compile compile) {
    return List.of();
  }

  @Override
  List<String> remarks(Compile compile) {
    return compile.has("--?pass-remarks.*")
        ? List.of()
        : List.of(
            "-pass-remarks=.*", "-pass-remarks-missed=.*", "-pass-remarks-analysis=loop-vectorize");
  }

  @Override
  Optional<Opt> opt(Compile compile) {
    return Opt.find(compile.program(), answers.to(compile.program(), "--version").out(), answers);
  }

  @Override
  public Timer timer(Compile compile, boolean everyStep) {
    return new Timer(
        compile.has("--?time-trace.*") ? Timer.Mode.ASIDE : Timer.Mode.OWN,
        directory ->
            List.of(
                "-time-trace",
                "-time-trace-granularity=" + (everyStep ? 0 : 200),
                "-time-trace-file=" + directory.resolve("trace")),
        directory -> Times.ofTrace(directory.resolve("trace")));
  }

  @Override
  public String sanitizers() {
    return "Look for poison in the input: opt -passes=lint finds some, and Alive2's alive-tv says whether the step is sound. For IR from C, build the source with -fsanitize=undefined.";
  }
}

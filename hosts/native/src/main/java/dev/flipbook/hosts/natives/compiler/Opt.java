package dev.flipbook.hosts.natives.compiler;

import dev.flipbook.hosts.natives.reach.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One release's {@code opt}, which says what passes are called and with what settings they run. */
record Opt(String program, Answers answers) {
  private static final Pattern VERSION = Pattern.compile("(?:LLVM|clang) version:? (\\d+)");

  /** Where dropping the dashes from a pass's option does not give its class. */
  private static final Map<String, String> OPTIONS =
      Map.of(
          "InlinerPass", "inline",
          "IndVarSimplifyPass", "indvars",
          "CorrelatedValuePropagationPass", "correlated-propagation",
          "PromotePass", "mem2reg",
          "LoopFullUnrollPass", "loop-unroll-full",
          "LoopIdiomRecognizePass", "loop-idiom",
          "PostOrderFunctionAttrsPass", "function-attrs",
          "ArgumentPromotionPass", "argpromotion",
          "DeadArgumentEliminationPass", "deadargelim");

  /** The options of a user's own {@code opt} that bear on what a pass does. */
  private static final String KEPT = "--?(load|load-pass-plugin|mtriple|mcpu|mattr|aa-pipeline)=.*";

  /**
   * Looks beside a compiler, and then on the {@code PATH}.
   *
   * @param version what the compiler prints of its version
   */
  static Optional<Opt> find(String compiler, String version, Answers answers) {
    Optional<String> major = majorOf(version);
    return Stream.of(
            Optional.of(Programs.real(Path.of(compiler)).resolveSibling("opt")),
            major.flatMap(number -> Programs.find("opt-" + number)),
            Programs.find("opt"))
        .flatMap(Optional::stream)
        .filter(Programs::isProgram)
        .map(Path::toString)
        .filter(opt -> majorOf(answers.to(opt, "--version").out()).equals(major))
        .findFirst()
        .map(opt -> new Opt(opt, answers));
  }

  private static Optional<String> majorOf(String version) {
    return VERSION.matcher(version).results().map(found -> found.group(1)).findFirst();
  }

  /** Older releases announce a step by its class, such as {@code EarlyCSEPass}. */
  Optional<String> optionOfClass(String name) {
    if (!name.matches("[A-Z]\\w*")) {
      return Optional.empty();
    }
    String plain = name.replaceFirst("Pass$", "").toLowerCase(Locale.ROOT);
    return answers
        .to(program, "--print-passes")
        .out()
        .lines()
        .map(line -> line.strip().split("<", 2)[0])
        .filter(option -> option.replace("-", "").equals(plain) || option.equals(OPTIONS.get(name)))
        .findFirst();
  }

  /** Returns a pass with each of the settings that it has in the user's and the usual pipelines. */
  List<Recipe> recipes(String pass, List<String> command) {
    Pattern withSettings = Pattern.compile("(?<![\\w-])" + Pattern.quote(pass) + "<[^<>]*>");
    List<String> kept = command.stream().filter(word -> Words.matches(word, KEPT)).toList();
    Stream<String> usual =
        Stream.of("default<O2>", "default<O3>", "default<Os>", "lto<O2>")
            .map(
                pipeline ->
                    answers
                        .to(
                            program,
                            "-passes=" + pipeline,
                            "-print-pipeline-passes",
                            "-disable-output")
                        .out());
    return Stream.concat(
            Stream.of(pass),
            Stream.concat(command.stream(), usual)
                .flatMap(text -> withSettings.matcher(text).results().map(MatchResult::group)))
        .distinct()
        .map(variant -> new Recipe(program, Words.plus(kept, "-passes=" + variant)))
        .toList();
  }
}

package dev.flipbook.hosts.natives.compiler;

import dev.flipbook.hosts.natives.reach.Command;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The command line that GCC and clang share. A call may compile several sources and link them, and
 * is then cut into a compile for each source, and the link.
 */
final class CDriver {
  private static final Set<String> TAKE_A_VALUE =
      Set.of(
          ("-x -I -L -l -D -U -A -B -F -T -u -z -e -include -imacros -isystem -iquote -idirafter"
                  + " -isysroot -iprefix -iwithprefix -iwithprefixbefore -imultilib -iframework"
                  + " -include-pch -ivfsoverlay -cxx-isystem -MF -MT -MQ -MJ -Xlinker -Xassembler"
                  + " -Xpreprocessor -Xclang -Xanalyzer -mllvm -target -arch -framework -rpath --param"
                  + " --sysroot -dumpdir -dumpbase -dumpbase-ext -aux-info -wrapper --config"
                  + " -install_name -resource-dir -serialize-diagnostics --serialize-diagnostics")
              .split(" ", -1));

  private static final String RUNS_NO_PASS =
      "-E|-M|-MM|-fsyntax-only|-###|--version|-{1,2}help.*|-dump(version|fullversion|machine|specs)"
          + "|-{1,2}print-.*-(name|dirs?|path|lib|triple)(=.*)?|-cc1.*|--analyze|--precompile";

  private static final String SOURCE = ".*\\.(c|i|ii|cc|cp|cxx|cpp|CPP|c\\+\\+|C|m|mm|M|ll)";
  private static final String LANGUAGE = "(objective-)?c(\\+\\+)?(-cpp-output)?|cpp-output|ir";

  /** What CMake, Meson and Autoconf compile to learn about the compiler. */
  private static final String PROBE =
      ".*(/CMakeFiles/(CMakeTmp|CMakeScratch|[\\d.]+[^/]*/CompilerId\\w+)/.*|/meson-private/.*|/conftest\\.\\w+)";

  private static final String OTHER_FILES =
      "--coverage|-f(profile|test-coverage|modules|module-|stack-usage|callgraph|save-opt|time-|dump-|plugin|pass-plugin|opt-info).*"
          + "|-gsplit-dwarf.*|-{1,2}save-(temps|stats).*|-MJ.*|-Wp,.*|-include-pch|-{1,2}serialize-diagnostics";

  private final Path directory;

  /** The command without its {@code -o}. */
  private final List<String> words = new ArrayList<>();

  /** The language that {@code -x} gave each source, by its place in the words. */
  private final Map<Integer, String> sources = new TreeMap<>();

  private final List<Integer> otherInputs = new ArrayList<>();
  private @Nullable String output;

  private CDriver(Path directory, List<String> given) {
    this.directory = directory;
    String language = "none";
    words.add(given.get(0));
    for (int i = 1; i < given.size(); i++) {
      String word = given.get(i);
      boolean hasNext = i + 1 < given.size();
      if ((word.equals("-o") || word.equals("--output")) && hasNext) {
        output = given.get(++i);
      } else if (word.startsWith("--output=") || Words.matches(word, "-o(?!bj|penmp).+")) {
        output = word.substring(word.startsWith("--") ? "--output=".length() : 2);
      } else if (TAKE_A_VALUE.contains(word) && hasNext) {
        words.add(word);
        words.add(given.get(++i));
        language = word.equals("-x") ? given.get(i) : language;
      } else {
        if (word.startsWith("-x")) {
          language = word.substring(2);
        } else if (!word.startsWith("-") || word.equals(Compile.STANDARD_INPUT)) {
          if (language.equals("none")
              ? Words.matches(word, SOURCE)
              : Words.matches(language, LANGUAGE)) {
            sources.put(words.size(), language);
          } else {
            otherInputs.add(words.size());
          }
        }
        words.add(word);
      }
    }
  }

  /**
   * Reads a call.
   *
   * @param quiet the options with which the driver overlooks those that a part does not use
   * @param scratch makes a directory, for an object that the build would never have seen
   */
  static Invocation parse(
      Path directory, List<String> call, List<String> quiet, Supplier<Path> scratch) {
    CDriver line = new CDriver(directory, Words.expanded(call, directory, Words::split));
    boolean probes =
        line.sources.keySet().stream()
                .map(line.words::get)
                .anyMatch(source -> source.equals("/dev/null") || isProbe(directory, source))
            || (line.output != null && isProbe(directory, line.output));
    if (probes
        || Words.any(line.words, RUNS_NO_PASS)
        || (line.sources.isEmpty() && line.otherInputs.isEmpty())) {
      return Invocation.NONE;
    }
    return Words.any(line.words, "-c|-S") ? line.compiles(quiet) : line.link(quiet, scratch);
  }

  private static boolean isProbe(Path directory, String file) {
    return Words.matches(directory.resolve(file).toString(), PROBE);
  }

  /**
   * Returns a compile with options added. A cache of ThinLTO would skip the passes, or keep what
   * they made under these options.
   */
  static Command with(Compile compile, List<String> options) {
    List<String> words = new ArrayList<>(compile.words());
    if (!options.isEmpty()) {
      words.replaceAll(
          word -> word.startsWith("-Wl,") ? word.replaceAll(",[^,]*cache-dir=[^,]*", "") : word);
      words.removeIf(word -> word.equals("-Wl") || word.startsWith("-flto-incremental"));
    }
    return Command.of(Words.plus(words, options));
  }

  /** Like {@link #with}, but its result goes to another directory, unless a link waits for it. */
  static Command aside(Compile compile, List<String> options, Path directory) {
    Compile.ObjectFile object = compile.object();
    List<String> words = with(compile, options).words();
    return Command.of(
        object != null && object.isTemporary()
            ? words
            : Words.plus(Words.without(words, "-o"), "-o", directory.resolve("out").toString()));
  }

  private Invocation compiles(List<String> quiet) {
    int inputs = sources.size() + otherInputs.size();
    if (sources.isEmpty() || (inputs > 1 && output != null)) {
      return Invocation.NONE;
    }
    boolean text = words.contains("-S");
    String extension = words.contains("-emit-llvm") ? text ? ".ll" : ".bc" : text ? ".s" : ".o";
    List<Compile> compiles = new ArrayList<>();
    List<Path> outputs = new ArrayList<>();
    for (int place : sources.keySet()) {
      String file = output != null ? output : Words.stem(words.get(place)) + extension;
      List<String> own = inputs == 1 ? words : Words.plus(only(place), quiet);
      compiles.add(compile(place, own, file, /* isTemporary= */ false));
      outputs.add(directory.resolve(file));
    }
    List<String> rest = new ArrayList<>();
    for (int i = 0; i < words.size() && !otherInputs.isEmpty(); i++) {
      if (!sources.containsKey(i)) {
        rest.add(words.get(i));
      }
    }
    return new Invocation(compiles, rest, outputs);
  }

  private Invocation link(List<String> quiet, Supplier<Path> scratch) {
    List<Compile> compiles = new ArrayList<>();
    List<String> link = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String language = sources.get(i);
      if (language == null) {
        link.add(words.get(i));
        continue;
      }
      String name =
          words.get(i).equals(Compile.STANDARD_INPUT) ? "stdin" : Words.stem(words.get(i));
      String object = scratch.get().resolve(name + ".o").toString();
      compiles.add(
          compile(
              i, Words.plus(Words.plus(only(i), quiet), "-c"), object, /* isTemporary= */ true));
      link.addAll(
          language.equals("none")
              ? List.of(object)
              : List.of("-x", "none", object, "-x", language));
    }
    String file = output != null ? output : "a.out";
    link.addAll(sources.isEmpty() ? List.of() : quiet);
    link.addAll(List.of("-o", file));
    boolean lto =
        words.stream()
            .filter(word -> Words.matches(word, "-flto(=.*)?|-fno-lto"))
            .reduce((first, second) -> second)
            .filter(word -> !word.equals("-fno-lto"))
            .isPresent();
    if (lto) {
      compiles.add(new Compile(Compile.Kind.LINK, directory, file, "", link, null));
    }
    return new Invocation(compiles, lto ? List.of() : link, List.of(directory.resolve(file)));
  }

  /** Returns the command with one of its inputs. */
  private List<String> only(int source) {
    List<String> own = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      if (i == source || !(sources.containsKey(i) || otherInputs.contains(i))) {
        own.add(words.get(i));
      }
    }
    return own;
  }

  private Compile compile(int source, List<String> own, String file, boolean isTemporary) {
    Path dependencies = null;
    if (Words.any(words, "-MD|-MMD")) {
      String joined =
          words.stream()
              .filter(word -> Words.matches(word, "-MF.+"))
              .map(word -> word.substring("-MF".length()))
              .findFirst()
              .orElse(Words.withoutExtension(file) + ".d");
      dependencies = directory.resolve(Words.value(words, "-MF").orElse(joined));
    }
    boolean isAlone =
        !Words.any(words, OTHER_FILES)
            && !file.equals("-")
            && !words.get(source).equals(Compile.STANDARD_INPUT);
    return new Compile(
        Compile.Kind.SOURCE,
        directory,
        words.get(source),
        "",
        Words.plus(own, "-o", file),
        new Compile.ObjectFile(directory.resolve(file), isTemporary, dependencies, isAlone));
  }
}

package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds this checkout to the manual of the last release, with that release as the judge of what
 * each example must do. {@code .ci/build-release} builds it.
 */
class ReleaseTest {
  private static final Path JAR = Path.of(Programs.JAR);

  /**
   * A place where we break the release's manual on purpose.
   *
   * @param where the signature that is gone, or the command that prints something else
   * @param step words of its upgrade step in the changelog
   */
  private record Break(String where, String reason, String step) {}

  private static final List<Break> GONE =
      List.of(
          new Break(
              "Scope: analysis(Analysis, String, Object)",
              "it printed the unit at each request",
              "`scope.invalidate(unit)` first"),
          new Break(
              "Run: toHtml()",
              "a reader of runs need not carry the viewer",
              "`Viewer.toHtml(run)`"),
          new Break(
              "Run: toHtml(Run)",
              "a reader of runs need not carry the viewer",
              "`Viewer.toHtml(run, other)`"));

  private static final List<Break> PRINTS_OTHERWISE =
      List.of(
          new Break(
              "flipbook stats out",
              "a built-in pass works on one function at a time",
              "Expect one for each function"));

  /**
   * What the commands print besides all that the release did. Here {@code where} is a regular
   * expression.
   */
  private static final List<Break> PRINTS_MORE =
      List.of(
          new Break(
              "(?m)(?<=^@@ .{5,40} @@) .*",
              "a module's diff is hard to place",
              "names the function in each hunk's header"),
          new Break(
              "(?m)^remark: (?!\\d+_).*\n",
              "a step that changed nothing can say why",
              "`diff` and `find` print remarks"),
          new Break(
              "(?s)\ndecisions, the weightiest first:.*(?=exit 1)",
              "the first difference is seldom the answer",
              "`compare`'s decisions"),
          new Break(
              ",\"(flow_changed|locations_lost|location)\":(\"[^\"]*\"|\\w+)",
              "these are new facts",
              "JSON has new members"));

  /** Of these files only the names are compared. They hold times or code, or may gain members. */
  private static final String BY_NAME_ONLY =
      ".*\\.(class|jar|html|csv|pftrace)|times\\.txt|.*reproducer\\.json";

  private static Path release;
  private static Path releasedJar;

  @TempDir Path directory;

  @BeforeAll
  static void findTheRelease() {
    String built = System.getenv("FLIPBOOK_RELEASE");
    Installed.require(built != null, "FLIPBOOK_RELEASE does not name what .ci/build-release built");
    release = Path.of(built).toAbsolutePath();
    releasedJar = release.resolve("cli/target/flipbook.jar");
  }

  private static Stream<String> pages() {
    return Stream.concat(
            Stream.of("README.md"),
            Programs.names(release.resolve("docs")).stream().map(name -> "docs/" + name))
        .filter(page -> page.endsWith(".md"));
  }

  private static String text(String page) {
    return TextFiles.read(release.resolve(page));
  }

  static Stream<String> pagesWithJava() {
    return pages().filter(page -> !Programs.blocks(text(page), "java").isEmpty());
  }

  /** The other pages' commands measure, need a device, or repeat those of the first page. */
  static Stream<String> pagesWithCommands() {
    return pages()
        .filter(page -> !page.matches("docs/(benchmarks|devices|viewer)\\.md"))
        .filter(page -> !Programs.blocks(text(page), "console").isEmpty());
  }

  private Installation install(String name, Path jar) throws IOException {
    return new Installation(directory.resolve(name), jar, release.resolve("examples"));
  }

  @ParameterizedTest
  @MethodSource("pagesWithJava")
  void itsJavaExamplesCompileAndDoTheSame(String page) throws IOException {
    Installation old = install("old", releasedJar);
    Installation now = install("new", JAR);
    // The page on hosts shows no imports.
    String example = "import dev.flipbook.pipeline.*;\n" + Programs.example(text(page));
    Path source = Files.writeString(directory.resolve("Example.java"), example);
    Programs.compileAgainst(releasedJar, old.home(), source);
    Programs.compileAgainst(JAR, now.home(), source);
    if (page.equals("docs/benchmarks.md")) {
      return; // It would measure for minutes.
    }
    List<String> expected =
        assertSame(
            List.of(
                "java --enable-native-access=ALL-UNNAMED -cp cli/target/flipbook.jar:. Example"),
            old,
            now);
    assertThat(expected).allMatch(output -> output.endsWith("exit 0"));
    assertSameFiles(old, now);
  }

  @ParameterizedTest
  @MethodSource("pagesWithCommands")
  void itsCommandsDoTheSame(String page) throws IOException {
    if (page.equals("docs/reading.md")) {
      Installed.program("opt-22");
    }
    Installation old = install("old", releasedJar);
    Installation now = install("new", JAR);
    for (String source : Programs.blocks(text(page), "java Tidy.java")) {
      Files.writeString(old.home().resolve("Tidy.java"), source);
      Files.writeString(now.home().resolve("Tidy.java"), source);
    }
    assertSame(
        Programs.blocks(text(page), "console").stream()
            .flatMap(String::lines)
            .filter(line -> line.startsWith("$ "))
            .map(line -> line.substring(2))
            // It starts the command line forty times. The first page has a cheaper bisection.
            .filter(command -> !command.startsWith("flipbook bisect --same-output"))
            .toList(),
        old,
        now);
    assertSameFiles(old, now);
  }

  @Test
  void pluginsThatWereBuiltAgainstItRunAndWhatItStoredOpensWhole() throws IOException {
    Installation old = install("old", releasedJar);
    Installation now = install("new", JAR);
    String wrong = " --plugin ../old/plugin.jar --passes inline,const-fold,cse,wrong-fold,dce";
    assertThat(
            old.run(
                List.of(
                    "javac -cp cli/target/flipbook.jar -d plugin examples/plugin/*.java",
                    "jar cf plugin.jar -C plugin . -C examples/plugin META-INF",
                    "javac -cp cli/target/flipbook.jar -d mini examples/mini/*.java",
                    "jar cf mini.jar -C mini . -C examples/mini META-INF",
                    "flipbook run examples/Kernels.java --dump dump --trace --output-dir trace -o out.ir",
                    "FLIPBOOK=dump=units java -cp cli/target/flipbook.jar:mini.jar mini.Mini examples/mini/sums.mini",
                    "! flipbook run examples/Ranges.java --check-each --reproducer repro" + wrong)))
        .allMatch(output -> output.endsWith("exit 0"));
    assertThat(
            assertSame(
                List.of(
                    "flipbook eval examples/Ranges.java middle [-8,1]" + wrong,
                    "flipbook run examples/mini/sums.mini --plugin ../old/mini.jar --check-each",
                    "flipbook log ../old/dump --json",
                    "flipbook diff ../old/dump 0 4",
                    "flipbook log ../old/units --json",
                    "flipbook show ../old/units 9",
                    "flipbook stats ../old/trace --json",
                    "flipbook run ../old/out.ir -O0",
                    "flipbook replay ../old/repro --plugin ../old/plugin.jar | cat"),
                install("reader", releasedJar),
                now))
        .allMatch(output -> output.endsWith("exit 0"));
  }

  /** Runs the commands on both sides, and returns what the release printed. */
  private static List<String> assertSame(
      List<String> commands, Installation old, Installation now) {
    CompletableFuture<List<String>> judged = CompletableFuture.supplyAsync(() -> old.run(commands));
    List<String> found = now.run(commands);
    List<String> expected = judged.join();
    SoftAssertions.assertSoftly(
        softly -> {
          for (int i = 0; i < commands.size(); i++) {
            String command = commands.get(i);
            // From 126 on, the shell could not start the command.
            softly.assertThat(expected.get(i)).as("%s", command).matches("(?s).*exit \\d\\d?");
            var output =
                softly.assertThat(steady(withoutAdditions(found.get(i)))).as("%s", command);
            if (PRINTS_OTHERWISE.stream().map(Break::where).anyMatch(command::equals)) {
              output.isNotEqualTo(steady(expected.get(i)));
              softly.assertThat(found.get(i)).as("%s", command).endsWith("exit 0");
            } else {
              output.isEqualTo(steady(expected.get(i)));
            }
          }
        });
    return expected;
  }

  private static String withoutAdditions(String output) {
    String rest = output;
    for (Break addition : PRINTS_MORE) {
      rest = rest.replaceAll(addition.where, "");
    }
    return rest;
  }

  private static void assertSameFiles(Installation old, Installation now) throws IOException {
    Map<String, String> expected = contents(old);
    Map<String, String> found = contents(now);
    // A dump of the small IR stores its locations in files that the release did not write.
    found
        .keySet()
        .removeIf(name -> name.contains(".flipbook/units/") && !expected.containsKey(name));
    assertThat(found.keySet()).isEqualTo(expected.keySet());
    expected.forEach((name, text) -> assertThat(found.get(name)).as(name).isEqualTo(text));
  }

  private static Map<String, String> contents(Installation installation) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    installation
        .files()
        .forEach(
            (name, file) ->
                contents.put(steady(name), name.matches(BY_NAME_ONLY) ? "" : TextFiles.read(file)));
    return contents;
  }

  /**
   * Masks times and process ids, the padding and order that follow from them, and the runs by which
   * bisect gets to its answer.
   */
  private static String steady(String text) {
    if (text.contains("Total ns")) {
      return text.lines()
          .map(row -> row.replaceAll(" +", " ").replaceAll("( [\\d.]+){6}$", ""))
          .sorted()
          .collect(Collectors.joining("\n"));
    }
    String masked =
        text.replaceAll(
            " *[\\d.]+ ?(ns|us|ms|s|%)(?!\\w)|\\d+(?=_(\\*|\\w+\\.(csv|pftrace)))", "N");
    return (masked.equals(text) ? text : masked.replaceAll("(?<=\\S) {2,}", " "))
        .replaceAll("(?m)^run \\d+, .*\n", "");
  }

  @Test
  void theTypesAndMethodsThatItsManualNamesAreStillThere() throws Exception {
    Set<String> words =
        Pattern.compile("(?s)```.*?```|`[^`]+`")
            .matcher(pages().map(ReleaseTest::text).collect(Collectors.joining()))
            .results()
            .flatMap(code -> Pattern.compile("\\w+").matcher(code.group()).results())
            .map(MatchResult::group)
            .collect(Collectors.toSet());
    Set<String> gone = signatures(releasedJar, words);
    assertThat(gone).contains("DumpIR$Builder: onlyPasses(String[])", "DumpIR: new(Path, boolean)");
    gone.removeAll(signatures(JAR, words));
    assertThat(gone).containsExactlyInAnyOrderElementsOf(GONE.stream().map(Break::where).toList());
  }

  /**
   * Returns the public types and methods that have one of these names. The manual often names a
   * method without its type.
   */
  private static Set<String> signatures(Path jar, Set<String> words) throws Exception {
    Set<String> signatures = new TreeSet<>();
    try (ZipFile zip = new ZipFile(jar.toFile());
        URLClassLoader loader =
            new URLClassLoader(
                new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
      for (String file : zip.stream().map(ZipEntry::getName).toList()) {
        if (!file.matches("dev/flipbook/(?!text/|driver/|.*internal/)[\\w/$]+\\.class")) {
          continue;
        }
        Class<?> type = loader.loadClass(file.replace(".class", "").replace('/', '.'));
        if (!Modifier.isPublic(type.getModifiers() & type.getNestHost().getModifiers())) {
          continue;
        }
        String owner = type.getName().substring(type.getPackageName().length() + 1) + ": ";
        if (words.contains(type.getSimpleName())) {
          signatures.add(type.getName());
          Stream.of(type.getConstructors())
              .forEach(constructor -> signatures.add(owner + "new" + parameters(constructor)));
        }
        Stream.of(type.getMethods())
            .filter(method -> words.contains(method.getName()))
            .forEach(method -> signatures.add(owner + method.getName() + parameters(method)));
      }
    }
    return signatures;
  }

  private static String parameters(Executable method) {
    return Stream.of(method.getParameterTypes())
        .map(Class::getSimpleName)
        .collect(Collectors.joining(", ", "(", ")"));
  }

  @Test
  void everyCommandKeepsItsFlags() {
    List<String> released = flags(releasedJar);
    assertThat(released).contains("flipbook_watch --dump", "flipbook_log --json");
    assertThat(flags(JAR)).containsAll(released);
  }

  private static List<String> flags(Path jar) {
    return Pattern.compile("(?s)function _picocli_(\\w+)\\(\\)(.*?flag_opts=.*?arg_opts=[^\n]*)")
        .matcher(Shell.in(release).run(Shell.java("-jar", jar.toString(), "completion")).out())
        .results()
        .flatMap(
            command ->
                Pattern.compile("'(-[^']+)'")
                    .matcher(command.group(2))
                    .results()
                    .map(flag -> command.group(1) + " " + flag.group(1)))
        .toList();
  }

  @Test
  void theChangelogHasAnUpgradeStepForEachBreak() {
    String changelog = TextFiles.read(Checkout.path("CHANGELOG.md")).replaceAll("\\s+", " ");
    assertThat(Stream.of(GONE, PRINTS_OTHERWISE, PRINTS_MORE).flatMap(List::stream))
        .allSatisfy(each -> assertThat(changelog).as(each.reason()).contains(each.step()));
  }
}

package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import dev.flipbook.text.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the examples of the manual. In a {@code console} block each {@code $} line is a command and
 * what follows is its output, in which {@code ...} stands for anything. A page's commands share a
 * shell. The Java blocks of a page are compiled together, and run, as the body of a {@code main}. A
 * Java block that is titled with a file's name is not among them.
 */
class DocsTest {
  private static final String END = "<<end of output>>";

  private static final List<String> LINKED = List.of("examples", "cli", "flipbook");

  private static final Map<String, List<String>> DUMPS =
      Map.of(
          "README.md",
          List.of("000_strip.txt", "001_shout.txt"),
          "docs/api.md",
          List.of("000_parse.tree", "001_sort.tree", "002_emit.txt"));

  @TempDir Path directory;

  @BeforeEach
  void linkTheCheckout() throws IOException {
    for (String linked : LINKED) {
      Files.createSymbolicLink(directory.resolve(linked), Checkout.path(linked));
    }
  }

  /** JUnit warns of links that lead out of its directory. */
  @AfterEach
  void unlinkTheCheckout() throws IOException {
    for (String linked : LINKED) {
      Files.delete(directory.resolve(linked));
    }
  }

  static Stream<String> pages() {
    return Stream.concat(
            Stream.of("README.md", "ARCHITECTURE.md", "CONTRIBUTING.md"),
            Programs.names(Checkout.path("docs")).stream().map(name -> "docs/" + name))
        .filter(page -> page.endsWith(".md"));
  }

  static Stream<String> pagesWithCommands() {
    return pagesWith("console");
  }

  static Stream<String> pagesWithJava() {
    return pagesWith("java");
  }

  /** The hosts' examples need those compilers, so the hosts' own tests run them. */
  private static Stream<String> pagesWith(String language) {
    return pages()
        .filter(page -> !page.equals("docs/hosts.md"))
        .filter(page -> !blocks(page, language).isEmpty());
  }

  private static void requireTools(String page) {
    if (page.equals("docs/reading.md")) {
      Installed.program("opt-22");
    }
    if (List.of("README.md", "docs/native.md", "docs/why.md").contains(page)) {
      Installed.program("clang-22");
    }
    if (page.equals("docs/devices.md")) {
      Installed.require(
          Shell.in(Checkout.path(".")).flipbook("devices", "-vv").out().contains("opencl:"),
          "there is no OpenCL device");
    }
  }

  private static List<String> blocks(String page, String language) {
    return Programs.blocks(TextFiles.read(Checkout.path(page)), language);
  }

  @ParameterizedTest
  @MethodSource("pagesWithCommands")
  void commandsPrintWhatThePageShows(String page) throws IOException {
    if (!page.equals("README.md") && !page.equals("docs/start.md")) {
      LongTests.require();
    }
    requireTools(page);
    if (page.equals("docs/start.md")) {
      Files.writeString(directory.resolve("Tidy.java"), blocks(page, "java Tidy.java").get(0));
    }

    List<String> examples =
        Stream.of(String.join("", blocks(page, "console")).split("(?m)^\\$ ", -1)).skip(1).toList();
    StringBuilder script = new StringBuilder("exec 2>&1\n");
    examples.forEach(
        example ->
            script
                .append(example.lines().findFirst().orElseThrow())
                .append("\necho '" + END + "'\n"));
    String path =
        String.join(
            File.pathSeparator,
            directory.toString(),
            Path.of(System.getProperty("java.home"), "bin").toString(),
            System.getenv("PATH"));
    String[] outputs =
        Shell.in(directory)
            .with("PATH", path)
            .run("sh", "-c", script.toString())
            .out()
            .split(END + "\n", -1);
    assertThat(examples).isNotEmpty().hasSize(outputs.length - 1);
    for (int i = 0; i < examples.size(); i++) {
      String shown = examples.get(i).substring(examples.get(i).indexOf('\n') + 1);
      String pattern =
          Stream.of(withoutTimes(shown).split("(?m)^\\s*\\.\\.\\.\n|\\.\\.\\.", -1))
              .map(Pattern::quote)
              .collect(Collectors.joining(".*", "(?s)", ""));
      assertThat(withoutTimes(outputs[i])).as(examples.get(i)).matches(pattern);
    }
  }

  private static String withoutTimes(String text) {
    return text.replaceAll("[\\d.]+(us|%)", "N");
  }

  @ParameterizedTest
  @MethodSource("pagesWithJava")
  void javaExamplesCompileAndRun(String page) throws IOException {
    requireTools(page);
    String example = Programs.example(TextFiles.read(Checkout.path(page)));
    Path source = Files.writeString(directory.resolve("Example.java"), example);
    String classPath = Programs.compile(directory, source);
    if (page.equals("docs/benchmarks.md")) {
      return; // It would measure for minutes.
    }
    Shell.Result result =
        Shell.in(directory)
            .run(Shell.java("--enable-native-access=ALL-UNNAMED", "-cp", classPath, "Example"));
    assertThat(result.status()).as(result.err()).isZero();
    if (DUMPS.containsKey(page)) {
      assertThat(Programs.names(directory.resolve("pass_ir"))).isEqualTo(DUMPS.get(page));
    }
    List<String> shown = outputInComments(example.lines().toList());
    if (!shown.isEmpty()) {
      assertThat(result.out().lines().map(String::strip)).containsSubsequence(shown);
    }
  }

  /** A comment after a call that prints shows what it prints. */
  private static List<String> outputInComments(List<String> code) {
    return code.stream()
        .map(Pattern.compile("System\\.out\\.print.*; +// (.*)")::matcher)
        .filter(Matcher::find)
        .map(comment -> comment.group(1))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToFilesAndHeadings(String page) {
    Path from = Checkout.path(page);
    assertThat(links(from))
        .allSatisfy(
            link -> {
              String[] parts = link.split("#", -1);
              Path to = parts[0].isEmpty() ? from : from.resolveSibling(parts[0]);
              assertThat(to).exists();
              if (parts.length > 1) {
                assertThat(anchors(to)).contains(parts[1]);
              }
            });
  }

  @Test
  void theContentsListEveryPage() {
    assertThat(links(Checkout.path("docs/README.md")))
        .containsAll(
            Programs.names(Checkout.path("docs")).stream()
                .filter(name -> name.endsWith(".md") && !name.equals("README.md"))
                .toList());
  }

  private static String prose(Path page) {
    return TextFiles.read(page).replaceAll("(?ms)^```.*?^```", "");
  }

  /** Returns the targets of a page's links, except those that lead out of the project. */
  private static List<String> links(Path page) {
    return Pattern.compile("]\\(([^):]+)\\)")
        .matcher(prose(page).replaceAll("`[^`]*`", ""))
        .results()
        .map(link -> link.group(1))
        .toList();
  }

  /** Returns the anchors that GitHub gives to a page's headings. */
  private static List<String> anchors(Path page) {
    return Pattern.compile("(?m)^#+ (.*)")
        .matcher(prose(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  /**
   * Such a block is not run. It quotes a file of the example, and {@code ...} stands for anything.
   */
  @Test
  void excerptsOfTheExampleCompilerAreInItsSource() {
    assertThat(
            Pattern.compile("(?ms)^```java (\\S+)\n(.*?)^```")
                .matcher(TextFiles.read(Checkout.path("docs/compiler.md")))
                .results())
        .isNotEmpty()
        .allSatisfy(
            block ->
                assertThat(
                        TextFiles.read(Checkout.path("examples/mini/" + block.group(1)))
                            .replaceAll("\\s", ""))
                    .containsSubsequence(
                        block.group(2).replaceAll("\\s", "").split("\\.\\.\\.", -1)));
  }
}

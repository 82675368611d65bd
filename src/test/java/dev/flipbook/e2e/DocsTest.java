package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the examples of the manual. In a {@code console} block each {@code $} line is a command and
 * what follows is its output, in which {@code ...} stands for anything. A page's commands share a
 * shell. The Java blocks of a page are compiled together, and run, as the body of a {@code main}.
 */
class DocsTest {
  private static final String END = "<<end of output>>";

  @TempDir Path directory;

  private static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
        .matcher(Files.readString(Checkout.path(page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/debugging.md", "docs/watching.md"})
  void commandsPrintWhatThePageShows(String page) throws IOException {
    for (String linked : List.of("examples", "cli")) {
      Files.createSymbolicLink(directory.resolve(linked), Checkout.path(linked));
    }
    Path launcher =
        Files.createSymbolicLink(directory.resolve("flipbook"), Checkout.path("flipbook"));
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
            launcher.getParent().toString(),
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
  @CsvSource({
    "README.md,000_strip.txt 001_shout.txt 002_emit.txt",
    "docs/api.md,000_parse.tree 001_sort.tree 002_emit.txt"
  })
  void javaExamplesCompileAndRun(String page, String dumps) throws IOException {
    Map<Boolean, List<String>> lines =
        String.join("", blocks(page, "java"))
            .lines()
            .collect(Collectors.partitioningBy(line -> line.startsWith("import ")));
    Path source =
        Files.writeString(
            directory.resolve("Example.java"),
            String.join("\n", lines.get(true))
                + "\npublic class Example { public static void main(String[] arguments) throws Exception {\n"
                + String.join("\n", lines.get(false))
                + "\n}}");
    Shell.Result result =
        Shell.in(directory).run(Shell.java("-cp", Programs.compile(directory, source), "Example"));
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(Programs.names(directory.resolve("pass_ir"))).containsExactly(dumps.split(" ", -1));
  }
}

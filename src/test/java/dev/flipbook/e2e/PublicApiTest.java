package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.internal.TextFiles;
import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds each module to its listing in {@code api/}. A line that goes is a break. New lines are
 * added by running with {@code -Dflipbook.update}, which never removes one.
 */
class PublicApiTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "pipeline",
        "instruments",
        "dump",
        "trace",
        "ir",
        "frontend",
        "passes",
        "targets",
        "benchmarks",
        "hosts/calcite",
        "hosts/soot"
      })
  void noReleasedSignatureGoesOrChanges(String folder) throws IOException {
    compare(folder.replace('/', '-'), signatures(Checkout.path(folder + "/target/classes")));
  }

  @Test
  void noCommandOrFlagGoes() {
    Set<String> flags = new TreeSet<>();
    Flags.known().stream()
        .filter(flag -> !flag.description().isEmpty())
        .forEach(flag -> flags.add("FLIPBOOK " + flag.name()));
    String script = Shell.in(Checkout.path(".")).flipbook("completion").out();
    Pattern.compile(
            "(?s)function _picocli_(flipbook\\w*)\\(\\).*?flag_opts=\"(.*?)\".*?arg_opts=\"(.*?)\"")
        .matcher(script)
        .results()
        .forEach(
            command ->
                Stream.of(
                        (command.group(2) + " " + command.group(3))
                            .replace("'", "")
                            .strip()
                            .split(" +", -1))
                    .filter(
                        flag ->
                            !flags.contains("FLIPBOOK " + flag.replaceFirst("^--", ""))
                                || flag.equals("--json"))
                    .forEach(flag -> flags.add(command.group(1).replace('_', ' ') + " " + flag)));
    compare("cli", flags);
  }

  private static void compare(String name, Set<String> actual) {
    Path listing = Checkout.path("api/" + name + ".txt");
    List<String> released =
        Files.exists(listing) ? TextFiles.read(listing).lines().toList() : List.of();
    assertThat(released.stream().filter(line -> !actual.contains(line)))
        .as("released, and now gone or changed")
        .isEmpty();
    if (System.getProperty("flipbook.update") != null) {
      TextFiles.write(listing, String.join("\n", actual) + "\n");
    } else {
      assertThat(actual.stream().filter(line -> !released.contains(line)))
          .as("new: list them with -Dflipbook.update")
          .isEmpty();
    }
    assertThat(actual).isNotEmpty();
  }

  private static Set<String> signatures(Path classes) throws IOException {
    List<String> files;
    try (Stream<Path> all = Files.walk(classes.resolve("dev"))) {
      files =
          all.filter(file -> !classes.relativize(file).toString().contains("internal"))
              .map(Path::toString)
              .filter(file -> file.endsWith(".class"))
              .toList();
    }
    StringWriter out = new StringWriter();
    int status =
        java.util.spi.ToolProvider.findFirst("javap")
            .orElseThrow()
            .run(
                new PrintWriter(out),
                new PrintWriter(out),
                Stream.concat(Stream.of("-protected"), files.stream()).toArray(String[]::new));
    assertThat(status).as(out.toString()).isZero();
    Set<String> signatures = new TreeSet<>();
    String type = null;
    for (String line : out.toString().lines().toList()) {
      if (!line.startsWith(" ")) {
        Matcher name =
            Pattern.compile("^public .*?(?:class|interface) [a-z.]+([\\w$]+)").matcher(line);
        type = name.find() ? name.group(1) : null;
      }
      if (type != null) {
        signatures.add(
            type
                + ": "
                + line.strip()
                    .replaceAll(
                        "\\bjava\\.(lang|util)\\.(function\\.)?(?=[A-Z])|dev\\.flipbook\\.|public |synchronized |;$| \\{$",
                        ""));
      }
    }
    Set<String> types =
        signatures.stream().map(line -> line.split(":", 2)[0]).collect(Collectors.toSet());
    // A public type inside a hidden one is hidden too.
    signatures.removeIf(line -> !types.contains(line.split("[$:]", 2)[0]));
    return signatures;
  }
}

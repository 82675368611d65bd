package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Shell;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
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
        "junit",
        "hosts/calcite",
        "hosts/soot"
      })
  void noReleasedSignatureGoesOrChanges(String folder) throws IOException {
    compare(folder.replace('/', '-'), Signatures.of(folder));
  }

  @Test
  void noCommandFlagOrClassOfTheCommandLineGoes() {
    Set<String> flags = new TreeSet<>(Signatures.of("cli"));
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
    assertThat(breaks(released, actual)).isEmpty();
    if (System.getProperty("flipbook.update") != null) {
      TextFiles.write(listing, String.join("\n", actual) + "\n");
    } else {
      assertThat(actual.stream().filter(line -> !released.contains(line)))
          .as("new: list them with -Dflipbook.update")
          .isEmpty();
    }
    assertThat(actual).isNotEmpty();
  }

  @Test
  void aChangeThatBreaksUsersIsCaught() {
    List<String> released = List.of("Hook: interface Hook", "Hook: abstract void a()");
    assertThat(breaks(released, Set.of("Hook: interface Hook")))
        .containsExactly("gone: Hook: abstract void a()");
    assertThat(
            breaks(
                released,
                Set.of(
                    "Hook: interface Hook",
                    "Hook: abstract void a()",
                    "Hook: abstract void b()",
                    "Hook: default void c()",
                    "Other: abstract void d()")))
        .containsExactly("users would have to implement: Hook: abstract void b()");
  }

  private static List<String> breaks(List<String> released, Set<String> actual) {
    Set<String> types =
        released.stream().map(line -> line.split(":", 2)[0]).collect(Collectors.toSet());
    return Stream.concat(
            released.stream().filter(line -> !actual.contains(line)).map(line -> "gone: " + line),
            actual.stream()
                .filter(
                    line ->
                        line.contains(": abstract ")
                            && !released.contains(line)
                            && types.contains(line.split(":", 2)[0]))
                .map(line -> "users would have to implement: " + line))
        .toList();
  }

  @Test
  void aListingShowsWhatSourceCodeDependsOn() {
    assertThat(Signatures.of("pipeline"))
        .contains(
            "PassContext$Builder: pipeline.PassContext$Builder disable(String...)",
            "IrAdapter: abstract String print(T)",
            "Sequential: static <T> pipeline.Sequential<T> of(String, pipeline.Pass<T>...)")
        .noneMatch(line -> line.startsWith("StepRunner") || line.contains("internal"));
  }
}

package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code ./flipbook} builds in a new checkout. A script stands in for Maven. */
class LauncherTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "hooks -- javac, true",
    "watch --attach scala3 -- scalac, true",
    "bisect --attach=my.profile -- test, true",
    "watch --attach clang -- make --attach x, false",
    "log hooks, false"
  })
  void theAgentIsBuiltForTheCommandsThatUseIt(String command, boolean built) throws IOException {
    Files.copy(Checkout.path("flipbook"), directory.resolve("flipbook"));
    for (String folder : List.of("cli/target", "cli/src/dist", "hosts/agent/target")) {
      Files.createDirectories(directory.resolve(folder));
    }
    Files.createFile(directory.resolve("cli/src/dist/launch.sh"));
    Path maven = Files.writeString(directory.resolve("mvn"), "#!/bin/sh\necho \"$*\" >>builds\n");
    assertThat(maven.toFile().setExecutable(true)).isTrue();
    List<String> words = new ArrayList<>(List.of("sh", "flipbook"));
    words.addAll(List.of(command.split(" ", -1)));

    Shell.Result result =
        Shell.in(directory).with("PATH", directory + ":" + System.getenv("PATH")).run(words);

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(Files.readString(directory.resolve("builds")).contains("-pl hosts/agent"))
        .isEqualTo(built);
  }
}

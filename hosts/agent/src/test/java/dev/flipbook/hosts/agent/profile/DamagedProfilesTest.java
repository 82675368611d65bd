package dev.flipbook.hosts.agent.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.flipbook.pipeline.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Damages the built-in profiles at random. For a longer search, set {@code flipbook.fuzz.seconds}.
 */
class DamagedProfilesTest {
  private static final List<String> PIECES =
      List.of(
          "\"",
          "\\",
          "(",
          ")",
          ",",
          ".",
          "#",
          "|",
          "+",
          "=",
          "*",
          "[",
          "\n",
          " ",
          "\0",
          "new ",
          "arg",
          "99999999999",
          "hook = ",
          "(".repeat(5000));

  @Test
  void aDamagedProfileIsReadOrRefusedWithItsPlace(@TempDir Path directory) throws IOException {
    long end = System.nanoTime() + Long.getLong("flipbook.fuzz.seconds", 0) * 1_000_000_000L;
    List<String> names = List.of("closure", "kotlin", "scala2", "scala3", "spark", "trino");
    Path file = directory.resolve("a.profile");
    int refused = 0;
    for (int seed = 0; seed < 200 || System.nanoTime() < end; seed++) {
      Random random = new Random(seed);
      StringBuilder text;
      try (InputStream in =
          requireNonNull(
              Profile.class.getResourceAsStream(names.get(seed % names.size()) + ".profile"))) {
        text = new StringBuilder(new String(in.readAllBytes(), UTF_8));
      }
      for (int edits = random.nextInt(4); edits >= 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + random.nextInt(3),
            random.nextBoolean() ? "" : PIECES.get(random.nextInt(PIECES.size())));
      }
      Files.writeString(file, text);
      Throwable failure = catchThrowable(() -> Profile.of(file.toString()).hooks());
      if (failure != null) {
        assertThat(failure)
            .as("seed %d", seed)
            .isInstanceOf(InputException.class)
            .hasMessageStartingWith(file + ":");
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }
}

package dev.flipbook.dump;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What saving a reproducer may replace. */
class SaveReproducerTest {
  @TempDir Path directory;

  private static void crash(SaveReproducer save, String run, String pass) {
    try (PassContext context =
        PassContext.builder().name(run).warnings(unused -> {}).instruments(save).enter()) {
      assertThatThrownBy(() -> Pass.<String>of(pass, ir -> ir.substring(99)).apply(run))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
  }

  private SaveReproducer into(String name) {
    return new SaveReproducer(directory.resolve(name));
  }

  @ParameterizedTest
  @CsvSource({"reproducer.json,false", "reproducer.json,true", "000_p.input.txt,false"})
  void someoneElsesFileStays(String name, boolean keepsOtherRuns) throws IOException {
    Path mine = Files.createDirectory(directory.resolve("r")).resolve(name);
    Files.writeString(mine, "{\"input\":\"000_p.input.txt\"}");
    Files.setLastModifiedTime(mine, FileTime.fromMillis(0));
    crash(keepsOtherRuns ? into("r").keepingOtherRuns() : into("r"), "a", "p");
    assertThat(mine).hasContent("{\"input\":\"000_p.input.txt\"}");
    assertThat(directory.resolve("r").toFile().list()).containsExactly(name);
    assertThat(directory.resolve("r.2/000_p.input.txt")).hasContent("a");
  }

  @Test
  void aReproducerIsReplacedUntilItIsEdited() throws IOException {
    crash(into("r"), "a", "p");
    crash(into("r"), "b", "q");
    assertThat(directory.resolve("r").toFile().list())
        .containsExactlyInAnyOrder("000_q.input.txt", "reproducer.json");
    Path edited = Files.writeString(directory.resolve("r/000_q.input.txt"), "smaller");
    crash(into("r"), "c", "q");
    assertThat(edited).hasContent("smaller");
    assertThat(directory.resolve("r.2/000_q.input.txt")).hasContent("c");
  }

  @Test
  void namesThatTheFileSystemTakesForOneGetDifferentDirectories() throws IOException {
    crash(into("{name}"), "A", "p");
    if (!Files.exists(directory.resolve("a"))) {
      Files.createSymbolicLink(directory.resolve("a"), directory.resolve("A"));
    }
    crash(into("{name}"), "a", "p");
    assertThat(directory.resolve("A/000_p.input.txt")).hasContent("A");
    assertThat(directory.resolve("a.2/000_p.input.txt")).hasContent("a");
  }
}

package dev.flipbook.trace;

import static dev.flipbook.trace.TraceFiles.tracing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files while they are written: unfinished, very long, or on a disk that refuses them. */
class StreamingTest {
  @TempDir Path directory;

  @Test
  void untilItIsFinishedTheJsonIsAnUnclosedArray() throws Exception {
    TraceFiles files = new TraceFiles(directory);
    try (PassContext context = tracing(directory).enter()) {
      Pass.<String>of("strip", String::strip).apply(" a ");
      String text = "";
      for (int i = 0; i < 500 && !text.contains("strip"); i++) {
        Thread.sleep(20);
        text = Files.readString(files.path("results.json"));
      }
      assertThat(text).startsWith("[\n{\"ph\"");
      assertThat(new ObjectMapper().readTree(text + "]").findValuesAsText("name"))
          .contains("strip");
    }
    assertThat(Files.readString(files.path("results.json")))
        .startsWith("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n{\"ph\":\"M\"")
        .doesNotContain("  ")
        .endsWith("}\n]}\n");
    assertThat(files.json("X")).hasSize(1);
  }

  @Test
  void aDirectoryThatCannotBeMadeIsNamed() throws IOException {
    Path file = Files.createFile(directory.resolve("file"));
    assertThatThrownBy(() -> tracing(file).enter())
        .hasMessageContaining(file + ": can't write the trace: a file is in the way");
  }

  /** A program with no passes and no mention of tracing. */
  static final class Many {
    public static void main(String[] arguments) {
      for (int i = Integer.parseInt(arguments[0]); i > 0; i--) {
        Tasks.startTask("d::t");
        Tasks.endTask("d");
      }
    }
  }

  private static List<String> many(int tasks) {
    return Shell.java(
        "-XX:TieredStopAtLevel=4",
        "-Xmx64m",
        "-cp",
        System.getProperty("java.class.path"),
        Many.class.getName(),
        Integer.toString(tasks));
  }

  @Test
  void aFullDiskIsNamedAndLeavesWholeRows() throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(Installed.program("sh").toString(), "-c", "ulimit -f 500; exec \"$@\"", "sh"));
    command.addAll(many(100_000));
    Shell.Result result =
        Shell.in(directory).with("FLIPBOOK", "trace").with("LC_ALL", "C").run(command);
    assertThat(result.err())
        .contains("_marker_api_trace.csv: can't write the trace: file too large")
        .hasLineCount(1);
    TraceFiles files = new TraceFiles(directory);
    assertThat(Files.readString(files.path("marker_api_trace.csv"))).endsWith("\n");
    assertThat(files.csv("marker_api_trace")).isNotEmpty().allMatch(CSVRecord::isConsistent);
  }

  @Test
  void tenMillionEventsStreamThroughASmallHeap() throws IOException {
    Shell.Result result = Shell.in(directory).with("FLIPBOOK", "trace,stats").run(many(10_000_000));
    assertThat(result).isEqualTo(new Shell.Result(0, "", ""));
    TraceFiles files = new TraceFiles(directory);
    assertThat(files.column("marker_api_stats", "Calls")).containsExactly("10000000");
    long lines = 0;
    byte[] block = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(files.path("marker_api_trace.csv"))) {
      for (int read = in.read(block); read > 0; read = in.read(block)) {
        for (int i = 0; i < read; i++) {
          lines += block[i] == '\n' ? 1 : 0;
        }
      }
    }
    assertThat(lines).isEqualTo(10_000_001);
  }
}

package dev.flipbook.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The format {@code jfr}. */
class FlightRecorderTest {
  @TempDir Path directory;

  @Test
  void theFlightRecorderGetsStepsAndTasks() throws IOException {
    TraceInstrument trace = TraceInstrument.builder(directory).formats("jfr").build();
    try (PassContext context = PassContext.builder().instruments(trace).enter()) {
      Pass.of(
              "marked",
              (String ir) -> {
                Domain.create("d").task("phase").close();
                return ir + "!";
              })
          .apply("");
    }
    Map<String, RecordedEvent> events = new HashMap<>();
    RecordingFile.readAllEvents(new TraceFiles(directory).path("results.jfr"))
        .forEach(event -> events.put(event.getEventType().getName(), event));
    RecordedEvent step = events.get("dev.flipbook.Step");
    RecordedEvent task = events.get("dev.flipbook.Task");
    assertThat(step.getString("pass") + " " + step.getString("outcome"))
        .isEqualTo("marked changed");
    assertThat(task.getString("task")).isEqualTo("phase");
    assertThat(task.getStartTime()).isBetween(step.getStartTime(), step.getEndTime());
    assertThat(events).doesNotContainKey("jdk.InitialEnvironmentVariable");
  }

  @Test
  void aFlightRecordingThatCannotBeWrittenIsAnError() throws IOException {
    TraceInstrument trace = TraceInstrument.builder(directory).formats("jfr").build();
    PassContext context = PassContext.builder().instruments(trace).build();
    Path file = new TraceFiles(directory).path("results.jfr");
    Files.delete(file);
    Files.createDirectories(file.resolve("in the way"));
    assertThatThrownBy(context::close).hasMessageContaining(file + ": can't write the trace");
  }

  /** Traces a pass in every format, while it uses what it was given. */
  public static final class Secretive {
    public static void main(String[] arguments) {
      TraceInstrument trace =
          TraceInstrument.builder(Path.of("out"))
              .formats("csv", "json", "pftrace", "jfr")
              .statistics()
              .build();
      try (PassContext context = PassContext.builder().instruments(trace).enter()) {
        Pass.<String>of("p", ir -> new AssertionError(ir).getMessage()).apply(arguments[0]);
        System.gc();
      }
    }
  }

  @Test
  void noFileHoldsTheCommandLineOrTheEnvironment() throws IOException {
    Shell.Result result =
        Shell.in(directory)
            .with("TOKEN", "hunter2")
            .run(
                Shell.java(
                    "-Ddb.password=hunter2",
                    "-XX:ErrorFile=hunter2",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Secretive.class.getName(),
                    "hunter2"));
    assertThat(result.status()).as(result.err()).isZero();
    TraceFiles files = new TraceFiles(directory.resolve("out"));
    for (String kind : files.kinds()) {
      String bytes = new String(Files.readAllBytes(files.path(kind)), ISO_8859_1);
      assertThat(bytes.contains("hunter2")).as(kind).isFalse();
    }
    assertThat(RecordingFile.readAllEvents(files.path("results.jfr")))
        .noneMatch(event -> event.toString().contains("hunter2"))
        .map(event -> event.getEventType().getName())
        .contains("dev.flipbook.Step", "jdk.GarbageCollection");
  }
}

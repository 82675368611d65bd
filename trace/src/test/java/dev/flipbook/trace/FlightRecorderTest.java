package dev.flipbook.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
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
}

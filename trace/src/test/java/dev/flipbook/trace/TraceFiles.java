package dev.flipbook.trace;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.flipbook.pipeline.PassContext;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** Reads one set of trace files with parsers that are not ours. */
record TraceFiles(Path directory) {
  /** Starts a context that writes every format but JFR, and statistics. */
  static PassContext.Builder tracing(Path directory) {
    return PassContext.builder()
        .instruments(
            TraceInstrument.builder(directory)
                .formats("csv", "json", "pftrace")
                .statistics()
                .build());
  }

  List<String> kinds() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.map(file -> file.getFileName().toString().split("_", 2)[1]).toList();
    }
  }

  Path path(String kind) {
    try (Stream<Path> files = Files.list(directory)) {
      List<Path> found = files.filter(file -> file.toString().endsWith("_" + kind)).toList();
      assertThat(found).as(kind).hasSize(1);
      return found.get(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<CSVRecord> csv(String kind) throws IOException {
    return CSVFormat.RFC4180
        .builder()
        .setHeader()
        .get()
        .parse(new StringReader(Files.readString(path(kind + ".csv"))))
        .getRecords();
  }

  List<String> column(String kind, String name) throws IOException {
    return csv(kind).stream().map(row -> row.get(name)).toList();
  }

  List<JsonNode> json(String phase) throws IOException {
    return new ObjectMapper()
        .readTree(path("results.json").toFile())
        .get("traceEvents")
        .valueStream()
        .filter(event -> event.get("ph").asText().equals(phase))
        .toList();
  }

  PerfettoTrace perfetto() throws IOException {
    return new PerfettoTrace(Files.readAllBytes(path("results.pftrace")));
  }
}

package dev.flipbook.trace.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.flipbook.pipeline.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryTest {
  private static final String HEADER = Csv.header(Statistics.COLUMNS);

  @TempDir Path directory;

  private JsonNode sum() throws IOException {
    return new ObjectMapper().readTree(Summary.of(List.of(directory)).json());
  }

  @Test
  void addsStatisticsAndTracesAsIfOneProcessHadMadeAllCalls() throws IOException {
    // The calls are 2, 4, 6 | 4, 4 | 5, 7, 8: their squared distances from 5 add up to 26.
    Files.writeString(
        directory.resolve("1_pass_stats.csv"), HEADER + "\"'=p\",3,12,4.0,100.00,2,6,2.000000\n");
    Files.writeString(
        directory.resolve("2_pass_stats.csv"),
        "Name;Calls;TotalDurationNs;MinNs;MaxNs;StdDev\r\n'=p;2;8;4;4;0,00E+00\r\n;;;;;\r\n",
        StandardCharsets.UTF_16);
    Files.writeString(
        directory.resolve("3_pass_trace.csv"),
        "Domain,Function,Start_Timestamp,End_Timestamp\nPASS,'=p,0,5\nPASS,'=p,10,17\nPASS,'=p,1,9");

    assertThat(sum().get("processes").asInt()).isEqualTo(3);
    assertThat(sum().get("pass_stats")).hasSize(1);
    JsonNode row = sum().get("pass_stats").get(0);
    assertThat(row.toString())
        .startsWith(
            "{\"Name\":\"=p\",\"Calls\":8,\"TotalDurationNs\":40,\"AverageNs\":5.0,"
                + "\"Percentage\":100.0,\"MinNs\":2,\"MaxNs\":8,");
    assertThat(row.get("StdDev").asDouble())
        .isBetween(Math.sqrt(26.0 / 7) - 1e-9, Math.sqrt(26.0 / 7) + 1e-9);
  }

  @Test
  void errorsNameThePlace() throws IOException {
    assertThatThrownBy(this::sum).hasMessageContaining("has no statistics");
    Map<String, String> cases =
        Map.of(
            HEADER + "\"a\nb\",1,1,1,1,1,1,0\nc,x,1,1,1,1,1,0",
            ":4:3: expected a whole number",
            HEADER + "a,0,1,1,1,1,1,0",
            ":2:3: expected at least 1 for Calls",
            HEADER + "a,1,1,1,1,1,1,NaN",
            ":2:15: expected a number",
            HEADER + "a,1,1",
            ":2:1: expected 8 cells, but found 3",
            HEADER + "\"a,1",
            ":2:1: this quote is never closed",
            "Name,Calls\n",
            ":1:1: the header has no column TotalDurationNs",
            "",
            ":1:1: expected a header");
    for (Map.Entry<String, String> each : cases.entrySet()) {
      Files.writeString(directory.resolve("1_pass_stats.csv"), each.getKey());
      assertThatThrownBy(this::sum)
          .isInstanceOf(InputException.class)
          .hasMessageContaining("1_pass_stats.csv" + each.getValue());
    }
  }
}

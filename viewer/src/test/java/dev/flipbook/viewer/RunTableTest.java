package dev.flipbook.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.flipbook.dump.DumpIR;
import dev.flipbook.dump.read.Run;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTableTest {
  @TempDir Path directory;

  @Test
  void aFullPageListsEveryRunAndHoldsThoseThatWentWrongFirst() throws IOException {
    for (String name : List.of("a", "b", "c")) {
      try (PassContext context =
          PassContext.builder()
              .adapter(IrAdapter.of(String.class, "ir", ir -> ir))
              .instruments(new DumpIR(directory.resolve(name)))
              .enter()) {
        Pass.<String>of("grow", ir -> ir + name).apply("x\n");
      }
    }
    Files.writeString(directory.resolve("c/.flipbook/unfinished"), "");

    String page = RunTable.toHtml(directory, Run::open, SourceFiles.NAMED_LINES, 1);
    JsonNode rows = new ObjectMapper().readTree(ViewerTest.part(page, "runs")).get("rows");
    assertThat(rows)
        .map(row -> row.get("name").asText() + " " + row.path("held").asBoolean())
        .containsExactly("c true", "a false", "b false");
    assertThat(rows).allMatch(row -> row.at("/runs/0/steps").asInt() == 1);
    assertThat(page).contains("data-0-steps").doesNotContain("data-1-", "data-2-");
  }
}

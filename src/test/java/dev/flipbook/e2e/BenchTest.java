package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchTest {
  private static final String IR = "func @f(%a: int) -> int {\n  return %a\n}\n";

  @TempDir Path directory;

  @BeforeEach
  void writeTheInput() throws IOException {
    Files.writeString(directory.resolve("f.ir"), IR);
  }

  @Test
  void theResultNeverReplacesTheInput() {
    Shell.Result result = Shell.in(directory).flipbook("bench", "f.ir", "--save", "./f.ir");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("would replace the source");
    assertThat(directory.resolve("f.ir")).hasContent(IR);
  }

  @Test
  void figuresOutliveABaselineThatHasNoneOfTheirSteps() {
    String baseline = Checkout.path("src/test/resources/formats/1/bench.json").toString();
    Shell.Result result =
        Shell.in(directory)
            .flipbook(
                "bench", "f.ir", "--quick", "--pass", "licm", "--json", "--baseline", baseline);
    assertThat(result.status()).as(result.err()).isEqualTo(2);
    assertThat(result.err()).contains("the baseline has none of the steps");
    assertThat(result.out())
        .matches(
            "\\[\\{\"step\":\\d+,\"pass\":\"licm\",\"occurrence\":1,\"ns\":[^,]+,\"error_ns\":[^,]+,"
                + "\"bytes\":[^,]+,\"rough\":true,\"ratio\":null,\"slower\":false}]\\R");
  }
}

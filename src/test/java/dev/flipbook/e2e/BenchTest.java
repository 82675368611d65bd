package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.LongTests;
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
    LongTests.require();
    String baseline = Checkout.path("src/test/resources/formats/1/bench.json").toString();
    Shell.Result result =
        Shell.in(directory)
            .flipbook(
                "bench", "f.ir", "--budget=1s", "--pass", "licm", "--json", "--baseline", baseline);
    assertThat(result.status()).as(result.err()).isEqualTo(2);
    assertThat(result.err()).contains("the baseline has none of the steps");
    assertThat(result.out())
        .matches(
            "\\[\\{\"step\":\\d+,\"pass\":\"licm\",\"occurrence\":1,\"ns\":[^,]+,\"error_ns\":[^,]+,"
                + "\"bytes\":[^,]+,\"rough\":true,\"ratio\":null,\"slower\":false,.*}]\\R");
  }

  @Test
  void theGateFailsOnBytesOnlyIfAskedTo() throws IOException {
    LongTests.require();
    Path plugin = Files.createDirectory(directory.resolve("mini"));
    String twice = "(fn, scope) -> removeUnused(fn, scope) | removeUnused(fn, scope)";
    String bench = "bench mini/sums.mini --plugin mini --pass dce#1 --budget 1s --threshold 1e9 ";
    Shell shell = Shell.in(directory);
    Programs.mini(plugin, source -> source);
    assertThat(shell.flipbook((bench + "--save a.json").split(" ", -1)).out()).contains("3 units");
    Programs.mini(plugin, source -> source.replace("FunctionPasses::removeUnused", twice));

    Shell.Result ungated = shell.flipbook((bench + "--baseline a.json").split(" ", -1));
    assertThat(ungated.status()).as(ungated.err()).isZero();
    assertThat(ungated.out()).contains("(no limit was set) in dce#1");
    String gate = "--baseline a.json --max-bytes-growth 25 --markdown - --html a.html";
    Shell.Result gated = shell.flipbook((bench + gate).split(" ", -1));
    assertThat(gated.status()).as(gated.err()).isEqualTo(1);
    assertThat(gated.out()).startsWith("| pass |").contains("| `dce#1` |", "| **MORE** |");
    assertThat(directory.resolve("a.html")).content().contains("dce#1, 3 units", "class=bad");
  }

  @Test
  void aLimitWithNoBaselineIsRefused() {
    Shell.Result result = Shell.in(directory).flipbook("bench", "f.ir", "--max-bytes-growth", "5");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("needs --baseline");
  }
}

package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Shell;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HlsTest {
  private static final String EXAMPLE = Checkout.path("examples/Circuits.java").toString();

  @TempDir Path directory;

  @Test
  void profilesTheExampleWithNoToolsAndShowsEachPass() {
    Shell.Result result = Shell.in(directory).flipbook("hls", "profile", EXAMPLE, "-O3", "--hls");
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out()).containsPattern("@Circuits.dot.*hls.module_dsp=12.*=estimate");
    assertThat(result.err()).contains("hls: @Circuits.dot (estimate", "_unroll");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void emitsC() {
    assertThat(Shell.in(directory).flipbook("run", EXAMPLE, "--emit", "c").out())
        .contains("int32_t Circuits_dot(java_int_array a, java_int_array b) {");
  }
}

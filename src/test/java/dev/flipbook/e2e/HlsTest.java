package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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
  void aTaskWhoseDirectoryAnotherProcessHoldsFailsAlone() throws IOException {
    String[] command = {"hls", "profile", EXAMPLE, "--table", "--work-dir=work", "--timeout=100ms"};
    assertThat(Shell.in(directory).flipbook(command).status()).isZero();
    Path work = directory.resolve("work");
    Path lock = work.resolve(Programs.names(work).get(0)).resolve("lock");
    try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.WRITE)) {
      channel.lock();
      Shell.Result result = Shell.in(directory).flipbook(command);
      assertThat(result.status()).isOne();
      assertThat(result.err()).startsWith("@Circuits.dot: ").contains("another run still works");
      assertThat(result.out()).contains("Circuits_total").doesNotContain("Circuits_dot");
    }
  }

  @Test
  void aMisspeltPassIsRefusedAsByRun() {
    Shell.Result result = Shell.in(directory).flipbook("hls", "profile", EXAMPLE, "--disable=dec");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("'dec'");
  }
}

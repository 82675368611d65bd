package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A compiler of records and mutable blocks that tells Flipbook nothing about its IR. */
class NoAdapterTest {
  @TempDir Path directory;

  @Test
  void itGetsADiffTrueBlameAndThePage() {
    LongTests.require();
    String classPath = Programs.compile(directory, Checkout.path("src/test/resources/Plain.java"));
    Shell shell = Shell.in(directory);
    for (String threads : new String[] {"1", "2"}) {
      assertThat(
              Shell.in(directory)
                  .with("FLIPBOOK", "dump=out" + threads)
                  .run(Shell.java("-cp", classPath, "Plain", threads)))
          .isEqualTo(new Shell.Result(0, "", ""));
    }
    assertThat(directory.resolve("out1/005_sweep.txt"))
        .hasSameTextualContentAs(directory.resolve("out2/005_sweep.txt"));
    assertThat(shell.flipbook("diff", "out1", "1").out().lines().skip(2))
        .filteredOn(line -> line.matches("[-+].*"))
        .containsExactly(
            "-    %Block2 = Block[predecessors=[]]",
            "-      instructions:",
            "-        Jump[target=%Block4]",
            "-    %Block4 = Block[predecessors=[%Block2, %Block3]]",
            "+    %Block4 = Block[predecessors=[%Block3]]");
    // The sweep renumbered every value, and wrote no line.
    assertThat(shell.flipbook("blame", "out1").out().lines())
        .filteredOn(line -> !line.startsWith("000_parse"))
        .map(line -> line.replaceAll(" *\\| *", " "))
        .containsExactly(
            "002_fold Constant[result=v2, value=5]",
            "001_unreachable %Block4 = Block[predecessors=[%Block3]]",
            "004_fold Constant[result=v2, value=5]",
            "003_unreachable %Block8 = Block[predecessors=[%Block7]]");
    assertThat(shell.flipbook("view", "out1", "-o", "page.html").status()).isZero();
    assertThat(directory.resolve("page.html")).isNotEmptyFile();
  }
}

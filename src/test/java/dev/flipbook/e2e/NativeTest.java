package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line's side of native builds. {@code hosts/native} tests each compiler. */
class NativeTest {
  @TempDir Path directory;
  private Shell shell;

  @BeforeEach
  void copyTheProject() {
    LongTests.require();
    Installed.program("gcc");
    shell = Shell.in(directory);
    shell.run(
        "cp",
        "-R",
        Checkout.path("hosts/native/src/test/resources/faults/overflow/src").toString(),
        ".");
  }

  @Test
  void bisectTakesTheUsualOptionsAndABuildInANewDirectoryEachTime() {
    Shell.Result result =
        shell.flipbook(
            "bisect",
            "--attach",
            "gcc",
            "--same-output",
            "--run",
            "hash.c|list.c",
            "--unit",
            "will_overflow",
            "--reproducer",
            "found",
            "--",
            "sh",
            "-c",
            "to=$(mktemp -d ./buildXXXXXX) && gcc -O2 src/*.c -o $to/prog && $to/prog");
    assertThat(result.out())
        .startsWith("first bad file: src/hash.c\nfirst bad step: 002_ccp1 on will_overflow\n")
        .contains("src/hash.c:6  return sum < x;", "undefined behaviour", "-fsanitize=undefined");
    assertThat(result.status()).isZero();
  }

  @Test
  void watchExitsAsTheBuildDoesAndItsRunsAreRead() {
    Shell.Result result =
        shell.flipbook(
            "watch",
            "--attach",
            "gcc",
            "--dump",
            "out",
            "--remarks",
            "--trace",
            "--",
            "sh",
            "-c",
            "cc -O3 -c src/list.c; exit 3");
    assertThat(result.status()).isEqualTo(3);
    assertThat(result.err()).contains("loop vectorized", "dump  out/src_list.c", "_trace.json");
    assertThat(shell.flipbook("diff", "out/src_list.c", "vect").out()).contains("+  vector(4) int");
  }
}

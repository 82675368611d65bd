package dev.flipbook.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code kill -9} at random moments of a dumping run: five times, and a hundred in CI. */
class KillTest {
  private static final int STEPS = 1100;

  @TempDir Path directory;

  static String textAfter(long step) {
    return (step + "\n").repeat(2000);
  }

  /** Dumps more than a thousand steps, so that it ends by widening the names. */
  static final class Victim {
    private Victim() {}

    public static void main(String[] arguments) {
      try (PassContext context =
          PassContext.builder().instruments(new DumpIR(Path.of(arguments[0]))).enter()) {
        String ir = "";
        for (int i = 0; i < STEPS; i++) {
          String next = textAfter(i);
          ir = Pass.<String>of("p", unused -> next).apply(ir);
          System.out.println(i);
        }
      }
    }
  }

  @Test
  void everyFinishedStepCanBeRead() throws IOException, InterruptedException {
    Random random = new Random(9);
    for (int kill = 0; kill < (LongTests.areOn() ? 100 : 5); kill++) {
      Path dumps = directory.resolve("run" + kill);
      int finished = kill % 20 == 4 ? STEPS : 1 + random.nextInt(40);
      Process victim =
          Shell.in(directory)
              .prepare(
                  Shell.java(
                      "-cp",
                      Checkout.path("src/test/target/test-classes")
                          + File.pathSeparator
                          + Programs.JAR,
                      Victim.class.getName(),
                      dumps.toString()))
              .start();
      try {
        assertThat(victim.inputReader(UTF_8).lines().limit(finished).count()).isEqualTo(finished);
        java.util.concurrent.locks.LockSupport.parkNanos(
            random.nextInt(finished == STEPS ? 30_000_000 : 3_000_000));
      } finally {
        victim.destroyForcibly().waitFor();
      }
      try (Run run = Run.open(dumps)) {
        assertThat(run.steps()).hasSizeGreaterThanOrEqualTo(finished);
        for (RunStep step : run.steps()) {
          assertThat(run.textAfter(step)).contains(textAfter(step.number()));
        }
      }
    }
  }
}

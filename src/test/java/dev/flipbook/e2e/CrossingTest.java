package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The driver on a pipeline that goes from one IR to another. */
class CrossingTest {
  private static final String PIPELINE = "simplify,lower,function(fold)";

  @TempDir static Path directory;

  @BeforeAll
  static void build() throws IOException {
    Programs.compile(directory, Checkout.path("src/test/resources/Crossing.java"));
    Files.writeString(
        Files.createDirectories(directory.resolve("META-INF/services"))
            .resolve("dev.flipbook.pipeline.PassPlugin"),
        "Crossing\n");
    Files.writeString(directory.resolve("a.sum"), "1 + 0 + 2 + 4\n");
  }

  private static Shell.Result flipbook(String words) {
    return Shell.in(directory).flipbook((words + " --plugin .").split(" ", -1));
  }

  @Test
  void runPrintsTheLastIr() {
    assertThat(flipbook("run a.sum --passes " + PIPELINE))
        .isEqualTo(new Shell.Result(0, "main:\n  push 3\n  push 4\n  add\n", ""));
  }

  @Test
  void aPassOfAnotherIrSaysWhereItBelongs() {
    LongTests.require();
    assertThat(flipbook("run a.sum --passes simplify,function(fold)").err())
        .contains("--passes:1:10: function(...) works on a Program: put lower before it");
    assertThat(flipbook("run a.sum --passes fixpoint(lower)").err())
        .contains("--passes:1:10: lower turns the IR into a Program, so it can't stand in a group");
    assertThat(flipbook("passes a.sum").out()).contains("lower,function(...) takes fold");
  }

  @Test
  void aTestChecksTheLastIr() throws IOException {
    LongTests.require();
    Path test =
        Files.writeString(
            directory.resolve("t.sum"), "; RUN: --passes " + PIPELINE + "\n5 + 0 + 6\n");
    assertThat(flipbook("test t.sum --update").status()).isZero();
    assertThat(test).content().contains("push 11");
    Files.writeString(test, Files.readString(test).replace("+ 6", "+ 7"));
    assertThat(flipbook("test t.sum").out()).contains("0 passed, 1 failed");
  }

  @Test
  void aLoweringThatFailedIsReplayed() {
    LongTests.require();
    Shell broken = Shell.in(directory).with("BROKEN", "yes");
    broken.flipbook(
        "run", "a.sum", "--plugin", ".", "--passes", "lower,depth", "--reproducer", "crash");
    assertThat(broken.flipbook("replay", "crash", "--plugin", ".").err()).contains("too deep");
    assertThat(flipbook("replay crash").out()).isEqualTo("Number[value=7]");
  }

  @Test
  void benchMeasuresTheStepsOfBothIrs() {
    LongTests.requireSlowest();
    Shell.Result result = flipbook("bench a.sum --quick --passes " + PIPELINE);
    assertThat(result.out()).as(result.err()).contains("simplify", "lower", "fold");
  }
}

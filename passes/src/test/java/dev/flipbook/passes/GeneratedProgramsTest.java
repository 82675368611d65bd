package dev.flipbook.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.frontend.Compilation;
import dev.flipbook.frontend.JavaFrontend;
import dev.flipbook.ir.IrModule;
import dev.flipbook.testing.Jvm;
import dev.flipbook.testing.RandomJava;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Random methods, compiled by javac and by us. Run its {@code main} for a longer search. */
class GeneratedProgramsTest {
  private static final int METHODS = 40;

  @Test
  void agreeWithTheJvm() {
    Oracle oracle = new Oracle(6, 3);
    LongStream.range(0, 3).forEach(seed -> check(oracle, seed));
    assertThat(oracle.faults).isEmpty();
    assertThat(oracle.shares).hasSizeGreaterThanOrEqualTo(3 * METHODS);
    assertThat(oracle.unfinished).isZero();
    assertThat(oracle.traps).isBetween(1, oracle.calls / 3);
  }

  @Test
  void catchAWrongPass() {
    String source = RandomJava.generate(0, METHODS);
    String wrong =
        JavaFrontend.compile(source, "Generated.java")
            .module()
            .toString()
            .replace("= sub ", "= add ");
    Class<?> compiled = Jvm.load(RandomJava.CLASS_NAME, source);
    Oracle oracle = new Oracle(6, 0);
    oracle.check(IrModule.parse(wrong, "wrong.ir"), unused -> compiled, 0);
    assertThat(oracle.faults).isNotEmpty();
  }

  private static void check(Oracle oracle, long seed) {
    Compilation compilation =
        oracle.check(RandomJava.CLASS_NAME, RandomJava.generate(seed, METHODS), seed);
    compilation.leftOut().forEach(method -> oracle.faults.add("seed " + seed + ": " + method));
    String text = Oracle.apply(Passes.pipeline(), 3, compilation.module()).toString();
    if (!IrModule.parse(text, "printed").toString().equals(text)) {
      oracle.faults.add("seed " + seed + ": the text does not round-trip");
    }
  }

  /** Takes the first seed and a number of seconds. */
  public static void main(String[] arguments) {
    Oracle oracle = new Oracle(8, 4);
    long first = Long.parseLong(arguments[0]);
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(arguments[1]));
    long seed = first;
    for (; System.nanoTime() < end; seed++) {
      try {
        check(oracle, seed);
      } catch (VerifyError e) {
        // A rare fault of javac 17, around a switch expression in a condition.
        System.out.println("seed " + seed + " not compared: the JVM refuses javac's own class");
      } catch (RuntimeException e) {
        oracle.faults.add("seed " + seed + ": " + e);
      }
    }
    oracle.faults.forEach(System.out::println);
    System.out.println(
        (seed - first)
            + " programs of "
            + METHODS
            + " random methods from seed "
            + first
            + ": "
            + oracle);
    System.exit(oracle.faults.isEmpty() ? 0 : 1);
  }
}

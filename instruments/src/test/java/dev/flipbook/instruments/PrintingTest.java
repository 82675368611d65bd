package dev.flipbook.instruments;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.Fixpoint;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.Option;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Sequential;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PrintingTest {
  private final StringBuilder out = new StringBuilder();
  private final List<String> warnings = new ArrayList<>();
  private final Pass<StringBuilder> pipeline =
      Sequential.of(
          "s",
          Lines.replacing("dce", "1", "3"),
          Lines.replacing("idle", "x", "y"),
          Lines.replacing("dce", "2", "4"));

  private void run(PassInstrument... instruments) {
    try (PassContext context =
        PassContext.builder()
            .adapter(new Lines())
            .warnings(warnings::add)
            .instruments(instruments)
            .enter()) {
      pipeline.apply(new StringBuilder("f=1\ng=2\n"));
    }
  }

  @Test
  void namedPassesArePrintedWithTheirMetadata() {
    run(new PassPrintingInstrument(List.of("idle"), List.of("dce#2"), out));
    assertThat(out)
        .hasToString(
            """
        // ---- before step 001_idle (idle#1, opt level 0) ----
        f=3
        g=2
        // ---- after step 002_dce (dce#2, opt level 0) ----
        f=3
        g=4
        """);
  }

  @Test
  void allPassesArePrintedAndCanBeNarrowedToAUnit() {
    run(
        new PrintBeforeAll(out).onlyUnits("g"::equals),
        new PrintAfterAll(out).onlyUnits("f"::equals));
    assertThat(out.toString().lines().filter(line -> !line.startsWith("//")))
        .containsExactly("g=2", "f=3", "g=2", "f=3", "g=2", "f=3");
    assertThat(warnings).isEmpty();
  }

  @Test
  void printersDefaultToStandardError() {
    PrintStream original = System.err;
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    System.setErr(new PrintStream(err, true, UTF_8));
    try (PassContext context =
        PassContext.builder()
            .flags(
                Flags.parse("print-after-all,print-before=p,time,json,remarks,pass-stats", "test"))
            .enter()) {
      Pass.<String>withScope(
              PassInfo.of("p").asMandatory(),
              (ir, scope) -> {
                scope.count("folded", 12);
                scope.remark("f", () -> "not inlined");
                return "b";
              })
          .apply("a");
    } finally {
      System.setErr(original);
    }
    assertThat(err.toString(UTF_8))
        .startsWith(
            "// ---- before step 000_p (p#1, opt level 0, mandatory) ----\na\n// ---- after")
        .contains(
            "\nb\n",
            "{\"step\":0,\"pass\":\"p\",\"unit\":\"f\",\"message\":\"not inlined\",\"location\":null}\n",
            "[{\"name\":\"p\",\"runs\":1,",
            "{\"p\":{\"folded\":12}}\n");
  }

  @Test
  void statisticsAddUpAndRemarksNameTheirStep() {
    PassStatistics statistics = new PassStatistics();
    Pass<String> pass =
        Pass.withScope(
            PassInfo.of("p"),
            (ir, scope) -> {
              scope.count("folded", 6);
              scope.remark("f", () -> "two\nlines");
              scope.remark("g", () -> "hidden");
              return ir;
            });
    try (PassContext context =
        PassContext.builder()
            .instruments(statistics, new PrintRemarks(out).onlyUnits("f"::equals))
            .enter()) {
      pass.apply(pass.apply(""));
    }
    assertThat(statistics.render()).isEqualTo("p  12  folded\n");
    assertThat(out).hasToString("remark: 000_p: f: two lines\nremark: 001_p: f: two lines\n");
  }

  @Test
  void typosAndFiltersThatMatchNothingAreReported() {
    run(
        new PassPrintingInstrument(List.of(), List.of("dec"), out),
        new PrintAfterAll(out).onlyUnits("h"::equals));
    assertThat(out).isEmpty();
    assertThat(warnings)
        .containsExactly(
            "nothing was printed: no unit matched the filter",
            "no pass named 'dec' was reached; did you mean 'dce'?");
  }

  @Test
  void onlyChangesAreShown() {
    run(new PrintChanged(out));
    assertThat(out.toString())
        .startsWith(
            "--- before step 000_dce\n+++ after step 000_dce\n@@ -1,2 +1,2 @@\n-f=1\n+f=3\n g=2\n--- before step 002_dce")
        .doesNotContain("idle");
    out.setLength(0);
    run(new PrintChanged(out).onlyUnits("g"::equals));
    assertThat(out)
        .hasToString("--- before step 002_dce\n+++ after step 002_dce\n@@ -1 +1 @@\n-g=2\n+g=4\n");
  }

  @Test
  void anUnprintableIrAsksForAnAdapter() {
    for (PassInstrument printer : List.of(new PrintAfterAll(out), new PrintChanged(out))) {
      try (PassContext context = PassContext.builder().instruments(printer).enter()) {
        assertThatThrownBy(
                () -> Pass.of("p", ir -> ir).apply(Thread.currentThread().getContextClassLoader()))
            .hasMessageContaining("IrAdapter");
      }
    }
  }

  @Property(seed = "4", tries = 200)
  void noSetOfInstrumentsChangesTheResult(@ForAll long seed) {
    Random random = new Random(seed);
    List<Pass<StringBuilder>> passes = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      Pass<StringBuilder> pass =
          random.nextBoolean()
              ? Lines.replacing("pad", "=" + random.nextInt(3), "=0" + random.nextInt(3))
              : Lines.replacing("trim", "=00", "=0");
      passes.add(
          switch (random.nextInt(4)) {
            case 0 -> Fixpoint.of("f", pass).withBound(3);
            case 1 -> Pass.of(PassInfo.of("outer").withOptLevel(random.nextInt(4)), pass::apply);
            default -> pass;
          });
    }
    List<PassInstrument> instruments =
        new ArrayList<>(
            List.of(
                new PassTimingInstrument(),
                new PassPrintingInstrument(List.of("pad"), List.of("trim"), out),
                new PrintBeforeAll(out),
                new PrintAfterAll(out),
                new PrintChanged(out),
                new TimeSummary(),
                new VerifyEach(),
                new PassStatistics(),
                new PrintRemarks(out),
                new StepLimit(Long.MAX_VALUE)));
    Collections.shuffle(instruments, random);
    List<String> results = new ArrayList<>();
    for (int count : new int[] {0, 1 + random.nextInt(instruments.size())}) {
      try (PassContext context =
          PassContext.builder()
              .adapter(new Lines())
              .warnings(warnings::add)
              .disable("pad#2")
              .checkInstruments()
              .instruments(instruments.subList(0, count).toArray(new PassInstrument[0]))
              .enter()) {
        results.add(
            Sequential.of("s", passes).apply(new StringBuilder("f=0\ng=1\nh=2\n")).toString());
      }
    }
    assertThat(results.get(1)).isEqualTo(results.get(0));
  }

  @Test
  void everyPrinterWarnsOfAFilterThatMatchedNothing() {
    for (PassInstrument printer :
        List.of(
            new PrintBeforeAll(out).onlyUnits("h"::equals),
            new PrintChanged(out).onlyUnits("h"::equals),
            new PassPrintingInstrument(List.of("dce"), List.of(), out).onlyUnits("h"::equals))) {
      run(printer);
    }
    assertThat(warnings).hasSize(3).containsOnly("nothing was printed: no unit matched the filter");
  }

  @Test
  void aPassThatFailsStillShowsItsOptionsItsRemarksAndItsRun() {
    TimeSummary summary = new TimeSummary();
    Pass<String> crash =
        Pass.<String>withScope(
                PassInfo.of("p").withOptions(Option.ofBoolean("deep", false)),
                (ir, scope) -> {
                  scope.remark("", () -> "about to fail");
                  throw new IllegalStateException("boom");
                })
            .with("deep", "true");
    try (PassContext context =
        PassContext.builder()
            .instruments(new PrintBeforeAll(out), new PrintRemarks(out), summary)
            .enter()) {
      assertThatThrownBy(() -> crash.apply("")).hasMessage("boom");
      assertThatThrownBy(() -> crash.apply("")).hasMessage("boom");
      assertThat(summary.render()).containsPattern("\np +2 +\\? ");
      Pass.<String>of("p", ir -> "changed").apply("");
    }
    assertThat(out)
        .startsWith(
            "// ---- before step 000_p (p#1, opt level 0, deep=true) ----\nremark: 000_p: about to fail\n");
    assertThat(summary.render()).containsPattern("\np +3 +1\\+\\? ");
  }
}

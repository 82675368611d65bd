package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.testing.Shell;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Dumps that are held in memory until their run has failed or been slow. */
class FlightRecorderTest {
  @TempDir Path directory;
  private final List<String> warnings = new ArrayList<>();
  private final AtomicLong now = new AtomicLong();
  private final AtomicInteger prints = new AtomicInteger();

  private static final Pass<StringBuilder> GROW = Pass.of("grow", ir -> ir.append('x'));
  private static final Pass<StringBuilder> CRASH =
      Pass.of("crash", ir -> ir.append(1 / (ir.length() - 2)));

  private PassContext.Builder context(DumpIR.Builder dump) {
    return PassContext.builder().clock(now::get).warnings(warnings::add).instruments(dump.build());
  }

  private DumpIR.Builder dump(String name) {
    return DumpIR.builder(directory.resolve(name));
  }

  private Map<String, String> files(String name) throws IOException {
    Path root = directory.resolve(name);
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(Files::isRegularFile)
          .collect(Collectors.toMap(file -> root.relativize(file).toString(), TextFiles::read));
    }
  }

  @Test
  void aFailedRunsDumpIsTheOneThatItWouldHaveHadAnyway() throws IOException {
    Pass<StringBuilder> pipeline = Sequential.of("s", GROW, Pass.of("off", ir -> ir), GROW, CRASH);
    try (PassContext context =
        context(dump("kept").onlyIfFailed())
            .instruments(dump("always").build())
            .disable("off")
            .enter()) {
      assertThatThrownBy(() -> pipeline.apply(new StringBuilder()))
          .isInstanceOf(ArithmeticException.class);
    }
    assertThat(files("kept")).containsEntry("001_grow.txt", "xx").isEqualTo(files("always"));
  }

  @Test
  void aRunThatTheHostFailedIsReadAsFailed() throws IOException {
    for (String name : List.of("good", "bad")) {
      try (PassContext context =
          context(dump(name + "-kept").onlyIfFailed())
              .instruments(dump(name).build())
              .name(name)
              .enter()) {
        GROW.apply(new StringBuilder());
        if (name.equals("bad")) {
          context.failRun();
        }
      }
      try (Run run = Run.open(directory.resolve(name))) {
        assertThat(run.hasFailed()).isEqualTo(name.equals("bad"));
      }
    }
    assertThat(files("bad-kept")).isEqualTo(files("bad"));
  }

  @Test
  void eachOutermostPipelineIsARunAndNoneReplacesAnother() throws IOException {
    Lowering<StringBuilder, StringBuilder> chain = GROW.then(CRASH);
    Pass<StringBuilder> survive =
        Pass.of("survive", ir -> ir.append(catchThrowable(() -> CRASH.apply(ir)) != null));
    try (PassContext context = context(dump("out").onlyIfFailed()).enter()) {
      for (String input : List.of("a", "fine", "b")) {
        assertThat(catchThrowable(() -> chain.apply(new StringBuilder(input))) == null)
            .isEqualTo(input.equals("fine"));
      }
      assertThat(survive.apply(new StringBuilder("ab"))).hasToString("abtrue");
    }
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("out", "out.2");
    assertThat(files("out")).containsEntry("000_grow.txt", "ax");
    assertThat(files("out.2")).containsEntry("004_grow.txt", "bx");
  }

  @Test
  void anImmutableIrIsPrintedOnlyForARunThatIsSlow() {
    IrAdapter<Long> adapter =
        new IrAdapter<>() {
          @Override
          public Class<Long> type() {
            return Long.class;
          }

          @Override
          public String print(Long ir) {
            prints.incrementAndGet();
            return ir.toString();
          }

          @Override
          public boolean isImmutable() {
            return true;
          }
        };
    Pass<Long> wait = Pass.of("wait", now::addAndGet);
    try (PassContext server =
        context(dump("{name}").onlyIfSlower(Duration.ofNanos(10))).adapter(adapter).enter()) {
      for (long nanos : new long[] {10, 11}) {
        try (PassContext request = PassContext.builder().inherit().name("took_" + nanos).enter()) {
          wait.apply(nanos);
          assertThat(prints).hasValue(0);
        }
      }
    }
    assertThat(directory.toFile().list()).containsExactly("took_11");
    assertThat(directory.resolve("took_11/000_wait.txt")).hasContent("21");
  }

  @Test
  void beyondItsMemoryTheStartIsDroppedAndTheDumpSaysSo() throws IOException {
    Pass<StringBuilder> fail = Pass.of("fail", ir -> ir.insert(-1, "x"));
    try (PassContext context = context(dump("out").onlyIfFailed().memory(5000)).enter()) {
      assertThatThrownBy(
              () ->
                  Sequential.of("s", Collections.nCopies(50, GROW))
                      .then(fail)
                      .apply(new StringBuilder()))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
    assertThat(files("out").get(".flipbook/manifest.jsonl")).contains("\"dropped_steps\":47}");
    assertThat(files("out"))
        .containsEntry(".flipbook/inputs/47.txt", "x".repeat(47))
        .containsKey("049_grow.txt");
    assertThat(warnings).singleElement().asString().endsWith("without the first 47 steps");
  }

  @Test
  void aNamedRunThatFailsInsideAnotherPassIsKept() {
    Pass<StringBuilder> driver =
        Pass.of(
            "driver",
            ir -> {
              try (PassContext inner = PassContext.builder().inherit().name("sub").enter()) {
                return CRASH.apply(ir);
              } catch (ArithmeticException fallBack) {
                return ir;
              }
            });
    try (PassContext context = context(dump("{name}").onlyIfFailed()).enter()) {
      driver.apply(new StringBuilder("ab"));
    }
    assertThat(directory.toFile().list()).containsExactly("sub");
  }

  /** Makes 300 immutable IRs of a megabyte each, and then fails. */
  public static final class LargeIr implements IrAdapter<long[]> {
    @Override
    public Class<long[]> type() {
      return long[].class;
    }

    @Override
    public String print(long[] ir) {
      return Long.toString(ir[0]);
    }

    @Override
    public boolean isImmutable() {
      return true;
    }

    public static void main(String[] arguments) {
      Pass<long[]> next =
          Pass.of(
              "next",
              ir -> {
                long[] copy = ir.clone();
                if (++copy[0] > 300) {
                  throw new IllegalStateException("the end");
                }
                return copy;
              });
      DumpIR recorder = DumpIR.builder(Path.of("out")).onlyIfFailed().build();
      try (PassContext context =
          PassContext.builder().adapter(new LargeIr()).instruments(recorder).enter()) {
        Sequential.of("s", Collections.nCopies(301, next)).apply(new long[1 << 17]);
      } catch (IllegalStateException e) {
        System.out.print(e.getMessage());
      }
    }
  }

  @Test
  void theRecorderGivesWayBeforeTheHeapRunsOut() {
    String classPath = System.getProperty("java.class.path");
    Shell.Result result =
        Shell.in(directory).run(Shell.java("-Xmx64m", "-cp", classPath, LargeIr.class.getName()));
    assertThat(result.out()).as(result.err()).isEqualTo("the end");
    try (Run run = Run.open(directory.resolve("out"))) {
      RunStep last = run.steps().get(run.steps().size() - 1);
      assertThat(run.textBefore(last)).contains("300");
      assertThat(result.err())
          .contains("without the first " + (301 - run.steps().size()) + " steps");
    }
  }
}

package dev.flipbook.trace;

import static dev.flipbook.trace.TraceFiles.tracing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.pipeline.StepHandle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceInstrumentTest {
  private static final Domain D = Domain.create("d");
  private static final Pass<String> MARKED =
      Pass.of(
          "marked",
          ir -> {
            D.task("phase").close();
            return ir + "!";
          });

  @TempDir Path directory;

  private TraceFiles record(Runnable work) {
    try (PassContext context = tracing(directory).enter()) {
      work.run();
    }
    return new TraceFiles(directory);
  }

  /** Every row of the CSV files must come out of the other formats with the same times. */
  private static void assertFormatsAgree(TraceFiles files) throws IOException {
    List<String> rows = new ArrayList<>();
    for (String kind : List.of("pass_trace", "marker_api_trace")) {
      for (CSVRecord row : files.csv(kind)) {
        rows.add(row.get(1) + " " + row.get(5) + " " + row.get(6));
      }
    }
    Collections.sort(rows);
    assertThat(
            files.perfetto().slices.stream()
                .map(slice -> slice.name() + " " + slice.start() + " " + slice.end())
                .sorted())
        .isEqualTo(rows);
    List<String> events = new ArrayList<>();
    for (var event : files.json("X")) {
      long start = event.get("ts").decimalValue().movePointRight(3).longValueExact();
      long duration = event.get("dur").decimalValue().movePointRight(3).longValueExact();
      events.add(event.get("name").asText() + " " + start + " " + (start + duration));
    }
    assertThat(events.stream().sorted()).isEqualTo(rows);
  }

  @Test
  void stepsAndTasksAreInEveryFormat() throws IOException {
    TraceFiles files =
        record(() -> Sequential.of("all", Pass.of("same", (String ir) -> ir), MARKED).apply(""));

    assertThat(files.kinds())
        .containsExactlyInAnyOrder(
            "agent_info.csv",
            "pass_trace.csv",
            "marker_api_trace.csv",
            "pass_stats.csv",
            "marker_api_stats.csv",
            "domain_stats.csv",
            "results.json",
            "results.pftrace");
    assertThat(Files.readString(files.path("marker_api_trace.csv")))
        .matches(
            "\"Domain\",\"Function\",\"Process_Id\",\"Thread_Id\",\"Correlation_Id\","
                + "\"Start_Timestamp\",\"End_Timestamp\"\n\"d\",\"d::phase\","
                + ProcessHandle.current().pid()
                + ",\\d+,1,\\d+,\\d+\n");
    assertThat(files.column("domain_stats", "Name")).containsExactlyInAnyOrder("PASS", "d");
    assertFormatsAgree(files);
    PerfettoTrace trace = files.perfetto();
    assertThat(trace.slice("same").arguments())
        .isEqualTo(Map.of("step", 0L, "unit", "", "changed", false));
    assertThat(files.json("X").get(0).get("args")).hasToString("{\"step\":0,\"changed\":false}");
    assertThat(trace.slice("marked").arguments()).containsEntry("changed", true);
    assertThat(trace.slice("d::phase").depth()).isEqualTo(1);
    assertThat(trace.trackName(trace.slice("same").track()))
        .isEqualTo(Thread.currentThread().getName());
    assertThat(trace.counters.get("heap used")).allMatch(bytes -> bytes > 0).isNotEmpty();
  }

  @Test
  void statisticsMatchTheFiguresOfRocprof() throws IOException {
    AtomicLong clock = new AtomicLong();
    try (PassContext context = tracing(directory).clock(clock::get).enter()) {
      for (long nanos : new long[] {830, 139873418}) {
        Pass.of("p", (String ir) -> ir + clock.addAndGet(nanos)).apply("");
      }
    }
    assertThat(Files.readAllLines(new TraceFiles(directory).path("pass_stats.csv")))
        .containsExactly(
            "\"Name\",\"Calls\",\"TotalDurationNs\",\"AverageNs\",\"Percentage\",\"MinNs\",\"MaxNs\",\"StdDev\"",
            "\"p\",2,139874248,69937124.000000,100.00,830,139873418,98904855.476912");
  }

  @Test
  void tasksAndStepsThatOverlapAtRandomKeepTheirTimes() throws IOException {
    Random random = new Random(7);
    TraceFiles files =
        record(
            () -> {
              List<Runnable> endings = new ArrayList<>();
              for (int i = 0; i < 3000; i++) {
                if (endings.size() > random.nextInt(8)) {
                  endings.remove(random.nextInt(endings.size())).run();
                } else if (random.nextBoolean()) {
                  String domain = "d" + random.nextInt(3);
                  Tasks.startTask(domain + "::t" + i);
                  endings.add(() -> Tasks.endTask(domain));
                } else {
                  StepHandle step =
                      PassContext.current().ask(PassInfo.of("s" + i), "f", null, () -> "");
                  step.begin(() -> "");
                  endings.add(() -> step.end(() -> ""));
                }
              }
              endings.forEach(Runnable::run);
            });
    assertThat(files.perfetto().slices).hasSizeGreaterThanOrEqualTo(1500);
    assertThat(files.json("X"))
        .filteredOn(event -> event.get("cat").asText().equals("PASS"))
        .isNotEmpty()
        .allMatch(event -> event.at("/args/unit").asText().equals("f"));
    assertFormatsAgree(files);
  }

  @Test
  void stepsThatBeginInTheSameNanosecondKeepTheirNames() throws IOException {
    AtomicLong clock = new AtomicLong(100);
    Pass<String> inner = Pass.of("inner", ir -> ir + clock.addAndGet(5));
    try (PassContext context = tracing(directory).clock(clock::get).enter()) {
      Pass.of("outer", (String ir) -> inner.apply(ir) + clock.addAndGet(5)).apply("");
    }
    assertFormatsAgree(new TraceFiles(directory));
  }

  @Test
  void whatIsOpenAtTheEndIsMarkedAndStaysOnItsThread() throws Exception {
    try (PassContext context = tracing(directory).build()) {
      Thread thread =
          new Thread(
              () -> {
                context.ask(PassInfo.of("stuck"), "", null, () -> "").begin(() -> "");
                Tasks.startTask("d::open");
              },
              "other");
      thread.start();
      thread.join();
    }
    TraceFiles files = new TraceFiles(directory);
    assertFormatsAgree(files);
    PerfettoTrace trace = files.perfetto();
    assertThat(trace.slice("d::open [unfinished]").arguments()).containsEntry("unfinished", true);
    assertThat(trace.trackName(trace.slice("stuck [unfinished]").track())).isEqualTo("other");
  }

  @Test
  void aStepThatThrowsIsMarked() throws IOException {
    Pass<String> broken = Pass.of("broken", ir -> ir.substring(1));
    TraceFiles files = record(() -> assertThatThrownBy(() -> broken.apply("")).isNotNull());
    assertThat(files.perfetto().slice("broken").arguments()).containsEntry("failed", true);
  }

  @Test
  void namesStayText() throws IOException {
    List<String> names =
        List.of("a,\"b\"\nc\\", "最適化 😀 " + "x".repeat(300), "=1+1", "@x", "-2", "'=kept");
    TraceFiles files =
        record(() -> names.forEach(name -> Pass.of(name, (String ir) -> ir).apply("")));

    assertThat(files.column("pass_trace", "Function"))
        .containsExactly(names.get(0), names.get(1), "'=1+1", "'@x", "'-2", "''=kept");
    assertThat(files.column("pass_stats", "Name")).contains("'=1+1", names.get(0));
    assertThat(files.json("X")).extracting(event -> event.get("name").asText()).isEqualTo(names);
    assertThat(files.perfetto().slices).extracting(PerfettoTrace.Slice::name).isEqualTo(names);
  }

  @Test
  void eachThreadHasItsTrackAndLosesNothing() throws IOException {
    Runnable work =
        () -> {
          Thread.currentThread().interrupt();
          for (int i = 0; i < 3000; i++) {
            D.task("t").close();
          }
        };
    TraceFiles files =
        record(
            () ->
                Stream.generate(
                        () -> CompletableFuture.runAsync(work, job -> new Thread(job).start()))
                    .limit(8)
                    .toList()
                    .forEach(CompletableFuture::join));
    assertThat(files.column("marker_api_stats", "Calls")).containsExactly("24000");
    assertThat(new HashSet<>(files.column("marker_api_trace", "Thread_Id"))).hasSize(8);
    assertThat(files.column("marker_api_trace", "Correlation_Id")).containsOnly("-1");
  }

  @Test
  void aSecondSetOverwritesNothingAndJoinsTheFirstWithCat() throws IOException {
    record(() -> MARKED.apply(""));
    record(() -> MARKED.apply(""));
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (String set : List.of("", "-2")) {
      Files.copy(
          directory.resolve(ProcessHandle.current().pid() + set + "_results.pftrace"), joined);
    }
    assertThat(new PerfettoTrace(joined.toByteArray()).slices)
        .extracting(PerfettoTrace.Slice::name)
        .containsExactly("d::phase", "marked", "d::phase", "marked");
  }

  @Test
  void flagsChooseTheFiles() throws IOException {
    Flags flags = Flags.parse("stats", "test").with("output-dir", directory.toString());
    PassContext.builder().flags(flags).build().close();
    assertThat(new TraceFiles(directory).kinds())
        .containsExactlyInAnyOrder(
            "agent_info.csv", "pass_stats.csv", "marker_api_stats.csv", "domain_stats.csv");
    assertThatThrownBy(() -> PassContext.builder().flags(flags.with("output-format", "csv,pftrac")))
        .hasMessage("unknown output format 'pftrac'; did you mean 'pftrace'?");
  }

  @Test
  void aFileWithOneOfTheSetsNamesStays(@TempDir Path out) throws IOException {
    long pid = ProcessHandle.current().pid();
    Path mine = Files.writeString(out.resolve(pid + "_pass_trace.csv"), "mine");
    TraceFiles.tracing(out).build().close();
    assertThat(mine).hasContent("mine");
    assertThat(out.resolve(pid + "-2_pass_trace.csv")).exists();
  }
}

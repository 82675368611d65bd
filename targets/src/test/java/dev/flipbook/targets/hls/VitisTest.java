package dev.flipbook.targets.hls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.ir.IrModule;
import dev.flipbook.targets.hls.internal.design.Design;
import dev.flipbook.targets.hls.internal.design.Elaboration;
import dev.flipbook.testing.Installed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the script in tclsh, under a stand-in that does what the names of the part and the task say.
 */
class VitisTest {
  private static final String STAND_IN =
      """
      foreach name {open_project open_solution create_clock set_clock_uncertainty} {
        proc $name args {}
      }
      proc set_top name { set ::top $name }
      proc set_part name { set ::part $name }
      proc add_files name { if {![file exists $name]} { exit 3 } }
      proc save {file mode text} {
        set out [open $file $mode]
        fconfigure $out -encoding utf-8
        puts -nonewline $out $text
        close $out
      }
      proc csynth_design {} {
        save ../runs a "$::top "
        save ../part w $::part
        if {$::top eq "K_bad"} { puts "ERROR: no good"; exit 1 }
        if {$::part eq "crash"} { puts "Abnormal termination"; exit 0 }
        if {$::part eq "hang"} { save ../child w [exec sleep 600 &]; after 600000 }
        file mkdir project/solution/syn/report
        file copy ../../report.xml project/solution/syn/report/${::top}_csynth.xml
      }
      source [lindex $argv end]
      exit 4
      """;
  private static final IrModule GOOD = Samples.java("static int good(int x) { return x; }");

  @TempDir Path directory;

  @BeforeEach
  void install() throws IOException {
    Path tclsh = Installed.program("tclsh");
    Path tool = directory.resolve("vitis_hls");
    Files.writeString(directory.resolve("vitis_hls.tcl"), STAND_IN);
    Files.writeString(tool, "#!/bin/sh\n'" + tclsh + "' \"$0.tcl\" \"$@\"\n");
    assertThat(tool.toFile().setExecutable(true)).isTrue();
    Files.writeString(directory.resolve("report.xml"), Samples.xml("", ""));
  }

  private TaskProfiles profile(IrModule module, SynthesisConfig config) {
    return new Profiler(Synthesizer.vitis(directory.resolve("vitis_hls")))
        .profileTasks(module, directory.resolve("my [work] $dir"), config);
  }

  private String saved(String name) throws IOException {
    return Files.readString(directory.resolve("my [work] $dir").resolve(name));
  }

  @Test
  void readsARealReport() throws IOException {
    Files.write(
        directory.resolve("report.xml"), Files.readAllBytes(Samples.report("v2020.1_dft8.xml")));
    assertThat(profile(GOOD, new SynthesisConfig()).annotatedModule().toString())
        .contains("hls.module_latency=77", "hls.module_dsp=32", "hls.synthesizer=vitis");
  }

  @Test
  void namesStayTextAndAnUnchangedTaskRunsOnce() throws IOException {
    String part = "x} [exit 9] $y \"ü\" \\\n;{";
    for (int time = 0; time < 2; time++) {
      assertThat(profile(GOOD, new SynthesisConfig().withPart(part)).failures()).isEmpty();
    }
    assertThat(saved("part")).isEqualTo(part);
    assertThat(saved("runs")).isEqualTo("K_good ");
  }

  @Test
  void runsThatShareADirectoryTakeTurns() throws Exception {
    Design design = Elaboration.of(GOOD, GOOD.functions().get(0));
    SynthesisConfig config = new SynthesisConfig();
    List<CompletableFuture<TaskProfiles>> waiting = new ArrayList<>();
    try (TaskDirectory held =
        TaskDirectory.open(design, directory.resolve("my [work] $dir"), config.timeout())) {
      for (int i = 0; i < 3; i++) {
        waiting.add(
            CompletableFuture.supplyAsync(
                () -> profile(GOOD, config), work -> new Thread(work).start()));
      }
      IrModule edited = Samples.java("static int good(int x) { return 12345; }");
      assertThat(profile(edited, config.withTimeout(Duration.ofMillis(1))).failures().toString())
          .contains("another run still works here");
      assertThat(held.path.resolve("task.c")).content().doesNotContain("12345");
    }
    assertThat(waiting).allMatch(run -> run.join().results().size() == 1);
    assertThat(saved("runs")).isEqualTo("K_good ");
  }

  @Test
  void aFailureShowsItsLogAndLosesNothing() {
    TaskProfiles profiles =
        profile(Samples.java("static void bad() {} static void good() {}"), new SynthesisConfig());
    assertThat(profiles.results()).hasSize(1);
    assertThat(profiles.failures().values().toString()).contains("status 1", "ERROR: no good");
  }

  @Test
  void aCrashWithStatusZeroIsNotHiddenByTheLastReport() {
    SynthesisConfig patient = new SynthesisConfig().withTimeout(ChronoUnit.FOREVER.getDuration());
    assertThat(profile(GOOD, patient).results()).hasSize(1);
    assertThat(profile(GOOD, new SynthesisConfig().withPart("crash")).failures().toString())
        .contains("left no report", "Abnormal termination");
  }

  @Test
  void aTimeoutEndsTheWholeTree() throws Exception {
    SynthesisConfig config =
        new SynthesisConfig().withPart("hang").withTimeout(Duration.ofSeconds(2));
    assertThat(profile(GOOD, config).failures().toString()).contains("timeout of 2.0 s");
    long child = Long.parseLong(saved("child"));
    // A process that has ended has no command, even before it is reaped.
    BooleanSupplier runs =
        () -> ProcessHandle.of(child).flatMap(it -> it.info().command()).isPresent();
    for (int wait = 0; wait < 200 && runs.getAsBoolean(); wait++) {
      Thread.sleep(50);
    }
    assertThat(runs.getAsBoolean()).isFalse();
  }

  @Test
  void aMissingToolIsToldOnce() {
    Profiler profiler = new Profiler(Synthesizer.vitis(directory.resolve("absent")));
    assertThatThrownBy(() -> profiler.profileTasks(GOOD))
        .hasMessageContaining("absent is not a program");
    assertThatThrownBy(() -> new HlsInstrument(profiler, null, new SynthesisConfig(), name -> true))
        .hasMessageContaining("absent is not a program");
  }

  @ParameterizedTest
  @ValueSource(strings = {"task.c", "script.tcl"})
  void aProjectThatSomeoneEditedStays(String name) throws IOException {
    SynthesisConfig config = new SynthesisConfig();
    profile(GOOD, config);
    Path project;
    Design design = Elaboration.of(GOOD, GOOD.functions().get(0));
    try (Stream<Path> entries = Files.list(directory.resolve("my [work] $dir"))) {
      project = entries.filter(Files::isDirectory).findFirst().orElseThrow();
    }
    Files.writeString(project.resolve(name), "mine");
    assertThat(profile(GOOD, config.withClock(5)).results()).hasSize(1);
    assertThat(project.resolve(name)).hasContent("mine");
    assertThat(Path.of(project + ".2", "task.c")).hasContent(design.source());
  }

  @Test
  void aToolThatWasUpgradedInPlaceRunsAgain() throws IOException {
    profile(GOOD, new SynthesisConfig());
    Files.setLastModifiedTime(directory.resolve("vitis_hls"), FileTime.fromMillis(0));
    profile(GOOD, new SynthesisConfig());
    assertThat(saved("runs")).isEqualTo("K_good K_good ");
  }
}

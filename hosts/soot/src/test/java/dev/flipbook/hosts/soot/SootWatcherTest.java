package dev.flipbook.hosts.soot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.instruments.bisect.Bisect;
import dev.flipbook.instruments.bisect.Culprit;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Step;
import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Manual;
import dev.flipbook.testing.Shell;
import dev.flipbook.viewer.Viewer;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import soot.PackManager;
import soot.PhaseOptions;
import soot.SceneTransformer;
import soot.Transform;

class SootWatcherTest {
  private static final String MOD = "<com.google.common.math.IntMath: int mod(int,int)>";
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path directory;

  private Map<Path, ByteBuffer> classes(String name) throws IOException {
    Map<Path, ByteBuffer> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(directory.resolve(name))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(
            directory.resolve(name).relativize(file), ByteBuffer.wrap(Files.readAllBytes(file)));
      }
    }
    return contents;
  }

  private static void optimize(PassContext.Builder builder) {
    try (PassContext context = builder.enter()) {
      SootWatcher.attach();
      Guava.optimize();
    }
    PackManager.v().writeOutput();
  }

  private PassContext.Builder dumping(String name) {
    return PassContext.builder()
        .instruments(DumpIR.builder(directory.resolve(name)).onlyChanged().build());
  }

  @Test
  void watchingChangesNoClassAndTwoRunsAgree() throws IOException {
    Guava.configure(directory.resolve("plain"), Guava.FEW);
    Guava.optimize();
    PackManager.v().writeOutput();
    for (String name : List.of("a", "b")) {
      Guava.configure(directory.resolve(name + "-classes"), Guava.FEW);
      optimize(dumping(name));
      assertThat(classes(name + "-classes")).hasSize(3).isEqualTo(classes("plain"));
    }
    try (Run a = Run.open(directory.resolve("a"));
        Run b = Run.open(directory.resolve("b"))) {
      // Soot's options were parsed before attaching: -O turns jop on, and jop.lcm stays off.
      assertThat(a.steps())
          .extracting(RunStep::name)
          .contains("jb.tr", "jop.cpf", "bb.lso")
          .doesNotContain("jop.lcm");
      assertThat(
              a.onlyUnits(MOD::equals)
                  .find(Pattern.compile("^\\s*unknown "))
                  .filter(found -> found.appeared().isEmpty()))
          .extracting(found -> found.step().name())
          .endsWith("jb.tr");
      assertThat(a.compare(b, List.of()).step()).isEmpty();
      Files.writeString(directory.resolve("run.html"), Viewer.toHtml(a));
    }
  }

  @Test
  void disablingIsAsSootsOwnSwitchAndPhaseOptionsSurviveAttaching() throws IOException {
    Guava.configure(directory.resolve("switch"), Guava.FEW);
    PhaseOptions.v().setPhaseOption("bb.lso", "off");
    optimize(dumping("switched"));
    Guava.configure(directory.resolve("disabled"), Guava.FEW);
    SootWatcher.attach();
    optimize(PassContext.builder().disable("bb.lso"));
    assertThat(classes("disabled")).isEqualTo(classes("switch"));
    try (Run run = Run.open(directory.resolve("switched"))) {
      assertThat(run.steps()).extracting(RunStep::name).contains("bb.lp").doesNotContain("bb.lso");
    }
  }

  @Test
  void aTransformThatThrowsIsBlamedAndTheRunIsWhole() {
    RuntimeException thrown = new IllegalStateException("planted");
    Guava.configure(directory.resolve("classes"), Guava.FEW.subList(0, 1));
    Guava.plant(
        body -> {
          // Soot hands it to the caller, and lets it kill the worker too, which would print it.
          Thread.currentThread().setUncaughtExceptionHandler((worker, expected) -> {});
          throw thrown;
        });
    assertThatThrownBy(() -> optimize(dumping("run"))).isSameAs(thrown);
    try (Run run = Run.open(directory.resolve("run"))) {
      assertThat(run.notices()).isEmpty();
      assertThat(run.steps())
          .filteredOn(step -> step.failure().isPresent())
          .extracting(step -> step.name() + step.unit())
          .containsExactly("jop.planted" + MOD);
    }
  }

  @Test
  void theManualShowsARealFinding() {
    Guava.configure(directory.resolve("classes"), Guava.FEW.subList(0, 1));
    Guava.plant(Miscompiler::spoil);
    optimize(
        PassContext.builder()
            .flags(
                Flags.NONE.with("dump", directory.resolve("out").toString()).with("unit", "mod")));
    List<String> shown = Manual.output("docs/hosts.md", "flipbook find out floorDiv");
    try (Run run = Run.open(directory.resolve("out"))) {
      assertThat(run.find(Pattern.compile("floorDiv")))
          .singleElement()
          .satisfies(
              found -> {
                assertThat(shown.get(0))
                    .contains(found.step().name() + " on " + found.step().unit());
                assertThat(shown.get(1)).endsWith(found.appeared().get(0).line().strip());
              });
    }
  }

  @Test
  void aWholeProgramTransformIsAStepWithNoIr() {
    Guava.configure(directory, Guava.FEW);
    List<String> ran = new ArrayList<>();
    SceneTransformer transformer =
        new SceneTransformer() {
          @Override
          protected void internalTransform(String phase, Map<String, String> options) {
            ran.add(Step.current().orElseThrow().label());
          }
        };
    PackManager.v().getPack("wjtp").add(new Transform("wjtp.mine", transformer));
    PhaseOptions.v().setPhaseOption("wjtp", "on");
    try (PassContext context = dumping("run").disable("wjtp.mine#2").enter()) {
      SootWatcher.attach();
      PackManager.v().getPack("wjtp").apply();
      PackManager.v().getPack("wjtp").apply();
    }
    assertThat(ran).containsExactly("000_wjtp.mine");
    assertThat(PackManager.v().getTransform("wjtp.mine").getTransformer()).isSameAs(transformer);
  }

  @Test
  void bisectionFindsAPlantedFaultWithThreadsOn() {
    LongTests.require();
    List<String> command =
        Shell.java("-cp", CLASS_PATH, Miscompiler.class.getName(), directory.toString());
    Culprit culprit = Bisect.command(command).run();
    assertThat(culprit.step()).endsWith("_jop.planted on " + MOD);
    assertThat(culprit.effect()).containsPattern("\n-.*floorMod.*\n\\+.*floorDiv");
  }

  @Test
  void allOfGuavaIsOptimizedAndTimed() throws IOException {
    LongTests.require();
    Shell.Result watched =
        Shell.in(directory)
            .with("FLIPBOOK", "time")
            .run(Shell.java("-cp", CLASS_PATH, Guava.class.getName(), "watched"));
    assertThat(watched.status()).as(watched.err()).isZero();
    assertThat(watched.err()).contains("jop.cpf: ");
    // No bytes are compared: two plain runs differ too, in lambdas' numbers and locals' slots.
    assertThat(classes("watched").keySet()).hasSizeGreaterThan(1900);
  }

  @Test
  void asAModuleItFindsSootOnTheClassPath() throws ReflectiveOperationException {
    String name = "dev.flipbook.hosts.soot";
    ModuleFinder finder =
        ModuleFinder.of(
            Checkout.path("hosts/soot/target/classes"), Checkout.path("pipeline/target/classes"));
    ModuleLayer boot = ModuleLayer.boot();
    ModuleLayer layer =
        boot.defineModulesWithOneLoader(
            boot.configuration().resolve(finder, ModuleFinder.of(), Set.of(name)),
            getClass().getClassLoader());
    Guava.configure(directory, Guava.FEW);
    layer.findLoader(name).loadClass(SootWatcher.class.getName()).getMethod("attach").invoke(null);
    assertThat(PackManager.v().getTransform("jop.cpf").getClass().getModule().getName())
        .isEqualTo(name);
  }
}

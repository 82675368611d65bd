package dev.flipbook.dump;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.flipbook.dump.internal.Layout;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.pipeline.StepHandle;
import dev.flipbook.testing.Checkout;
import dev.flipbook.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DumpIRTest {
  private static final Pass<String> STRIP = Pass.of("strip", String::strip);
  private static final Pass<String> SHOUT = Pass.of("shout", ir -> ir + "!");

  @TempDir Path temporary;
  private Path out;
  private final List<String> warnings = new CopyOnWriteArrayList<>();

  @BeforeEach
  void chooseDirectory() {
    out = temporary.resolve("pass ir");
  }

  private PassContext.Builder context(PassInstrument... instruments) {
    return PassContext.builder().warnings(warnings::add).instruments(instruments);
  }

  private void run(PassContext.Builder builder, Pass<String> pipeline) {
    try (PassContext context = builder.build()) {
      context.call(() -> pipeline.apply(" a "));
    }
  }

  private void run(String flags, Pass<String> pipeline) {
    run(context().flags(Flags.parse(flags, "test").with("dump", out.toString())), pipeline);
  }

  private static Pass<String> all(List<Pass<String>> passes) {
    return Sequential.of("all", passes);
  }

  private Map<String, String> dumps() throws IOException {
    Map<String, String> dumps = new TreeMap<>();
    try (Stream<Path> files = Files.list(out)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        dumps.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return dumps;
  }

  private List<String> manifest() throws IOException {
    return Files.readAllLines(out.resolve(".flipbook/manifest.jsonl"));
  }

  @Test
  void writesTheIrAfterEachStepAndNamesEachInput() throws IOException {
    run(context(new DumpIR(out)), all(List.of(STRIP, SHOUT, STRIP)));
    assertThat(dumps())
        .isEqualTo(Map.of("000_strip.txt", "a", "001_shout.txt", "a!", "002_strip.txt", "a!"));
    assertThat(out.resolve(".flipbook/inputs/0.txt")).hasContent(" a ");
    assertThat(manifest()).hasSize(4);
    assertThat(manifest().get(3))
        .contains("\"occurrence\":2", "\"changed\":false", "\"input\":\"001_shout.txt\"");
    assertThat(warnings).isEmpty();
  }

  @Test
  void createsTheDirectoryWhenTheFirstPassFinishes() {
    Pass<String> look =
        Pass.of(
            "look",
            ir -> {
              assertThat(out).doesNotExist();
              return ir;
            });
    run(context(new DumpIR(out)).disable("strip"), all(List.of(STRIP, look)));
    assertThat(out.resolve("000_look.txt")).exists();
  }

  @Test
  void keepsAwkwardNamesInsideTheDirectory() throws IOException {
    List<String> names = List.of("x".repeat(300), "../../up", "a b", "a:b", "語".repeat(300));
    run(
        context(new DumpIR(out)),
        all(names.stream().map(name -> Pass.<String>of(name, ir -> ir)).toList()));
    assertThat(dumps()).hasSize(5).containsKeys("001_.._.._up.txt", "002_a_b.txt", "003_a_b.txt");
    assertThat(manifest().get(1)).contains("x".repeat(300));
    assertThat(temporary.toFile().list()).containsExactly("pass ir");
  }

  @Test
  void namesSortInStepOrderPastAThousand() throws IOException {
    run(context(new DumpIR(out)), all(Collections.nCopies(1200, SHOUT)));
    assertThat(dumps().values().stream().map(String::length))
        .containsExactlyElementsOf(IntStream.range(4, 1204).boxed().toList());
  }

  @Test
  void regroupingChangesNoDump() throws IOException {
    run("", all(List.of(SHOUT, STRIP, SHOUT, SHOUT)));
    Map<String, String> flat = dumps();
    run("refresh", all(List.of(SHOUT, Sequential.of("inner", STRIP, SHOUT, SHOUT))));
    assertThat(dumps()).isEqualTo(flat);
  }

  @Test
  void refreshRemovesWhatEarlierRunsWroteAndNothingElse() throws IOException {
    run("", all(List.of(STRIP, SHOUT, SHOUT)));
    run("", STRIP);
    warnings.clear();
    run("refresh", SHOUT);
    assertThat(dumps()).containsOnlyKeys("000_shout.txt");
    assertThat(warnings).isEmpty();

    for (String mine : List.of("001_init.sql", "20240131_holiday.jpg", "001_shout.txt")) {
      Files.writeString(out.resolve(mine), "a!");
    }
    run("refresh", STRIP);
    assertThat(dumps())
        .containsOnlyKeys("000_strip.txt", "001_init.sql", "20240131_holiday.jpg", "001_shout.txt");
    assertThat(warnings).singleElement().asString().endsWith("it left 001_init.sql and 2 more");
  }

  @ParameterizedTest
  @CsvSource({"refresh", "''"})
  void aDumpGoesBesideAFileThatSomeoneWroteOrEdited(String flags) throws IOException {
    run("", STRIP);
    Files.writeString(out.resolve("000_strip.txt"), "b");
    Files.writeString(out.resolve("001_shout.txt"), "mine");
    for (int time = 0; time < 2; time++) {
      run(flags, all(List.of(STRIP, SHOUT)));
      assertThat(dumps())
          .isEqualTo(
              Map.of(
                  "000_strip.txt",
                  "b",
                  "000_strip.2.txt",
                  "a",
                  "001_shout.txt",
                  "mine",
                  "001_shout.2.txt",
                  "a!"));
    }
    assertThat(manifest().get(2))
        .endsWith("\"input\":\"000_strip.2.txt\",\"output\":\"001_shout.2.txt\"}");
    assertThat(warnings).last().asString().endsWith("so the dump is 001_shout.2.txt");
  }

  @Test
  void widerNamesReplaceNothingAndAreRefreshed() throws IOException {
    Files.writeString(Files.createDirectory(out).resolve("0007_shout.txt"), "mine");
    run("", all(Collections.nCopies(1001, SHOUT)));
    assertThat(dumps()).hasSize(1002).containsKeys("007_shout.txt", "0008_shout.txt");
    run("refresh", STRIP);
    assertThat(dumps()).isEqualTo(Map.of("000_strip.txt", "a", "0007_shout.txt", "mine"));
  }

  @Test
  void refreshRemovesADumpThatAKilledRunHadNotYetListed() throws IOException {
    run("", all(List.of(STRIP, SHOUT)));
    Files.write(out.resolve(Layout.MANIFEST), manifest().subList(0, 2));
    run("refresh", STRIP);
    assertThat(dumps()).containsOnlyKeys("000_strip.txt");
  }

  @ParameterizedTest
  @CsvSource({"1/dump", "1/dump-units", "1-release-0.2/dump-killed", "1-release-0.2/dump-named"})
  void anEarlierReleasesDumpIsRefreshedFromItsManifest(String sample) throws IOException {
    Path stored = Checkout.path("src/test/resources/formats/" + sample);
    try (Stream<Path> files = Files.walk(stored)) {
      for (Path file : files.toList()) {
        Files.copy(file, out.resolve(stored.relativize(file).toString()));
      }
    }
    Files.writeString(out.resolve("002_mine.ir"), "mine");
    Files.writeString(
        out.resolve(Layout.MANIFEST),
        "{\"step\":9,\"options\":{\"output\":\"002_mine.ir\"}}\n{\"step\":10,\"pa",
        StandardOpenOption.APPEND);
    run("refresh", STRIP);
    assertThat(dumps()).containsOnlyKeys("000_strip.txt", "002_mine.ir");
    assertThat(out.resolve(Layout.INPUTS).toFile().list()).containsExactly("0.txt");
  }

  @Test
  void refreshFollowsNoLink() throws IOException {
    Path precious = Files.writeString(temporary.resolve("precious"), "mine");
    Files.createSymbolicLink(Files.createDirectory(out).resolve("000_strip.txt"), precious);
    run("refresh", STRIP);
    assertThat(precious).hasContent("mine");
    assertThat(out.resolve("000_strip.txt")).isSymbolicLink();
  }

  private void runNamed(String name) {
    run(
        context(new DumpIR(temporary.resolve("{name}"), true)).name(name),
        Pass.of("p", ir -> Json.write(name)));
  }

  @Test
  void differentNamesGetDifferentDirectories() {
    String sixty = "x".repeat(60);
    List<String> names =
        List.of(
            "src/a/Util.kt",
            "src/a_Util.kt",
            "src_a_Util.kt",
            sixty,
            sixty + "a",
            sixty + "b",
            "\ud800",
            "\ud801");
    names.forEach(this::runNamed);
    names.forEach(this::runNamed);
    assertThat(temporary.toFile().list()).hasSameSizeAs(names).contains("src_a_Util.kt", sixty);
    assertThat(warnings).isEmpty();
  }

  @Test
  void namesThatTheFileSystemTakesForOneGetDifferentDirectories() throws IOException {
    runNamed("Util");
    if (!Files.exists(temporary.resolve("util"))) {
      Files.createSymbolicLink(temporary.resolve("util"), temporary.resolve("Util"));
    }
    runNamed("util");
    runNamed("util");
    assertThat(temporary.resolve("Util/000_p.txt")).hasContent("\"Util\"");
    assertThat(temporary.resolve("util.2/000_p.txt")).hasContent("\"util\"");
    assertThat(temporary.resolve("util.3")).doesNotExist();
  }

  @Test
  void withoutRefreshTheManifestIsNewAndOldFilesRemain() throws IOException {
    run("", all(List.of(STRIP, SHOUT)));
    run("", STRIP);
    assertThat(dumps()).hasSize(2);
    assertThat(manifest()).hasSize(2);
    assertThat(warnings).singleElement().asString().contains("older files remain");
  }

  @Test
  void twoLiveRunsCannotShareADirectory() throws IOException {
    try (PassContext first = context(new DumpIR(out)).build()) {
      first.call(() -> STRIP.apply(" a "));
      assertThatThrownBy(() -> run("refresh", SHOUT)).hasMessageContaining("another run");
      assertThat(dumps()).containsOnlyKeys("000_strip.txt");
    }
  }

  @Test
  void aFileInTheWayIsAnErrorAndIsUnharmed() throws IOException {
    Files.writeString(out, "mine");
    assertThatThrownBy(() -> run("refresh", STRIP))
        .isInstanceOf(FlipbookException.class)
        .hasMessageContaining(out + ": can't write: a file is in the way");
    assertThat(out).hasContent("mine");
  }

  @Test
  void aFullDiskIsAnErrorAndLeavesNoHalfFile() throws IOException {
    Path full = Path.of("/dev/full");
    assumeTrue(Files.isWritable(full), "needs /dev/full");
    try (PassContext context = context(new DumpIR(out)).build()) {
      context.call(() -> STRIP.apply(" a "));
      Files.createSymbolicLink(out.resolve(".flipbook/1.tmp"), full);
      assertThatThrownBy(() -> context.call(() -> SHOUT.apply("a")))
          .hasMessageContaining("001_shout.txt: can't write: no space left on device");
    }
    assertThat(dumps()).isEqualTo(Map.of("000_strip.txt", "a"));
    assertThat(manifest().get(2)).contains("\"omitted\":\"error\"");
  }

  @Test
  void filtersLeaveFilesOutAndStepsIn() throws IOException {
    Pass<String> pipeline = all(List.of(STRIP, STRIP, SHOUT, SHOUT));
    run("dump-changed", pipeline);
    assertThat(dumps()).containsOnlyKeys("000_strip.txt", "002_shout.txt", "003_shout.txt");
    run("refresh,dump-pass=shout#2", pipeline);
    assertThat(dumps()).containsOnlyKeys("003_shout.txt");
    assertThat(out.resolve(".flipbook/inputs/3.txt")).hasContent("a!");
    assertThat(manifest()).hasSize(5);
  }

  @Test
  void theBudgetSaysWhenItIsReached() throws IOException {
    run("dump-budget=12", all(Collections.nCopies(5, SHOUT)));
    assertThat(dumps()).containsOnlyKeys("000_shout.txt", "001_shout.txt");
    assertThat(warnings).singleElement().asString().contains("12 bytes", "002_shout");
    assertThat(manifest()).hasSize(6);
    assertThatThrownBy(() -> run("dump-budget=lots", SHOUT))
        .hasMessageContaining("expected a size");
  }

  @Test
  void aHostsUnitsEndInAnyOrderOnAnyThread() throws IOException {
    try (PassContext context =
        context(DumpIR.builder(out).onlyUnits(unit -> !unit.equals("u0")).build()).build()) {
      List<StepHandle> steps = new ArrayList<>();
      for (int i = 0; i < 50; i++) {
        String unit = "u" + i;
        steps.add(context.ask(PassInfo.of("p"), unit, null, () -> null));
        steps.get(i).begin(() -> unit.equals("u1") ? null : unit);
      }
      IntStream.range(0, 50).parallel().forEach(i -> steps.get(49 - i).end(() -> "v" + (49 - i)));
    }
    assertThat(dumps()).hasSize(49).containsEntry("001_p.txt", "v1");
    assertThat(out.resolve(".flipbook/inputs/7.txt")).hasContent("u7");
    assertThat(manifest())
        .filteredOn(line -> line.contains("\"u1\""))
        .singleElement()
        .asString()
        .contains("\"changed\":null")
        .doesNotContain("input");
  }

  @Test
  void aStepThatOutlivesTheInstrumentIsStillDumped() throws IOException {
    Pass<String> dismiss =
        Pass.of(
            "dismiss",
            ir -> {
              PassContext.current().replaceInstruments();
              return ir;
            });
    run("", all(List.of(dismiss, SHOUT)));
    assertThat(dumps()).containsOnlyKeys("000_dismiss.txt");
    assertThat(out.resolve(".flipbook/unfinished")).doesNotExist();
  }

  @Test
  void aUnitFilterDumpsThoseUnitsAndSaysIfThereAreNone() throws IOException {
    class Words implements IrAdapter.Splitting<String> {
      @Override
      public Class<String> type() {
        return String.class;
      }

      @Override
      public String print(String ir) {
        return ir;
      }

      @Override
      public Map<String, String> printUnits(String ir, Predicate<String> filter) {
        return Stream.of(ir.strip().split(" "))
            .filter(word -> filter.test(word.substring(0, 1)))
            .collect(Collectors.toMap(word -> word.substring(0, 1), word -> word));
      }
    }
    Pass<String> pipeline = all(List.of(STRIP, Pass.of("add", ir -> ir + " b"), SHOUT));
    run(context(DumpIR.builder(out).onlyUnits("b"::equals).build()).adapter(new Words()), pipeline);
    assertThat(dumps()).isEqualTo(Map.of("001_add.txt", "b", "002_shout.txt", "b!"));
    assertThat(warnings).isEmpty();
    run(
        context(DumpIR.builder(out).refresh().onlyUnits("c"::equals).build()).adapter(new Words()),
        pipeline);
    assertThat(dumps()).isEmpty();
    assertThat(warnings).singleElement().asString().contains("no unit matches");
    run(context(new DumpIR(out, true)).adapter(new Words()), Pass.of("twice", ir -> "a a"));
    assertThat(dumps()).containsEntry("000_twice.txt", "a a");
    assertThat(warnings).last().asString().contains("printUnits or locate threw");
  }

  @Test
  void aFirstStepThatFailsLeavesItsInput() throws IOException {
    assertThatThrownBy(() -> run("", Pass.of("p", ir -> ir.substring(9))))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThat(out.resolve(".flipbook/inputs/0.txt")).hasContent(" a ");
    assertThat(manifest().get(1)).contains("\"failed\":\"java.lang.StringIndexOutOfBounds");
  }

  @Test
  void anInputIsRecognisedAfterItsTextHasLeftTheMemory() throws IOException {
    String large = "x".repeat(9 << 20);
    try (PassContext context =
        context(new DumpIR(out)).adapter(IrAdapter.of(String.class, "txt", ir -> ir)).build()) {
      for (String unit : List.of("a", "b", "a")) {
        context.ask(PassInfo.of("p"), unit, null, () -> null).run(() -> unit + large, () -> {});
      }
    }
    assertThat(manifest().get(3)).contains("\"input\":\"000_p.txt\"");
    assertThat(out.resolve(".flipbook/inputs").toFile().list())
        .containsExactlyInAnyOrder("0.txt", "1.txt");
  }

  @ParameterizedTest
  @CsvSource({"0.5k,512", "1KiB,1024", "0.001M,1048"})
  void aBudgetIsInPowersOf1024(String size, int bytes) {
    run("dump-budget=" + size, Pass.of("p", ir -> "x".repeat(2000)));
    assertThat(warnings).singleElement().asString().contains(" " + bytes + " bytes");
    assertThatThrownBy(() -> context().flags(Flags.parse("dump-budget=" + size, "test")))
        .hasMessage("dump-budget has no effect without dump");
  }

  @ParameterizedTest
  @CsvSource({"x,110", "ж,55", "語,36", "𐐀,27"})
  void aLongNameIsCutAt110Bytes(String letter, int kept) {
    assertThat(Layout.dumpName(7, letter.repeat(200), "ir"))
        .isEqualTo("007_" + letter.repeat(kept) + ".ir");
  }

  @Test
  void aMisspeltPassFilterIsReported() {
    run("dump-pass=shuot", SHOUT);
    assertThat(warnings).singleElement().asString().contains("did you mean 'shout'");
  }

  @Test
  void whatAKilledRunLeftHalfWrittenIsRemoved() throws IOException {
    run("", STRIP);
    Path half = Files.writeString(out.resolve(".flipbook/7.tmp"), "ha");
    run("refresh", STRIP);
    assertThat(half).doesNotExist();
  }

  @Test
  void aRunThatOverflowedTheStackIsNotCalledKilled(@TempDir Path out) {
    List<Pass<String>> self = new ArrayList<>();
    self.add(Pass.of("again", ir -> self.get(0).apply(ir)));
    try (PassContext context = PassContext.builder().instruments(new DumpIR(out)).enter()) {
      assertThatThrownBy(() -> self.get(0).apply("")).isInstanceOf(StackOverflowError.class);
    }
    assertThat(out.resolve(".flipbook/manifest.jsonl")).exists();
    assertThat(out.resolve(".flipbook/unfinished")).doesNotExist();
  }

  @Test
  void anInstrumentKeepsTheRunsOfItsEarlierContexts() {
    DumpIR dump = new DumpIR(out);
    for (String text : List.of("one", "two", "three")) {
      run(context(dump), Pass.of("set", ir -> text));
    }
    assertThat(out.resolve("000_set.txt")).hasContent("one");
    assertThat(temporary.resolve("pass ir.2/000_set.txt")).hasContent("two");
    assertThat(temporary.resolve("pass ir.3/000_set.txt")).hasContent("three");
    assertThat(warnings).hasSize(2).allMatch(warning -> warning.contains("holds another run"));
  }

  @Test
  void anInstrumentThatRefreshesKeepsOnlyItsLastContext() throws IOException {
    DumpIR dump = new DumpIR(out, /* refresh= */ true);
    run(context(dump), STRIP);
    run(context(dump), SHOUT);
    assertThat(dumps()).containsOnlyKeys("000_shout.txt");
    assertThat(temporary.resolve("pass ir.2")).doesNotExist();
  }
}

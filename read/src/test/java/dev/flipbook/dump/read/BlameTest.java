package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Sequential;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who made each line, in runs of our own, with nested pipelines and child steps. */
class BlameTest extends RecordedRuns {
  /** A module is functions, and a function is loops of one line each. */
  private record Fn(String name, List<String> loops) {
    @Override
    public String toString() {
      return "fn " + name + "\n" + String.join("\n", loops).indent(2);
    }
  }

  private record Mod(List<Fn> functions) {
    @Override
    public String toString() {
      return "module\n"
          + functions.stream().map(fn -> fn.toString().indent(2)).collect(Collectors.joining());
    }
  }

  private static List<String> origins(List<BlamedLine> lines) {
    return lines.stream()
        .filter(line -> !line.line().isBlank())
        .map(line -> line.step().map(RunStep::name).orElse("input") + (line.isCertain() ? "" : "?"))
        .toList();
  }

  @Test
  void aLineKeepsItsStepThroughRenamingsAndMoves() {
    int cut = INPUT.indexOf("\nfunc @A.g");
    Pass<String> swap =
        Pass.of("swap", ir -> ir.substring(ir.indexOf("func @A.g")) + "\n" + ir.substring(0, cut));
    Run run = run(INPUT, List.of(REDUCE, replacing("rename", "%t", "%u"), ZERO, swap));
    assertThat(origins(run.blame(run.select("rename").get(0))))
        .containsExactly("input", "reduce", "input", "input", "input", "input", "input");
    assertThat(origins(run.blame()))
        .containsExactly("input", "zero", "input", "input", "reduce", "input", "input");
    assertThat(run.history(run.steps().get(1), "%u"))
        .map(event -> event.step().map(RunStep::name).orElse("input") + " " + event.kind())
        .containsExactly("input APPEARED", "reduce CHANGED", "rename RENAMED");
    assertThatThrownBy(() -> run.history(run.steps().get(1), "%t"))
        .hasMessageContaining("no value %t");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theEndOfARunIsTheSameWhicheverUnitCameFirst(boolean reversed) {
    List<Fn> functions = new ArrayList<>();
    functions.add(new Fn("f", List.of("%1 = load p")));
    functions.add(reversed ? 0 : 1, new Fn("g", List.of("%2 = load q")));
    Path dump = temporary.resolve("units");
    try (PassContext context = PassContext.builder().instruments(new DumpIR(dump)).enter()) {
      for (Fn function : functions) {
        ForEach.<List<Fn>, Fn>of("function", all -> all, Fn::name, Pass.of("look", fn -> fn))
            .apply(List.of(function));
      }
    }
    Run run = Run.open(dump);
    assertThat(run.blame()).map(BlamedLine::unit).containsExactly("f", "f", "g", "g");
    assertThat(run.history("%1")).map(ValueEvent::line).containsExactly("  %1 = load p");
    assertThatThrownBy(() -> run.history("%3"))
        .hasMessageEndingWith("no value %3 at the end of the run");
  }

  @Test
  void aChildGetsItsOwnLinesAndItsParentTheRest() {
    Pass<String> child = Pass.of("child", ir -> ir + "c\n");
    Pass<String> aside = Pass.of("aside", ir -> ir + "!");
    Run run =
        run(
            "a\n",
            List.of(
                Pass.of("parent", ir -> child.apply(ir + "b\n") + "d\n"),
                Pass.of("other", ir -> ir + aside.apply("e").charAt(0) + "\n")));
    assertThat(origins(run.blame())).containsExactly("input", "parent", "child", "parent", "other");
  }

  private Run nested(int threads, String wrong) {
    Pass<String> unroll =
        Pass.of("unroll", loop -> loop.replace("slow", "fast" + (loop.matches(wrong) ? "!" : "")));
    Pass<Fn> loops =
        ForEach.of(
            "loop",
            Fn::loops,
            loop -> loop.substring(0, 2),
            unroll,
            (fn, done) -> new Fn(fn.name, done));
    Pass<Fn> tail =
        Pass.of(
            "tail",
            fn ->
                new Fn(
                    fn.name,
                    Stream.concat(fn.loops.stream(), Stream.of("end " + fn.name)).toList()));
    Pass<Mod> each =
        ForEach.of(
            "function",
            Mod::functions,
            Fn::name,
            Sequential.of("inner", loops, tail),
            (mod, done) -> new Mod(done));
    Pass<Mod> idle = Pass.of("idle", mod -> mod);
    Path out = temporary.resolve("nested" + threads + wrong.length());
    try (PassContext context =
        PassContext.builder().threads(threads).instruments(new DumpIR(out)).enter()) {
      Sequential.of("all", idle, each, idle)
          .apply(
              new Mod(
                  IntStream.range(0, 8)
                      .mapToObj(i -> new Fn("f" + i, List.of("l1 slow " + i, "l2 fine " + i)))
                      .toList()));
    }
    return Run.open(out);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void nestedPipelinesAreReadWhateverTheThreads(int threads) {
    Run run = nested(threads, "");
    List<String> function = List.of("input", "unroll", "input", "tail");
    assertThat(origins(run.blame()))
        .isEqualTo(
            Stream.concat(
                    Stream.of("input"),
                    Collections.nCopies(8, function).stream().flatMap(List::stream))
                .toList());
    assertThat(origins(run.blame(run.select("tail@f3").get(0)))).isEqualTo(function);
    assertThat(origins(run.onlyUnits("f3"::equals).blame())).isEqualTo(function);
    assertThat(run.find(Pattern.compile("fast 5")).map(found -> found.step().unit()))
        .containsExactly("f5/l1");
    assertThat(run.changed(run.select("idle#2").get(0))).contains(false);
    assertThat(
            run.between(run.select("idle#1").get(0), run.select("tail@f0").get(0))
                .orElseThrow()
                .unified("", "", false))
        .contains("-    l1 slow 0\n+    l1 fast 0\n     l2 fine 0\n+    end f0\n");
    assertThat(run.compare(nested(3, ""), List.of()).step()).isEmpty();
    assertThat(run.compare(nested(threads, ".*[2-7]"), List.of()).step())
        .map(RunStep::unit)
        .contains("f2/l1");
  }

  @Test
  void aMissingFileCostsOnlyItsOwnSteps() throws IOException {
    Path out = record(context -> IDLE.apply(ZERO.apply(REDUCE.apply(INPUT))));
    Files.delete(out.resolve("000_reduce.ir"));
    Run run = Run.open(out);
    assertThat(run.notices()).singleElement().asString().contains("000_reduce.ir is missing");
    assertThat(run.steps())
        .map(step -> run.change(step).isPresent())
        .containsExactly(false, false, true);
    assertThat(origins(run.blame()))
        .containsExactly("input", "input?", "input", "input", "input", "input?", "input");
  }
}

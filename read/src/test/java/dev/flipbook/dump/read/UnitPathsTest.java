package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.pipeline.StepHandle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A slash in a unit's name is no nesting. */
class UnitPathsTest extends Logs {
  private record Library(String name, List<String> lines) {
    Library with(String line) {
      return new Library(name, Stream.concat(lines.stream(), Stream.of(line)).toList());
    }

    @Override
    public String toString() {
      return "package " + name + "\n" + String.join("\n", lines) + "\nend\n";
    }
  }

  private record Program(List<Library> packages) {}

  private static final class Adapter implements IrAdapter.Splitting<Program> {
    @Override
    public Class<Program> type() {
      return Program.class;
    }

    @Override
    public String print(Program ir) {
      return String.join("", printUnits(ir, any -> true).values());
    }

    @Override
    public Map<String, String> printUnits(Program ir, Predicate<String> filter) {
      Map<String, String> units = new LinkedHashMap<>();
      ir.packages.stream()
          .filter(each -> filter.test(each.name))
          .forEach(each -> units.put(each.name, each.toString()));
      return units;
    }
  }

  private static final Pass<Program> IDLE = Pass.of("idle", ir -> ir);

  private static Pass<Program> each(Pass<Library> pass) {
    return ForEach.of(
        "package", Program::packages, Library::name, pass, (ir, all) -> new Program(all));
  }

  private static Pass<Library> adding(String line) {
    return Pass.of(line, ir -> ir.with(line));
  }

  /** Opens a dump as it is written now, or as 0.1 and 0.2 wrote it. */
  private Run dump(boolean old, Consumer<PassContext> work) throws IOException {
    Path out = temporary.resolve("out");
    try (PassContext context =
        PassContext.builder().adapter(new Adapter()).instruments(new DumpIR(out)).enter()) {
      work.accept(context);
    }
    Path manifest = out.resolve(".flipbook/manifest.jsonl");
    String text = Files.readString(manifest);
    assertThat(text.lines().filter(line -> line.contains("\"unit_names\"")))
        .isNotEmpty()
        .allMatch(line -> line.matches(".*\"unit\":\"[^\"]*/.*"));
    Files.writeString(manifest, old ? text.replaceAll(",\"unit_names\":\\[[^]]*]", "") : text);
    return open(out);
  }

  private Run dump(boolean old, List<Pass<Program>> passes, String... names) throws IOException {
    Program program =
        new Program(
            Stream.of(names).map(name -> new Library(name, List.of("of " + name))).toList());
    return dump(old, context -> Sequential.of("all", passes).apply(program));
  }

  private static List<String> between(Run run, String first, String second) {
    return run.between(only(run, first), only(run, second))
        .orElseThrow()
        .unified("", "", false)
        .lines()
        .skip(2)
        .filter(line -> line.matches("[-+].*"))
        .toList();
  }

  private static RunStep only(Run run, String selector) {
    assertThat(run.select(selector)).hasSize(1);
    return run.select(selector).get(0);
  }

  private static List<String> blamed(List<BlamedLine> lines) {
    return lines.stream()
        .filter(line -> line.step().isPresent())
        .map(line -> line.line() + " by " + line.step().orElseThrow().name() + " in " + line.unit())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void siblingsAreNotNested(boolean old) throws IOException {
    Run run = dump(old, List.of(IDLE, each(adding("a")), each(adding("b"))), "net", "net/http");
    assertThat(between(run, "idle", "a@net")).containsExactly("+a");
    assertThat(between(run, "a@net/http", "b@net")).containsExactly("+b");
    assertThat(between(run, "a@net", "b@net")).containsExactly("+b");
    assertThat(blamed(run.blame(only(run, "b@net"))))
        .containsExactly("a by a in net", "b by b in net");
    assertThat(blamed(run.blame()))
        .containsExactly(
            "a by a in net", "b by b in net", "a by a in net/http", "b by b in net/http");
    assertThat(run.onlyUnits("net"::equals).units()).containsExactly("net");
    assertThat(run.onlyUnits("http"::equals).units()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void siblingsThatAllHaveSlashesAreNotNested(boolean old) throws IOException {
    Run run = dump(old, List.of(IDLE, each(adding("a"))), "go/net", "go/net/http");
    assertThat(between(run, "idle", "a@go/net")).containsExactly("+a");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aUnitInsideOneWithASlashLiesInThatOne(boolean old) throws IOException {
    Pass<Library> lines =
        ForEach.of(
            "line",
            Library::lines,
            (String line) -> "first",
            Pass.<String>of("mark", line -> line + "!"),
            (ir, all) -> new Library(ir.name, all));
    Run run =
        dump(
            old,
            List.of(IDLE, each(Sequential.of("inner", lines, adding("a")))),
            "net",
            "net/http");
    assertThat(only(run, "mark@net").unit()).isEqualTo("net/first");
    assertThat(only(run, "mark@net/http").unit()).isEqualTo("net/http/first");
    assertThat(between(run, "a@net", "mark@net/http"))
        .containsExactly("-of net/http", "+of net/http!");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHostsUnitIsOneName(boolean old) throws IOException {
    Run run =
        dump(
            old,
            context -> {
              for (String unit : List.of("src/a/Foo.java", "src/a")) {
                StepHandle step = context.ask(PassInfo.of("check"), unit, null, () -> null);
                step.begin(() -> unit + "\n");
                step.end(() -> unit + "\nchecked\n");
              }
            });
    assertThat(between(run, "check@src/a/Foo.java", "check@src/a")).containsExactly("+checked");
    assertThat(blamed(run.blame()))
        .containsExactly("checked by check in src/a", "checked by check in src/a/Foo.java");
  }

  @Test
  void anLlvmFunctionIsOneName() {
    write(
        "in.ll",
        """
        define i32 @net(i32 %x) {
          %dead = add i32 %x, 1
          ret i32 %x
        }
        define i32 @"net/http"(i32 %y) {
          ret i32 %y
        }
        """);
    Run run =
        open(
            tool(
                "opt-22 -disable-output in.ll -passes=no-op-module,function(dce) -print-after-all"));
    assertThat(between(run, "NoOpModulePass", "DCEPass@net"))
        .containsExactly("-  %dead = add i32 %x, 1");
    assertThat(verdicts(run)).contains("DCEPass net y", "DCEPass net/http n");
  }

  @Test
  void anMlirSymbolIsOneName() {
    write(
        "in.mlir",
        """
        func.func @net() {
          %dead = arith.constant 1 : i32
          return
        }
        func.func @"net/http"() {
          return
        }
        """);
    Run run =
        open(
            tool(
                "mlir-opt-22 in.mlir --mlir-disable-threading --mlir-print-ir-after-all -pass-pipeline=builtin.module(symbol-dce,func.func(cse))"));
    assertThat(between(run, "symbol-dce", "cse@net"))
        .containsExactly("-    %c1_i32 = arith.constant 1 : i32");
    assertThat(verdicts(run)).contains("cse net y", "cse net/http n");
  }
}

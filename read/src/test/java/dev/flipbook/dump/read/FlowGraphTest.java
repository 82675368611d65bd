package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.dump.read.FlowGraph.Fate;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The graphs of real compilers' steps, held against the graphs that those compilers draw. */
class FlowGraphTest {
  private static final String SOURCE =
      """
      int g(int);
      void abort(void);
      void die(void) __attribute__((noreturn));
      int f(int *a, int n) {
        int x = 0;
        for (int i = 0; i < n; i++)
          switch (a[i]) {
            case 1: x += g(i); break;
            case 2: return x;
            case 3: abort();
            case 7: x--;
            case 9: die();
            case 4: x *= 3;
            case 5: g(5);
            default: g(x);
          }
        if (x > 3) g(1); else x = g(2);
        if (x > 3 && n > 2) g(7);
        return x;
      }
      """;

  @TempDir Path directory;

  private void run(String program, String script) throws IOException {
    Installed.program(program);
    Files.writeString(directory.resolve("a.c"), SOURCE);
    Shell.Result result = Shell.in(directory).run("sh", "-ec", script);
    assertThat(result.status()).as(result.err()).isZero();
  }

  /** Returns the edges after the step, as {@code from>to} with T or F if there is a condition. */
  private static Set<String> edges(FlowGraph graph, Predicate<FlowGraph.Edge> wanted) {
    List<FlowGraph.Block> blocks = graph.blocks();
    return graph.edges().stream()
        .filter(edge -> edge.fate() != Fate.REMOVED && wanted.test(edge))
        .map(
            edge ->
                blocks.get(edge.from()).name()
                    + edge.when().map(holds -> holds ? " T" : " F").orElse("")
                    + ">"
                    + blocks.get(edge.to()).name())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static Set<String> bare(Set<String> edges) {
    return edges.stream()
        .map(edge -> edge.replaceAll("bb | [TF]", ""))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static FlowGraph only(Run run, RunStep step) {
    assertThat(run.graphs(step)).hasSize(1);
    return run.graphs(step).values().iterator().next();
  }

  private static List<String> blocks(FlowGraph graph, Fate fate) {
    return graph.blocks().stream().filter(b -> b.fate() == fate).map(b -> b.name()).toList();
  }

  private static Set<String> edgesOfDotCfg(String dot) {
    Map<String, String> names = new HashMap<>();
    Set<String> tests = new TreeSet<>();
    Pattern.compile("(Node\\w+) \\[.*label=\"\\{%?([\\w.]+)(.*)")
        .matcher(dot)
        .results()
        .forEach(
            node -> {
              names.put(node.group(1), node.group(2));
              tests.add(node.group(3).contains("<s0>T|") ? node.group(1) : "");
            });
    return Pattern.compile("(Node\\w+)(?::s(\\d+))? -> (Node\\w+)")
        .matcher(dot)
        .results()
        .map(
            edge ->
                names.get(edge.group(1))
                    + (!tests.contains(edge.group(1))
                        ? ""
                        : edge.group(2).equals("0") ? " T" : " F")
                    + ">"
                    + names.get(edge.group(3)))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-fdiscard-value-names", "-fno-discard-value-names"})
  void llvmsGraphsAreThoseOfDotCfg(String names) throws IOException {
    List<String> passes =
        List.of("sroa", "simplifycfg", "instcombine", "jump-threading", "lower-switch", "adce");
    StringBuilder script =
        new StringBuilder("clang-22 -O2 -Xclang -disable-llvm-passes -S -emit-llvm -o 0.ll a.c ");
    script.append(names).append("\nopt-22 -disable-output -print-before-all -print-after-all 0.ll");
    script.append(" -passes='function(" + String.join(",", passes) + ")' 2> log\n");
    for (int i = 1; i <= passes.size(); i++) {
      String some = String.join(",", passes.subList(0, i));
      script.append("opt-22 -disable-output 0.ll -cfg-dot-filename-prefix=" + i);
      script.append(" -passes='function(" + some + ",dot-cfg-only)'\n");
    }
    run("opt-22", script.toString().replace("instcombine", "instcombine<no-verify-fixpoint>"));
    try (Run run = Run.open(directory.resolve("log"))) {
      List<RunStep> steps = run.steps().stream().filter(step -> step.unit().equals("f")).toList();
      assertThat(steps).hasSize(passes.size());
      for (int i = 0; i < steps.size(); i++) {
        String dot = Files.readString(directory.resolve((i + 1) + ".f.dot"));
        assertThat(edges(only(run, steps.get(i)), any -> true))
            .as(passes.get(i))
            .hasSizeGreaterThan(15)
            .isEqualTo(edgesOfDotCfg(dot));
      }
      assertThat(steps.stream().map(step -> run.flowChanged(step).orElseThrow()))
          .containsExactly(false, true, false, true, true, false);
    }
  }

  /** Blocks 0 and 1 are GCC's entry and exit, and an invisible edge joins them. */
  private static Set<String> edgesOfGccsGraph(String dot) {
    return Pattern.compile("basic_block_(\\d+):s -> fn_\\d+_basic_block_(\\d+):n")
        .matcher(dot.substring(dot.lastIndexOf("subgraph \"cluster_f\"")))
        .results()
        .filter(edge -> !edge.group(1).equals("0") && !edge.group(2).equals("1"))
        .map(edge -> edge.group(1) + ">" + edge.group(2))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-lineno", "-blocks"})
  void gccsGraphsAreThoseOfItsGraphDumps(String flag) throws IOException {
    String dumps = " -fdump-tree-all-graph" + flag + " -fdump-rtl-all-graph" + flag;
    run("gcc", "mkdir d dots; cd d; gcc -O2 -g -c ../a.c" + dumps + "; mv *.dot ../dots");
    int compared = 0;
    try (Run run = Run.open(directory.resolve("d"));
        Stream<Path> files = Files.list(directory.resolve("dots"))) {
      Map<String, Path> dots = new HashMap<>();
      files.forEach(file -> dots.put(file.toString().replaceAll(".*\\d[tr]\\.|\\.dot$", ""), file));
      for (RunStep step : run.steps()) {
        FlowGraph graph = run.graphs(step).get("f");
        Path file = dots.get(step.name());
        String dot =
            file == null || run.select(step.name()).size() > 1 ? "" : Files.readString(file);
        if (graph != null && dot.contains("cluster_f") && dot.contains(":s ->")) {
          Set<String> truth = edgesOfGccsGraph(dot);
          // A guess may add an edge, and none may be missing.
          assertThat(bare(edges(graph, any -> true))).as("%s", step).containsAll(truth);
          assertThat(truth).as("%s", step).containsAll(bare(edges(graph, e -> e.isCertain())));
          assertThat(bare(edges(graph, any -> true)).size() - truth.size())
              .as("%s", step)
              .isLessThanOrEqualTo(flag.equals("-blocks") ? 0 : 1);
          compared++;
        }
      }
    }
    assertThat(compared).isGreaterThan(100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-eh-lineno", "-blocks"})
  void gccsExceptionsTakeTheEdgesOfItsGraphDumpsOrAreSaidToBeHidden(String flag)
      throws IOException {
    LongTests.require();
    Files.writeString(
        directory.resolve("a.cc"),
        """
        int g(int);
        struct Guard { ~Guard(); };
        extern "C" int f(int n) {
          Guard outer;
          try {
            Guard inner;
            if (g(n)) throw 7L;
            try { n = g(1); } catch (...) { return g(2); }
          } catch (long) { n += g(3); } catch (int k) { if (k) throw; }
          return n;
        }
        """);
    List<String> passes =
        List.of("tree-cfg", "tree-ssa", "tree-resx", "tree-optimized", "rtl-cse1", "rtl-bbro");
    run(
        "g++",
        "mkdir d; cd d; g++ -O2 -c ../a.cc"
            + passes.stream()
                .map(own -> " -fdump-" + own + "-graph" + flag)
                .collect(Collectors.joining())
            + "; for f in *.dot; do mv $f ../${f#*[0-9][tr].}; done");
    try (Run run = Run.open(directory.resolve("d"))) {
      assertThat(run.steps()).hasSize(passes.size());
      for (RunStep step : run.steps().subList(1, passes.size())) {
        FlowGraph graph = only(run, step);
        Set<String> truth =
            edgesOfGccsGraph(Files.readString(directory.resolve(step.name() + ".dot")));
        boolean hidden = flag.isEmpty() && !step.name().equals("bbro");
        assertThat(truth).as("%s", step).containsAll(bare(edges(graph, e -> e.isCertain())));
        truth.removeAll(bare(edges(graph, any -> true)));
        assertThat(truth.stream().map(edge -> edge.replaceAll(">.*", "")).distinct())
            .as("%s", step)
            .isSubsetOf(
                graph.blocks().stream().filter(b -> b.hidesEdges()).map(b -> b.name()).toList());
        assertThat(graph.blocks().stream().anyMatch(b -> b.hidesEdges()))
            .as("%s", step)
            .isEqualTo(hidden);
      }
    }
  }

  /** The bytes of the string follow the function, and spell a jump. */
  @Test
  void mirsGraphsAreThoseThatRustcDraws() throws IOException {
    Files.writeString(
        directory.resolve("a.rs"),
        """
        pub fn f(v: Option<String>, g: fn(&str) -> u8) -> u8 {
            match v { Some(s) if g(&s) > 3 => 9 / g("to: bb1"), Some(_) => 1, None => loop { g(""); } }
        }
        """);
    run(
        "rustc",
        "RUSTC_BOOTSTRAP=1 rustc --crate-type lib --emit mir -Zdump-mir-graphviz -Zdump-mir-dir=d"
            + " -Zdump-mir='f & ElaborateDrops' a.rs; mv d/a.f.*after.dot f.dot; rm d/*.dot");
    try (Run run = Run.open(directory.resolve("d"))) {
      FlowGraph graph = only(run, run.steps().get(0));
      assertThat(edges(graph, any -> true))
          .hasSizeGreaterThan(20)
          .isEqualTo(
              Pattern.compile("(bb\\d+)__\\w+ -> (bb\\d+)")
                  .matcher(Files.readString(directory.resolve("f.dot")))
                  .results()
                  .map(edge -> edge.group(1) + ">" + edge.group(2))
                  .collect(Collectors.toSet()));
      assertThat(run.textAfter(run.steps().get(0)).orElseThrow()).contains("│ to: bb1");
      assertThat(graph.blocks()).flatMap(b -> b.lines()).noneMatch(line -> line.contains("│"));
    }
  }

  @Test
  void mlirsLoopsAndIfsAreBlocksBeforeAndAfterTheyAreLowered() throws IOException {
    Files.writeString(
        directory.resolve("a.mlir"),
        """
        func.func @f(%m: memref<8xf32>, %c: i1, %n: index, %x: f32) {
          scf.for %i = %n to %n step %n {
            scf.if %c {
              memref.store %x, %m[%i] : memref<8xf32>
            }
            %r = memref.generic_atomic_rmw %m[%i] : memref<8xf32> {
            ^bb0(%old: f32):
              memref.atomic_yield %x : f32
            }
          }
          return
        }
        """);
    run(
        "mlir-opt-22",
        "mlir-opt-22 a.mlir --cse --convert-scf-to-cf --mlir-print-ir-before-all"
            + " --mlir-print-ir-after-all 2> log");
    try (Run run = Run.open(directory.resolve("log"))) {
      assertThat(edges(only(run, run.steps().get(0)), any -> true))
          .containsExactlyInAnyOrder(
              "^bb0 T>for1.body",
              "^bb0 F>for1.end",
              "for1.body T>if1.then",
              "for1.body F>if1.end",
              "if1.then>if1.end",
              "if1.end>for1.body",
              "if1.end>for1.end");
      RunStep lowering = run.steps().get(1);
      Set<String> printed = new TreeSet<>();
      Pattern.compile("(\\^bb\\d+).*// .*preds?: (.*)")
          .matcher(run.textAfter(lowering).orElseThrow())
          .results()
          .forEach(
              b ->
                  Stream.of(b.group(2).split(", "))
                      .forEach(p -> printed.add(p + ">" + b.group(1))));
      assertThat(bare(edges(only(run, lowering), any -> true))).hasSize(7).isEqualTo(printed);
      assertThat(run.flowChanged(lowering)).contains(true);
    }
  }

  private Run log(String... bodies) throws IOException {
    StringBuilder log = new StringBuilder();
    for (String body : bodies) {
      log.append("; *** IR Dump After P on f ***\ndefine void @f(i1 %c) {\n" + body + "}\n");
    }
    return Run.open(Files.writeString(directory.resolve("log"), log));
  }

  @Test
  void renumberedAndReorderedBlocksAreTheSameAndAMergedOneIsRemoved() throws IOException {
    String a = ":\n  call void @a()\n  br label %";
    String b = ":\n  call void @b()\n  br label %";
    try (Run run =
        log(
            "  br i1 %c, label %1, label %2\n1"
                + a
                + "3\n2"
                + b
                + "4\n3"
                + b
                + "4\n4:\n  ret void\n",
            "  br i1 %c, label %3, label %1\n1"
                + b
                + "2\n2:\n  ret void\n3"
                + a
                + "4\n4"
                + b
                + "2\n",
            "  br i1 %c, label %3, label %1\n1"
                + b
                + "2\n2:\n  ret void\n3:\n  call void @a()\n  call void @b()\n  br label %2\n")) {
      RunStep moved = run.steps().get(1);
      assertThat(run.changed(moved)).contains(true);
      assertThat(run.flowChanged(moved)).contains(false);
      assertThat(blocks(only(run, moved), Fate.SAME)).hasSize(5);
      FlowGraph merged = only(run, run.steps().get(2));
      assertThat(blocks(merged, Fate.REMOVED)).containsExactly("4");
      assertThat(blocks(merged, Fate.CHANGED)).containsExactly("3");
      assertThat(edges(merged, edge -> edge.fate() == Fate.ADDED)).containsExactly("3>2");
      assertThat(run.flowChanged(run.steps().get(0))).isEqualTo(Optional.empty());
    }
  }

  @Test
  void theAddressOfABlockIsNoEdge() throws IOException {
    String body =
        """
        entry:
          store ptr blockaddress(@f, %far), ptr @p
          br label %near
        near:
          br label %far
        far:
          ret void
        """;
    try (Run run = log(body, body)) {
      assertThat(edges(only(run, run.steps().get(1)), any -> true))
          .containsExactly("entry>near", "near>far");
    }
  }
}

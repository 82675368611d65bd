package dev.flipbook.cli;

import dev.flipbook.dump.read.FlowGraph;
import dev.flipbook.dump.read.FlowGraph.Fate;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Json;
import dev.flipbook.text.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Show what a step did to the control flow of one function. Renames are overlooked.",
      "With -o FILE.dot it writes the graph in Graphviz's format."
    },
    footer =
        "%nExamples:%n  flipbook graph pass_ir unroll --unit Matrices.multiply%n"
            + "  flipbook graph clang.log JumpThreadingPass --unit main -o main.dot")
final class GraphCommand implements Callable<Integer> {
  private static final int MOST_NAMED = 8;

  @Parameters(index = "0", paramLabel = "RUN", description = RunReading.RUN)
  private Path path;

  @Parameters(index = "1", paramLabel = "STEP", description = RunReading.STEP)
  private String selector;

  @Mixin private IgnorePatterns ignored;
  @Mixin private RunReading reading;
  @Mixin private Results results;

  @Option(names = "--json", description = "Write an object with the blocks and the edges.")
  private boolean json;

  @Override
  public Integer call() {
    results.check(List.of(path));
    try (RunReading session = reading) {
      Run run = ignored.apply(session.open(path));
      RunStep step = RunReading.step(run, selector);
      Map<String, FlowGraph> graphs = run.graphs(step);
      if (graphs.isEmpty()) {
        throw missing(run, step);
      }
      if (graphs.size() > 1) {
        throw new InputException(
            step
                + " has "
                + graphs.size()
                + " functions; choose one with --unit: "
                + graphs.keySet().stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                + (graphs.size() > MOST_NAMED ? ", ..." : ""));
      }
      String unit = graphs.keySet().iterator().next();
      FlowGraph graph = graphs.values().iterator().next();
      step.note().ifPresent(note -> System.err.println("note: " + note));
      if (graph.blocks().stream().anyMatch(FlowGraph.Block::hidesEdges)) {
        System.err.println(
            "note: the text leaves out edges that exceptions take; dump with -fdump-tree-all-eh or -blocks");
      }
      boolean dot = results.hasExtension("dot") || results.hasExtension("gv");
      if (dot) {
        results.write(Dot.of(graph, step.label() + (unit.isEmpty() ? "" : " on " + unit)));
      }
      if (json) {
        String report = Json.write(json(run, step, unit, graph)) + "\n";
        (dot ? new Results() : results).write(report);
      } else if (!dot) {
        results.write(table(graph));
      }
    }
    return 0;
  }

  private static FlipbookException missing(Run run, RunStep step) {
    if (run.textAfter(step).isEmpty()) {
      return RunReading.noIr(step, "after");
    }
    if (run.change(step).isEmpty()) {
      return RunReading.noIr(step, "before");
    }
    return new FlipbookException(
        "can't tell the blocks at "
            + step
            + ": its IR has none yet, or nothing describes its labels and jumps, as"
            + " IrAdapter.controlFlow() or a profile's control-flow does");
  }

  private static String table(FlowGraph graph) {
    List<FlowGraph.Block> blocks = graph.blocks();
    Map<Integer, String> exits =
        graph.edges().stream()
            .collect(
                Collectors.groupingBy(
                    FlowGraph.Edge::from,
                    Collectors.mapping(
                        edge ->
                            Dot.sign(edge.fate())
                                + shown(blocks.get(edge.to()))
                                + (edge.isCertain() ? "" : "?"),
                        Collectors.joining(", "))));
    Table table = new Table("lll").row("block", "change", "successors");
    for (int i = 0; i < blocks.size(); i++) {
      table.row(shown(blocks.get(i)), blocks.get(i).fate(), exits.getOrDefault(i, ""));
    }
    return table.toString();
  }

  /** A removed block's name may be another's now. */
  private static String shown(FlowGraph.Block block) {
    String name = block.name().isEmpty() ? "entry" : block.name();
    return block.fate() == Fate.REMOVED ? "(" + name + ")" : name;
  }

  private static Map<String, @Nullable Object> json(
      Run run, RunStep step, String unit, FlowGraph graph) {
    List<FlowGraph.Block> blocks = graph.blocks();
    Map<String, @Nullable Object> report = RunReading.json(step);
    report.putAll(
        Json.object(
            "unit", unit,
            "note", step.note().orElse(null),
            "flow_changed", run.flowChanged(step).orElse(null),
            "blocks",
                IntStream.range(0, blocks.size()).mapToObj(i -> json(i, blocks.get(i))).toList(),
            "edges", graph.edges().stream().map(edge -> json(edge, blocks)).toList()));
    return report;
  }

  private static Map<String, @Nullable Object> json(int id, FlowGraph.Block block) {
    return Json.object(
        "id", id,
        "name", block.name(),
        "old_name", block.oldName().orElse(null),
        "change", block.fate().toString(),
        "hides_edges", block.hidesEdges());
  }

  private static Map<String, @Nullable Object> json(
      FlowGraph.Edge edge, List<FlowGraph.Block> blocks) {
    return Json.object(
        "from", blocks.get(edge.from()).name(),
        "to", blocks.get(edge.to()).name(),
        "change", edge.fate().toString(),
        "from_id", edge.from(),
        "to_id", edge.to(),
        "when", edge.when().orElse(null),
        "certain", edge.isCertain());
  }
}

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.dump.read.FlowGraph;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import java.nio.file.Path;
import java.util.List;

/** Prints what many commands would, since a JVM for each would be too slow. */
final class Library {
  /** Takes the question, the run, and the question's own arguments. */
  public static void main(String[] arguments) {
    try (Run run = Run.open(Path.of(arguments[1]))) {
      if (arguments[0].equals("graphs")) {
        run.steps().forEach(step -> printGraphs(run, step));
      } else {
        List.of(arguments).subList(2, arguments.length).forEach(pair -> printDiff(run, pair));
      }
    }
  }

  /**
   * Prints what {@code flipbook diff RUN A B} does, for a pair that is {@code A,B,UNIT,exact} or
   * {@code A,B,UNIT,}. It prints a question mark where the command refuses, and then the input of B.
   */
  private static void printDiff(Run whole, String text) {
    String[] pair = text.split(",", -1);
    Run some = pair[2].isEmpty() ? whole : whole.onlyUnits(pair[2]::equals);
    Run run = pair[3].isEmpty() ? some.ignoringRenames() : some;
    RunStep first = run.select(pair[0]).get(0);
    RunStep second = run.select(pair[1]).get(0);
    System.out.print(
        run.between(first, second).map(change -> change.unified("", "", false)).orElse("?"));
    System.out.print('\0');
    System.out.print(run.textBefore(second).orElse("?"));
    System.out.print('\0');
  }

  /** Prints a line for each graph of a step that changed the IR: the step, the unit, and its parts. */
  private static void printGraphs(Run run, RunStep step) {
    if (run.change(step).filter(change -> !change.isEmpty()).isEmpty()) {
      return;
    }
    run.graphs(step)
        .forEach(
            (unit, graph) -> {
              List<FlowGraph.Block> blocks = graph.blocks();
              StringBuilder line = new StringBuilder(step.number() + "\t" + unit);
              blocks.forEach(block -> line.append("\t" + block.name() + " " + block.fate()));
              for (FlowGraph.Edge edge : graph.edges()) {
                line.append("\t" + blocks.get(edge.from()).name() + " → ")
                    .append(blocks.get(edge.to()).name() + " " + edge.fate());
              }
              System.out.writeBytes((line + "\n").getBytes(UTF_8));
              System.out.flush();
            });
  }
}

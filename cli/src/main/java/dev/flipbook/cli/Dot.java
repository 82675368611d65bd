package dev.flipbook.cli;

import dev.flipbook.dump.read.FlowGraph;
import dev.flipbook.dump.read.FlowGraph.Fate;
import java.util.List;

/** Writes a control-flow graph in Graphviz's format. */
final class Dot {
  /** Graphviz refuses a quoted string of more than 16 kB, so a label is joined from pieces. */
  private static final int LONGEST_LINE = 2000;

  private Dot() {}

  static String of(FlowGraph graph, String title) {
    StringBuilder dot = new StringBuilder("digraph \"" + escaped(title) + "\" {\n");
    dot.append("  label=\"").append(escaped(title)).append("\"; labelloc=t;\n");
    dot.append("  node [shape=box, fontname=monospace, fontsize=10];\n");
    List<FlowGraph.Block> blocks = graph.blocks();
    for (int i = 0; i < blocks.size(); i++) {
      FlowGraph.Block block = blocks.get(i);
      String fate = block.fate() == Fate.SAME ? "" : " (" + block.fate() + ")";
      dot.append("  b" + i + " [label=\"" + escaped(block.name() + fate) + "\\n\"");
      block.lines().forEach(line -> dot.append("\n    + \"" + escaped(line) + "\\l\""));
      dot.append(style(block.fate())).append("];\n");
    }
    for (FlowGraph.Edge edge : graph.edges()) {
      String label =
          sign(edge.fate())
              + edge.when().map(holds -> holds ? "T" : "F").orElse("")
              + (edge.isCertain() ? "" : "?");
      dot.append("  b" + edge.from() + " -> b" + edge.to())
          .append(" [label=\"" + label + "\"" + style(edge.fate()) + "];\n");
    }
    return dot.append("}\n").toString();
  }

  static String sign(Fate fate) {
    return fate == Fate.ADDED ? "+" : fate == Fate.REMOVED ? "-" : "";
  }

  private static String style(Fate fate) {
    return switch (fate) {
      case SAME -> "";
      case CHANGED -> ", color=darkorange3, penwidth=2";
      case ADDED -> ", color=darkgreen, penwidth=3";
      case REMOVED -> ", color=firebrick, fontcolor=firebrick, style=dashed";
    };
  }

  private static String escaped(String text) {
    boolean tooLong = text.codePointCount(0, text.length()) > LONGEST_LINE;
    return (tooLong ? text.substring(0, text.offsetByCodePoints(0, LONGEST_LINE)) + "..." : text)
        .replace("\\", "\\\\")
        .replace("\"", "\\\"")
        .replace("&", "&amp;")
        .replaceAll("\\p{Cntrl}", " ");
  }
}

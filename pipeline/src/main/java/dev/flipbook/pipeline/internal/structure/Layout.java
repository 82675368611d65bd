package dev.flipbook.pipeline.internal.structure;

import dev.flipbook.pipeline.internal.structure.Node.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Writes a node on each line, with its small parts in brackets and the others beneath it:
 *
 * <pre>
 * Function[name=f]
 *   blocks:
 *     %loop = Block[name=loop, successors=[%loop]]
 *       instructions:
 *         Add[dst=v1, left=v0, right=Const[value=1]]
 * </pre>
 */
final class Layout {
  /** Deeper lines give their depth as a number, or the text would be quadratic. */
  private static final int DEEPEST = 60;

  private final String[] labels;
  private final StringBuilder text = new StringBuilder();
  private final Budget characters = Budget.ofText();
  private final Deque<Line> pending = new ArrayDeque<>();

  /** A node or a text that is yet to be written, after a field's name or a key. */
  private static final class Line {
    final int depth;
    final String lead;
    final Object part;

    Line(int depth, String lead, Object part) {
      this.depth = depth;
      this.lead = lead;
      this.part = part;
    }
  }

  private Layout(String[] labels) {
    this.labels = labels;
  }

  /** Returns the text, given the nodes that have homes, and their labels in the same order. */
  static String of(Graph graph, List<Node> placed, List<String> labels) {
    String[] byNumber = new String[graph.nodes.size()];
    Arrays.fill(byNumber, "");
    for (int i = 0; i < placed.size(); i++) {
      byNumber[placed.get(i).number] = labels.get(i);
    }
    Layout layout = new Layout(byNumber);
    graph.roots.forEach(root -> layout.pending.add(new Line(0, "", root)));
    while (!layout.pending.isEmpty()) {
      layout.write(layout.pending.pop());
    }
    // A text of one line ends as a toString() would.
    StringBuilder text = layout.text;
    return text.substring(0, text.length() - (text.indexOf("\n") == text.length() - 1 ? 1 : 0));
  }

  /** Returns the text of a node that may be repeated wherever it is used, or else null. */
  static @Nullable String ofSmallValue(Node node) {
    if (node.kind == Kind.TEXT) {
      boolean small = Node.isWord(node.head) || (node.isValue && isShort(node.head));
      return small && node.parts.isEmpty() ? node.head : null;
    } else if (!node.isValue || node.parts.size() > Node.SHORT) {
      return null;
    }
    List<String> parts = new ArrayList<>();
    for (Object part : node.parts) {
      if (!(part instanceof String own) || own.length() > Node.SHORT) {
        return null;
      }
      parts.add(own);
    }
    return joined(node, parts);
  }

  /** Returns a node with these parts on one line, or null if it does not suit one. */
  private static @Nullable String joined(Node node, List<String> parts) {
    if (node.isCollection() && !parts.stream().allMatch(Node::isWord)) {
      return null; // Instructions have a line each, however few and short they are.
    }
    if (node.kind == Kind.SET) {
      parts.sort(SetOrder.NATURAL);
    }
    StringJoiner line =
        node.kind == Kind.ENTRY
            ? new StringJoiner(" -> ")
            : new StringJoiner(", ", node.head + "[", "]");
    for (int i = 0; i < parts.size(); i++) {
      line.add(node.kind == Kind.OBJECT ? node.field(i) + "=" + parts.get(i) : parts.get(i));
    }
    return isShort(line.toString()) ? line.toString() : null;
  }

  private static boolean isShort(String text) {
    return text.length() <= Node.SHORT && text.indexOf('\n') < 0;
  }

  /** Returns a part's text if it is a plain value or a label, and null if it is at home here. */
  private @Nullable String reference(Node holder, int index) {
    Object part = holder.parts.get(index);
    if (part instanceof Node node) {
      return node.isAtHomeIn(holder, index) ? null : labels[node.number];
    }
    return part.toString();
  }

  /** Returns a part's text if it fits in its holder's line. */
  private @Nullable String inline(Node holder, int index) {
    String reference = reference(holder, index);
    if (reference != null || !(holder.parts.get(index) instanceof Node node)) {
      return reference;
    } else if (isLabelled(node) || node.parts.size() > Node.SHORT || isNext(holder, index)) {
      return null;
    } else if (node.kind == Kind.TEXT) {
      return null;
    }
    List<String> parts = references(node);
    return parts == null ? null : joined(node, parts);
  }

  private @Nullable List<String> references(Node node) {
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < node.parts.size(); i++) {
      String part = reference(node, i);
      if (part == null) {
        return null;
      }
      parts.add(part);
    }
    return parts;
  }

  private boolean isLabelled(Node node) {
    return !labels[node.number].isEmpty();
  }

  /** The rest of a linked list goes on at the same depth. */
  private static boolean isNext(Node holder, int index) {
    return holder.field(index).equals("next");
  }

  private void write(Line line) {
    if (!(line.part instanceof Node node)) {
      append(line.depth, line.lead + line.part);
      return;
    }
    String lead = line.lead + (isLabelled(node) ? labels[node.number] + " = " : "");
    List<Line> below = new ArrayList<>();
    if (node.kind == Kind.ENTRY && inline(node, 0) != null) {
      pending.push(lineOf(node, 1, line.depth, lead + inline(node, 0) + " -> "));
      return;
    } else if (node.isCollection() || node.kind == Kind.ENTRY) {
      List<String> parts = line.depth == 0 ? references(node) : null;
      String whole = parts == null ? null : joined(node, parts);
      String head = line.lead.isEmpty() || isLabelled(node) ? lead + "[...]" : lead.stripTrailing();
      append(line.depth, whole != null ? lead + whole : head);
      for (int i = 0; whole == null && i < node.parts.size(); i++) {
        below.add(lineOf(node, i, line.depth + 1, ""));
      }
      if (node.kind == Kind.SET && below.stream().allMatch(each -> each.part instanceof String)) {
        below.sort(Comparator.comparing(each -> each.part.toString(), SetOrder.NATURAL));
      }
    } else {
      append(line.depth, lead + node.head + fields(node, line.depth, below));
    }
    for (int i = below.size() - 1; i >= 0; i--) {
      pending.push(below.get(i));
    }
  }

  /** Returns the fields that fit on the node's line, and lists the others. */
  private String fields(Node node, int depth, List<Line> below) {
    StringJoiner small = new StringJoiner(", ", "[", "]");
    small.setEmptyValue(node.parts.isEmpty() && node.kind == Kind.OBJECT ? "[]" : "");
    Line next = null;
    for (int i = 0; i < node.parts.size(); i++) {
      String inline = node.kind == Kind.TEXT ? null : inline(node, i);
      if (inline != null) {
        small.add(node.field(i) + "=" + inline);
      } else if (next == null && isNext(node, i)) {
        next = lineOf(node, i, depth, "next: ");
      } else {
        below.add(lineOf(node, i, depth + 1, node.field(i) + ": "));
      }
    }
    if (next != null) {
      below.add(next);
    }
    return small.toString();
  }

  private Line lineOf(Node holder, int index, int depth, String lead) {
    String reference = reference(holder, index);
    return new Line(depth, lead, reference != null ? reference : holder.parts.get(index));
  }

  private void append(int depth, String lines) {
    String indent =
        "  ".repeat(Math.min(depth, DEEPEST)) + (depth > DEEPEST ? "(" + depth + ") " : "");
    for (int from = 0, to; from <= lines.length(); from = to + 1) {
      to = lines.indexOf('\n', from) < 0 ? lines.length() : lines.indexOf('\n', from);
      characters.spend((long) indent.length() + to - from);
      text.append(to > from ? indent : "").append(lines, from, to).append('\n');
    }
  }
}

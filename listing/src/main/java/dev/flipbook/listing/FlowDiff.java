package dev.flipbook.listing;

import dev.flipbook.text.KeyDiff;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The difference between two control-flow graphs of one unit.
 *
 * <p>Blocks are paired by the {@link Matching}: first those whose labels are partners, then those
 * that share the most lines, and last those that the same edge leads to. The control flow is the
 * same if that pairing, or the order of the text, turns one graph into the other.
 */
public final class FlowDiff {
  /** What became of a block or an edge. Only a block can be changed: its lines differ. */
  public enum Change {
    SAME,
    CHANGED,
    ADDED,
    REMOVED
  }

  /** A block, by its index in the old graph and in the new. One that a graph lacks has -1. */
  public record Node(int old, int now, Change change) {}

  /**
   * An edge between two of the {@link #nodes}.
   *
   * @param exit of the block that it leaves, in the latest graph that has the edge
   * @param order its place among that block's successors
   */
  public record Edge(int from, int to, Change change, Block.Exit exit, int order) {}

  private final Matching matching;
  private final List<Block> before;
  private final List<Block> after;
  private final int[] newBlocks;
  private final int[] oldBlocks;

  /** Takes the blocks of the two texts of a matching. */
  public FlowDiff(Matching matching, List<Block> before, List<Block> after) {
    this.matching = matching;
    this.before = before;
    this.after = after;
    newBlocks = KeyDiff.none(before.size());
    oldBlocks = KeyDiff.none(after.size());
    int[] newBlockOf = blockOfEachLine(after, matching.after().size());
    pairByLabels(newBlockOf);
    pairByLines(newBlockOf);
    pairByEdges();
    if (haveOneShape(before, after) && !flowChanged().equals(Optional.of(false))) {
      IntStream.range(0, newBlocks.length).forEach(i -> newBlocks[i] = oldBlocks[i] = i);
    }
  }

  /** Returns the difference, or nothing if the blocks of either text are unknown. */
  public static Optional<FlowDiff> of(Matching matching) {
    List<Block> before = matching.before().blocks().orElse(null);
    List<Block> after = matching.after().blocks().orElse(null);
    return before == null || after == null
        ? Optional.empty()
        : Optional.of(new FlowDiff(matching, before, after));
  }

  /** Answers as {@link #flowChanged()} does. Most texts need no matching for that. */
  public static Optional<Boolean> flowChanged(
      UnitListing old, UnitListing now, Supplier<Matching> matching) {
    List<Block> before = old.blocks().orElse(null);
    List<Block> after = now.blocks().orElse(null);
    if (before == null || after == null) {
      return Optional.empty();
    }
    if (before.size() != after.size() || haveOneShape(before, after)) {
      return Optional.of(before.size() != after.size());
    }
    return new FlowDiff(matching.get(), before, after).flowChanged();
  }

  /**
   * Returns whether a block or an edge was added or removed, or nothing if only guessed edges were.
   */
  public Optional<Boolean> flowChanged() {
    if (before.size() != after.size() || IntStream.of(newBlocks).anyMatch(block -> block < 0)) {
      return Optional.of(true);
    }
    List<Edge> changed = edges().stream().filter(edge -> edge.change != Change.SAME).toList();
    return !changed.isEmpty() && changed.stream().allMatch(edge -> isGuessed(edge.from))
        ? Optional.empty()
        : Optional.of(!changed.isEmpty());
  }

  /** Where a block's way out is a guess in either text, the texts may prove different things. */
  private boolean isGuessed(int block) {
    return Stream.of(after.get(block), before.get(oldBlocks[block]))
        .anyMatch(own -> own.exit() == Block.Exit.GUESSED || own.hidesEdges());
  }

  public Matching matching() {
    return matching;
  }

  public List<Block> before() {
    return before;
  }

  public List<Block> after() {
    return after;
  }

  /** Returns the old block that a new one was, or -1. */
  public int oldBlock(int newBlock) {
    return oldBlocks[newBlock];
  }

  /** Returns the new blocks in order, and then those that were removed. */
  public List<Node> nodes() {
    List<Node> nodes = new ArrayList<>();
    for (int now = 0; now < after.size(); now++) {
      int old = oldBlocks[now];
      Change change =
          old < 0
              ? Change.ADDED
              : haveSameLines(before.get(old), after.get(now)) ? Change.SAME : Change.CHANGED;
      nodes.add(new Node(old, now, change));
    }
    for (int old = 0; old < before.size(); old++) {
      if (newBlocks[old] < 0) {
        nodes.add(new Node(old, -1, Change.REMOVED));
      }
    }
    return nodes;
  }

  /** Returns the new edges in order, and then those that were removed. */
  public List<Edge> edges() {
    int[] nodeOfOld = newBlocks.clone();
    for (int old = 0, next = after.size(); old < nodeOfOld.length; old++) {
      nodeOfOld[old] = nodeOfOld[old] < 0 ? next++ : nodeOfOld[old];
    }
    List<Edge> edges = new ArrayList<>();
    for (int from = 0; from < after.size(); from++) {
      Block block = after.get(from);
      for (int order = 0; order < block.successors().size(); order++) {
        int to = block.successors().get(order);
        boolean kept = hasEdge(before, oldBlocks[from], oldBlocks[to]);
        edges.add(new Edge(from, to, kept ? Change.SAME : Change.ADDED, block.exit(), order));
      }
    }
    for (int from = 0; from < before.size(); from++) {
      Block block = before.get(from);
      for (int order = 0; order < block.successors().size(); order++) {
        int to = block.successors().get(order);
        if (!hasEdge(after, newBlocks[from], newBlocks[to])) {
          edges.add(new Edge(nodeOfOld[from], nodeOfOld[to], Change.REMOVED, block.exit(), order));
        }
      }
    }
    return edges;
  }

  private static boolean hasEdge(List<Block> graph, int from, int to) {
    return from >= 0 && graph.get(from).successors().contains(to);
  }

  private boolean haveSameLines(Block old, Block now) {
    int[] lines = instructions(matching.before(), old).toArray();
    int[] newLines = instructions(matching.after(), now).toArray();
    return lines.length == newLines.length
        && IntStream.range(0, lines.length).allMatch(i -> matching.areSame(lines[i], newLines[i]));
  }

  private static IntStream instructions(UnitListing text, Block block) {
    return IntStream.range(block.from(), block.to()).filter(line -> text.operation(line) != 0);
  }

  private static boolean haveOneShape(List<Block> before, List<Block> after) {
    return before.size() == after.size()
        && IntStream.range(0, before.size())
            .allMatch(
                i -> {
                  List<Integer> old = before.get(i).successors();
                  List<Integer> now = after.get(i).successors();
                  return old.size() == now.size() && (old.equals(now) || old.containsAll(now));
                });
  }

  private static int[] blockOfEachLine(List<Block> blocks, int lines) {
    int[] blockOf = KeyDiff.none(lines);
    for (int i = 0; i < blocks.size(); i++) {
      Arrays.fill(blockOf, blocks.get(i).from(), blocks.get(i).to(), i);
    }
    return blockOf;
  }

  private void pair(int old, int now) {
    if (old >= 0 && now >= 0 && newBlocks[old] < 0 && oldBlocks[now] < 0) {
      newBlocks[old] = now;
      oldBlocks[now] = old;
    }
  }

  private void pairByLabels(int[] newBlockOf) {
    for (int old = 0; old < before.size(); old++) {
      for (int line = before.get(old).from(); line < before.get(old).to(); line++) {
        int newLine = matching.before().isLabel(line) ? matching.newLine(line) : -1;
        if (newLine >= 0 && matching.after().isLabel(newLine)) {
          pair(old, newBlockOf[newLine]);
          break;
        }
      }
    }
    if (!before.isEmpty() && !after.isEmpty()) {
      pair(0, 0);
    }
  }

  /**
   * Where blocks were merged or split, the one with the first line lives on. A block that has only
   * its jump in common with another is not that block: a pass moves jumps freely.
   */
  private void pairByLines(int[] newBlockOf) {
    record Candidate(int old, int now) {}
    Map<Candidate, Integer> weights = new LinkedHashMap<>();
    for (int old = 0; old < before.size(); old++) {
      Block block = before.get(old);
      for (int line = block.from(); newBlocks[old] < 0 && line < block.to(); line++) {
        int newLine = matching.newLine(line);
        int now = newLine < 0 || matching.before().operation(line) == 0 ? -1 : newBlockOf[newLine];
        if (now >= 0 && oldBlocks[now] < 0) {
          boolean leads = line == block.from() && newLine == after.get(now).from();
          int weight = leads ? newBlockOf.length : line == block.to() - 1 ? 0 : 1;
          weights.merge(new Candidate(old, now), weight, Integer::sum);
        }
      }
    }
    weights.entrySet().stream()
        .filter(entry -> entry.getValue() > 0)
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEach(entry -> pair(entry.getKey().old, entry.getKey().now));
  }

  /** A block all of whose lines were rewritten is still reached and left in the same ways. */
  private void pairByEdges() {
    for (int old = 0; old < before.size(); old++) {
      List<Integer> ways = before.get(old).successors();
      List<Integer> newWays = newBlocks[old] < 0 ? null : after.get(newBlocks[old]).successors();
      for (int i = 0; newWays != null && ways.size() == newWays.size() && i < ways.size(); i++) {
        if (leadAlike(before.get(ways.get(i)), after.get(newWays.get(i)))) {
          pair(ways.get(i), newWays.get(i));
        }
      }
    }
  }

  private boolean leadAlike(Block old, Block now) {
    return old.successors().size() == now.successors().size()
        && old.successors().stream()
            .allMatch(to -> newBlocks[to] < 0 || now.successors().contains(newBlocks[to]));
  }
}

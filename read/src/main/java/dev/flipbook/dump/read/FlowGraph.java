package dev.flipbook.dump.read;

import dev.flipbook.listing.Block.Exit;
import dev.flipbook.listing.FlowDiff;
import dev.flipbook.listing.UnitListing;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A unit's control-flow graph after a step, with the blocks and edges that the step removed. */
public final class FlowGraph {
  private final FlowDiff diff;

  FlowGraph(FlowDiff diff) {
    this.diff = diff;
  }

  /** What a step did to a block or an edge. */
  public enum Fate {
    SAME,
    /** The block's lines differ in more than names. No edge has this fate. */
    CHANGED,
    ADDED,
    REMOVED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A basic block. */
  public final class Block {
    private final FlowDiff.Node node;

    private Block(FlowDiff.Node node) {
      this.node = node;
    }

    /** Returns its name after the step, or before it if it was removed. */
    public String name() {
      return latest().name();
    }

    /** Returns its name before the step, unless it was added. */
    public Optional<String> oldName() {
      return node.old() < 0 ? Optional.empty() : Optional.of(diff.before().get(node.old()).name());
    }

    /** Returns what the step did to it. */
    public Fate fate() {
      return Fate.valueOf(node.change().name());
    }

    /** Returns its lines after the step, or before it if it was removed. */
    public List<String> lines() {
      UnitListing text = node.now() < 0 ? diff.matching().before() : diff.matching().after();
      return List.copyOf(text.text().subList(latest().from(), latest().to()));
    }

    /** Returns whether an exception may leave it by an edge that either text does not show. */
    public boolean hidesEdges() {
      return latest().hidesEdges()
          || (node.old() >= 0 && diff.before().get(node.old()).hidesEdges());
    }

    private dev.flipbook.listing.Block latest() {
      return node.now() < 0 ? diff.before().get(node.old()) : diff.after().get(node.now());
    }
  }

  /** A way from one block to another. */
  public static final class Edge {
    private final FlowDiff.Edge edge;

    private Edge(FlowDiff.Edge edge) {
      this.edge = edge;
    }

    /** Returns the index, among the {@link FlowGraph#blocks}, of the block that it leaves. */
    public int from() {
      return edge.from();
    }

    /** Returns the index of the block that it leads to. */
    public int to() {
      return edge.to();
    }

    /** Returns what the step did to it. */
    public Fate fate() {
      return Fate.valueOf(edge.change().name());
    }

    /** Returns the outcome of its block's condition for which it is taken, if there is one. */
    public Optional<Boolean> when() {
      return edge.exit() == Exit.CONDITION ? Optional.of(edge.order() == 0) : Optional.empty();
    }

    /** Returns false if the text does not prove it, as after a call that may never return. */
    public boolean isCertain() {
      return edge.exit() != Exit.GUESSED;
    }
  }

  /** Returns the blocks in the order of the text, and then those that were removed. */
  public List<Block> blocks() {
    return diff.nodes().stream().map(Block::new).toList();
  }

  /** Returns the edges in the order of the text, and then those that were removed. */
  public List<Edge> edges() {
    return diff.edges().stream().map(Edge::new).toList();
  }
}

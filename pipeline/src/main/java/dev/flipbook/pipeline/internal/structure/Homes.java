package dev.flipbook.pipeline.internal.structure;

import dev.flipbook.pipeline.internal.structure.Node.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides where each node is printed: at the reference nearest to the root, and among equals in a
 * collection. So a block stands in its function's list, and not inside the first jump to it.
 */
final class Homes {
  private Homes() {}

  /** Returns the nodes that are printed, in an order that depends only on the IR's content. */
  static List<Node> assign(List<Node> roots) {
    List<Node> placed = new ArrayList<>();
    roots.forEach(root -> root.referFrom(null, -1));
    for (Node root : roots) {
      placed.add(root);
      for (List<Node> level = List.of(root); !level.isEmpty(); ) {
        List<Node> next = new ArrayList<>();
        List<Node> collections = new ArrayList<>();
        level.forEach(node -> refer(node, /* toCollections= */ true, collections));
        for (int i = 0; i < collections.size(); i++) {
          refer(collections.get(i), true, collections);
          refer(collections.get(i), false, next);
        }
        level.forEach(node -> refer(node, false, next));
        placed.addAll(collections);
        placed.addAll(next);
        level = next;
      }
    }
    return placed;
  }

  private static void refer(Node holder, boolean toCollections, List<Node> found) {
    for (int i = 0; i < holder.parts.size(); i++) {
      if (holder.parts.get(i) instanceof Node node
          && toCollections == (node.isCollection() || node.kind == Kind.ENTRY)
          && node.referFrom(holder, i)) {
        found.add(node);
      }
    }
  }
}

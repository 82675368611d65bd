package dev.flipbook.pipeline.internal.structure;

import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The text of an IR's structure. A {@link Graph} reads the fields, {@link SetOrder} sorts what has
 * no order, {@link Homes} and {@link Labels} deal with shared nodes, and {@link Layout} writes.
 *
 * <p>The only methods of the IR that it calls are those {@code toString()} that somebody wrote.
 */
public final class Structure {
  private final Graph graph;
  private final List<Node> placed;

  /**
   * Reads an IR.
   *
   * @param beyond accepts the objects that are only named, such as the module around a function
   * @param showsIdentity accepts a text that shows an object as {@link Object#toString} does
   * @throws Unprintable if it is over the budget, or its fields are closed to us
   */
  public Structure(Object ir, Predicate<Object> beyond, Predicate<String> showsIdentity) {
    Shape shape = Shapes.find(ir.getClass());
    if (shape.kind == Shape.Kind.OUTSIDE || shape.kind == Shape.Kind.SCALAR) {
      throw new Unprintable("its fields are not read");
    }
    try {
      graph = new Graph(ir, beyond, showsIdentity);
    } catch (ConcurrentModificationException e) {
      throw new Unprintable("another thread is changing it");
    }
    SetOrder.sort(graph);
    placed = Homes.assign(graph.roots);
  }

  /**
   * Returns whether somebody wrote the {@code toString()} of a class, or it is all that we have.
   */
  public static boolean printsItself(Class<?> type) {
    Shape shape = Shapes.find(type);
    return shape.hasOwnText || (shape.isClosed && shape.hasText);
  }

  /** Returns the objects with names in an IR's own collections, such as a module's globals. */
  public static Set<Object> namedParts(Object ir) {
    return Graph.namedParts(ir);
  }

  /** Returns a text that depends on nothing but the IR's content. */
  public String content() {
    return Layout.of(graph, placed, Labels.fresh(placed));
  }

  /** Returns a text in which each shared object has the label that it had before. */
  public String text() {
    List<String> fresh = Labels.fresh(placed);
    String content = Layout.of(graph, placed, fresh);
    List<String> lasting = Labels.lasting(placed, Long.toString(SetOrder.hashOf(content)));
    return lasting.equals(fresh) ? content : Layout.of(graph, placed, lasting);
  }
}

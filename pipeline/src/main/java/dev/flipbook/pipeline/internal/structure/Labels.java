package dev.flipbook.pipeline.internal.structure;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Names the nodes that are referred to more than once, as in {@code %entry} or {@code %Block2}. A
 * list of labels has one for each node that is printed, which is empty if it needs none.
 */
final class Labels {
  private static final Map<Key, String> GIVEN = new ConcurrentHashMap<>();
  private static final ReferenceQueue<Object> COLLECTED = new ReferenceQueue<>();

  /** The hash of the thread's latest text with fresh labels, and then the labels that it got. */
  private static final ThreadLocal<String @Nullable []> LATEST = new ThreadLocal<>();

  private Labels() {}

  /** Returns labels that depend on nothing but the IR's content. */
  static List<String> fresh(List<Node> nodes) {
    String[] labels = new String[nodes.size()];
    Arrays.fill(labels, "");
    return completed(nodes, labels, new HashSet<>());
  }

  /**
   * Returns labels by which each object keeps the one that it had, so that deleting a node renames
   * no other. A faithful copy of the IR that was printed last gets that one's labels.
   *
   * @param content a hash of the text with {@link #fresh} labels
   */
  static List<String> lasting(List<Node> nodes, String content) {
    for (Reference<?> gone; (gone = COLLECTED.poll()) != null; ) {
      GIVEN.remove(gone);
    }
    String[] latest = LATEST.get();
    List<String> labels;
    if (latest != null && latest.length == nodes.size() + 1 && latest[0].equals(content)) {
      labels = Arrays.asList(latest).subList(1, latest.length);
    } else {
      String[] kept = new String[nodes.size()];
      Set<String> taken = new HashSet<>();
      for (int i = 0; i < kept.length; i++) {
        String label = GIVEN.isEmpty() ? null : GIVEN.get(new Key(nodes.get(i).object, null));
        kept[i] = label != null && taken.add(label) ? label : "";
      }
      labels = completed(nodes, kept, taken);
    }
    String[] now = new String[nodes.size() + 1];
    now[0] = content;
    for (int i = 0; i < nodes.size(); i++) {
      now[i + 1] = labels.get(i);
      if (!labels.get(i).isEmpty() && nodes.get(i).kind != Node.Kind.BEYOND) {
        GIVEN.put(new Key(nodes.get(i).object, COLLECTED), labels.get(i));
      }
    }
    LATEST.set(now);
    return labels;
  }

  private static List<String> completed(List<Node> nodes, String[] labels, Set<String> taken) {
    Map<String, Integer> counts = new HashMap<>();
    for (int i = 0; i < labels.length; i++) {
      Node node = nodes.get(i);
      if (labels[i].isEmpty() && node.isShared()) {
        String type = node.isCollection() ? "List" : Shape.nameOf(node.object.getClass());
        String name = node.name.length() > Node.SHORT ? "" : letters(node.name);
        String stem =
            "%" + (name.isEmpty() || Character.isDigit(name.charAt(0)) ? letters(type) : "") + name;
        String label = stem;
        for (boolean numbered = name.isEmpty(); numbered || !taken.add(label); numbered = false) {
          label = stem + (name.isEmpty() ? "" : ".") + counts.merge(stem, 1, Integer::sum);
        }
        labels[i] = label;
      }
    }
    return Arrays.asList(labels);
  }

  private static String letters(String text) {
    StringBuilder kept = new StringBuilder();
    text.codePoints()
        .filter(c -> Character.isLetterOrDigit(c) || c == '_')
        .forEach(kept::appendCodePoint);
    return kept.toString();
  }

  /** An object by its identity, which this does not keep alive. */
  private static final class Key extends WeakReference<Object> {
    private final int hash;

    Key(Object object, @Nullable ReferenceQueue<Object> queue) {
      super(object, queue);
      this.hash = System.identityHashCode(object);
    }

    @Override
    public boolean equals(Object other) {
      return other == this || (other instanceof Key key && !refersTo(null) && refersTo(key.get()));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}

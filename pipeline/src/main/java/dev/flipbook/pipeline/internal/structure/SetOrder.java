package dev.flipbook.pipeline.internal.structure;

import dev.flipbook.pipeline.internal.structure.Node.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sorts the collections that have no order of their own, by content alone.
 *
 * <p>Elements go by their names and plain values, which a pass seldom changes. Those that are alike
 * go by where the ordered part of the IR has them, and else by a hash of all that surrounds them.
 */
final class SetOrder {
  /** Puts {@code b9} before {@code b10}. */
  static final Comparator<String> NATURAL = SetOrder::compareNaturally;

  private final List<Node> nodes;
  private final Budget work = Budget.ofSorting();

  /** For each node, when the walk reached it, counted from 1; or 0. */
  private final int[] ranks;

  private final List<Node> reached = new ArrayList<>();
  private long[] hashes = {};

  private SetOrder(List<Node> nodes) {
    this.nodes = nodes;
    this.ranks = new int[nodes.size()];
  }

  /** Sorts the sets of a graph, and its roots after the first. */
  static void sort(Graph graph) {
    SetOrder order = new SetOrder(graph.nodes);
    order.reach(graph.roots.get(0));
    int sorted = order.sortSetsFrom(0);
    order.sort(graph.roots.subList(1, graph.roots.size()));
    order.sortSetsFrom(sorted);
  }

  private int sortSetsFrom(int first) {
    for (int i = first; i < reached.size(); i++) {
      if (reached.get(i).kind == Kind.SET) {
        sort(reached.get(i).parts);
      }
    }
    return reached.size();
  }

  private <T> void sort(List<T> elements) {
    Map<String, List<T>> alike = new HashMap<>();
    elements.forEach(each -> alike.computeIfAbsent(key(each), key -> new ArrayList<>(1)).add(each));
    List<T> sorted = new ArrayList<>();
    for (String key : alike.keySet().stream().sorted(NATURAL).toList()) {
      List<T> group = alike.getOrDefault(key, List.of());
      if (group.stream().filter(each -> each instanceof Node node && rank(node) == 0).count() > 1) {
        if (hashes.length == 0) {
          hashSurroundings();
        }
        group.sort(Comparator.comparingLong(this::hash));
      }
      for (T each : group) {
        if (each instanceof Node node) {
          reach(node);
        }
      }
      group.sort(Comparator.comparingInt(each -> each instanceof Node node ? rank(node) : 0));
      sorted.addAll(group);
    }
    Collections.copy(elements, sorted);
  }

  private int rank(Node node) {
    return ranks[node.number];
  }

  /** Ranks a node, and all that it leads to without going through a set. */
  private void reach(Node start) {
    int next = reached.size();
    mark(start);
    for (; next < reached.size(); next++) {
      if (reached.get(next).kind != Kind.SET) {
        for (Object part : reached.get(next).parts) {
          if (part instanceof Node node) {
            mark(node);
          }
        }
      }
    }
  }

  private void mark(Node node) {
    if (rank(node) == 0) {
      reached.add(node);
      ranks[node.number] = reached.size();
    }
  }

  private static String key(Object element) {
    Object part =
        element instanceof Node node && node.kind == Kind.ENTRY ? node.parts.get(0) : element;
    if (!(part instanceof Node node)) {
      return part.toString();
    }
    StringBuilder key = new StringBuilder(node.name).append(' ').append(node.head);
    if (node.name.isEmpty() && node.kind == Kind.OBJECT) {
      node.parts.forEach(each -> key.append(' ').append(each instanceof String text ? text : ""));
    }
    return key.toString();
  }

  private long hash(Object part) {
    return part instanceof Node node ? hashes[node.number] : hashOf(part.toString());
  }

  /** Mixes each node's hash with its neighbours', until that tells no more of them apart. */
  private void hashSurroundings() {
    hashes = new long[nodes.size()];
    Arrays.setAll(hashes, i -> mix(hashOf(nodes.get(i).head), ranks[i]));
    for (long before = 0, now = distinct(); now > before; before = now, now = distinct()) {
      long[] next = new long[hashes.length];
      for (Node node : nodes) {
        work.spend(1L + node.parts.size());
        long own = hashes[node.number];
        next[node.number] += mix(own, 0);
        for (int i = 0; i < node.parts.size(); i++) {
          int place = node.kind == Kind.SET ? 1 : i + 2;
          next[node.number] += mix(hash(node.parts.get(i)), place);
          if (node.parts.get(i) instanceof Node held) {
            next[held.number] += mix(own, -place);
          }
        }
      }
      hashes = next;
      if (tellsElementsApart()) {
        return;
      }
    }
  }

  private boolean tellsElementsApart() {
    for (Node node : nodes) {
      if (node.kind == Kind.SET
          && node.parts.stream().mapToLong(this::hash).distinct().count() < node.parts.size()) {
        return false;
      }
    }
    return true;
  }

  private long distinct() {
    return Arrays.stream(hashes).sorted().distinct().count();
  }

  static long hashOf(String text) {
    long hash = 0;
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash, text.charAt(i));
    }
    return hash;
  }

  private static long mix(long hash, long more) {
    long mixed = (hash + (more + 1) * 0x9E37_79B9_7F4A_7C15L) * 0xD6E8_FEB8_6659_FD93L;
    mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
    return mixed ^ (mixed >>> 32);
  }

  private static int compareNaturally(String first, String second) {
    for (int i = 0; i < Math.min(first.length(), second.length()); i++) {
      int digits = digitsAt(first, i);
      if (digits > 0 && digitsAt(second, i) > 0) {
        int order = Integer.compare(digits, digitsAt(second, i));
        order =
            order != 0
                ? order
                : first.substring(i, i + digits).compareTo(second.substring(i, i + digits));
        if (order != 0) {
          return order;
        }
        i += digits - 1;
      } else if (first.charAt(i) != second.charAt(i)) {
        return first.charAt(i) - second.charAt(i);
      }
    }
    return first.length() - second.length();
  }

  private static int digitsAt(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end - start;
  }
}

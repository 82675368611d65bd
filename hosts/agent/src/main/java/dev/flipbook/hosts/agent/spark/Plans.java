package dev.flipbook.hosts.agent.spark;

import dev.flipbook.hosts.agent.hook.Members;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads Spark's plans. */
final class Plans {
  private Plans() {}

  /** Returns the SQL that a plan was parsed from, if its root or a node beneath says. */
  static @Nullable String sqlOf(Object plan) {
    Deque<Object> nodes = new ArrayDeque<>(List.of(plan));
    for (int looked = 0; looked < 100 && !nodes.isEmpty(); looked++) {
      Object node = nodes.removeFirst();
      for (Object sql : elements(Members.get(node, "origin", "sqlText"))) {
        return (String) sql;
      }
      nodes.addAll(elements(Members.get(node, "children")));
    }
    return null;
  }

  /** Returns the elements of one of Scala's collections or options. */
  static List<Object> elements(Object collection) {
    List<Object> elements = new ArrayList<>();
    for (Object each = Members.get(collection, "iterator");
        (Boolean) Members.get(each, "hasNext"); ) {
      elements.add(Members.get(each, "next"));
    }
    return elements;
  }
}

package dev.flipbook.hosts.agent.survey;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which implementations of one method have had their turn on which object. A result takes over from
 * the argument, since many passes return a new IR. The calls inside one call of the same method
 * have turns of their own, or a tree's nodes would all seem to work in turn on their visitor.
 */
final class Turns {
  private static final int MOST_OBJECTS = 512;

  private final IdentityHashMap<Object, Set<Object>> byObject = new IdentityHashMap<>(4);

  /** Returns how many implementations the object has now been through. */
  int take(Object implementation, Object object, @Nullable Object result) {
    if (byObject.size() > MOST_OBJECTS) {
      byObject.clear();
    }
    Set<Object> had = byObject.computeIfAbsent(object, unused -> new HashSet<>(2));
    had.add(implementation);
    if (result != null) {
      byObject.putIfAbsent(result, had);
    }
    return had.size();
  }
}

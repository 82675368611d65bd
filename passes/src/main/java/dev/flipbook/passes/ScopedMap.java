package dev.flipbook.passes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A map that forgets an entry as a walk leaves the body that made it true. */
final class ScopedMap<K, V> {
  private final Map<K, V> entries;
  private final List<K> order = new ArrayList<>();

  ScopedMap(int capacity) {
    this.entries = new HashMap<>(capacity);
  }

  @Nullable V get(K key) {
    return entries.get(key);
  }

  /** Adds an entry unless the key has one, and returns the one that it had. */
  @Nullable V putIfAbsent(K key, V value) {
    V earlier = entries.putIfAbsent(key, value);
    if (earlier == null) {
      order.add(key);
    }
    return earlier;
  }

  boolean isEmpty() {
    return order.isEmpty();
  }

  /** Does some work, and then forgets what it put. */
  <R> R within(Supplier<R> work) {
    int mark = order.size();
    R result = work.get();
    while (order.size() > mark) {
      entries.remove(order.remove(order.size() - 1));
    }
    return result;
  }
}

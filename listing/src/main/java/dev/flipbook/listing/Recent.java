package dev.flipbook.listing;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the few results that were asked for last, while there is memory for them. */
public final class Recent<K, V> {
  private static final int MOST = 8;

  private final Map<K, SoftReference<V>> results = new LinkedHashMap<>();

  /** Returns the result for a key, and computes it if it is not kept. */
  public V get(K key, Supplier<V> compute) {
    V result = kept(key);
    if (result == null) {
      result = compute.get();
      keep(key, result);
    }
    return result;
  }

  private synchronized @Nullable V kept(K key) {
    SoftReference<V> result = results.remove(key);
    if (result == null) {
      return null;
    }
    results.put(key, result);
    return result.get();
  }

  private synchronized void keep(K key, V result) {
    results.put(key, new SoftReference<>(result));
    if (results.size() > MOST) {
      results.remove(results.keySet().iterator().next());
    }
  }
}

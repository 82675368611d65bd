package dev.flipbook.pipeline.internal.structure;

import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;

/** The shapes that one print has met. */
final class Shapes {
  /** Weak on both sides, so that neither the IR's class loader nor ours keeps the other alive. */
  private static final Map<Class<?>, WeakReference<Shape>> KNOWN =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Map<Class<?>, Shape> met = new HashMap<>();

  Shape of(Class<?> type) {
    return met.computeIfAbsent(type, Shapes::find);
  }

  static Shape find(Class<?> type) {
    WeakReference<Shape> known = KNOWN.get(type);
    Shape shape = known == null ? null : known.get();
    if (shape == null) {
      shape = new Shape(type);
      KNOWN.put(type, new WeakReference<>(shape));
    }
    return shape;
  }
}

package dev.flipbook.pipeline.internal.structure;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a part's own {@code toString()} leaves out. A block often prints only its name, and a
 * jump only the name of its target, and a change to the instructions there must still show.
 *
 * <p>Each round decides for all its objects before it adds any, so their order does not matter.
 */
final class Omissions {
  private final Graph graph;
  private final Budget objects = Budget.ofObjects();

  /** Objects that have no line, since a text is taken to stand for them. */
  private final Set<Object> covered = Collections.newSetFromMap(new IdentityHashMap<>());

  private final List<Object> waiting = new ArrayList<>();
  private int checked;

  Omissions(Graph graph) {
    this.graph = graph;
  }

  /** Adds the nearest things that are left out. Returns false if there are none. */
  boolean addSome() {
    List<Runnable> additions = new ArrayList<>();
    List<Object> next = new ArrayList<>();
    for (; checked < graph.nodes.size(); checked++) {
      Node node = graph.nodes.get(checked);
      if (node.kind == Node.Kind.TEXT) {
        for (Field field : leftOut(node.object, node.head, next)) {
          additions.add(
              () -> node.addField(field.getName(), graph.part(Shape.read(field, node.object))));
        }
      }
    }
    cover(next);
    while (additions.isEmpty() && !waiting.isEmpty()) {
      for (Object object : waiting) {
        if (!graph.has(object) && !leftOut(object, textIfNeeded(object), next).isEmpty()) {
          additions.add(() -> graph.addRoot(object));
        }
      }
      waiting.clear();
      cover(next);
    }
    additions.forEach(Runnable::run);
    return !additions.isEmpty();
  }

  /** To print every node beneath a tree that prints itself would take quadratic time. */
  private @Nullable String textIfNeeded(Object object) {
    Shape shape = graph.shapes.of(object.getClass());
    boolean needed = !shape.nameIn(object).isEmpty();
    for (Field field : shape.fields) {
      Object value = Shape.read(field, object);
      needed |= value != null && graph.shapes.of(value.getClass()).kind == Shape.Kind.COLLECTION;
    }
    return needed ? graph.textOf(object) : null;
  }

  private void cover(List<Object> found) {
    for (Object object : found) {
      if (!graph.has(object) && covered.add(object)) {
        objects.spend(1);
        waiting.add(object);
      }
    }
    found.clear();
  }

  /** Returns the fields that need lines, and lists the objects in the others. */
  private List<Field> leftOut(Object object, @Nullable String text, List<Object> others) {
    List<Field> fields = new ArrayList<>();
    for (Field field : graph.shapes.of(object.getClass()).fields) {
      graph.values.spend(1);
      Object value = Shape.read(field, object);
      if (value == null || graph.scalar(value) != null || isShown(value)) {
        continue;
      }
      Shape shape = graph.shapes.of(value.getClass());
      List<Object> held = new ArrayList<>();
      boolean shown;
      if (shape.kind == Shape.Kind.COLLECTION) {
        shown = showsAll(text, value, held);
      } else {
        held.add(value);
        // One word is a name. It can't be all that there is to say of a body that gets replaced.
        shown =
            text == null
                || !Node.isWord(text)
                || (shape.isValue && Modifier.isFinal(field.getModifiers()))
                || showsAll(text, List.of(value), new ArrayList<>());
      }
      if (shown) {
        others.addAll(held);
      } else {
        fields.add(field);
      }
    }
    return fields;
  }

  private boolean isShown(Object value) {
    return graph.has(value) || covered.contains(value) || graph.isBeyond(value);
  }

  /** Returns whether each element has a line elsewhere, or its text stands in this text. */
  private boolean showsAll(@Nullable String text, Object collection, List<Object> held) {
    List<@Nullable Object> elements = new ArrayList<>(Elements.of(collection, graph.values));
    int from = 0;
    for (int i = 0; i < elements.size(); i++) {
      Object element = elements.get(i);
      if (element == null || isShown(element)) {
        continue;
      }
      String own = graph.scalar(element);
      if (own != null) {
        own = element instanceof String || element instanceof Long ? element.toString() : own;
      } else if (element instanceof Map.Entry<?, ?> || element instanceof List<?>) {
        if (Elements.isLibraryClass(element.getClass())) {
          elements.addAll(Elements.of(element, graph.values));
          continue;
        }
      } else {
        own = graph.textOf(element);
        held.add(element);
      }
      if (text == null || own == null) {
        return false;
      }
      for (String line : own.lines().map(String::strip).toList()) {
        int at = text.indexOf(line, from);
        from = at >= 0 ? at : text.indexOf(line);
        if (from < 0) {
          return false;
        }
      }
    }
    return true;
  }
}

package dev.flipbook.pipeline.internal.structure;

import dev.flipbook.pipeline.internal.structure.Node.Kind;
import java.lang.reflect.Field;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The objects of an IR, read once and without recursion. Nothing later touches the IR itself. */
final class Graph {
  /** How deeply small values may nest on one line. */
  private static final int FOLDS = 3;

  final Shapes shapes = new Shapes();
  final Budget values = Budget.ofValues();
  final List<Node> nodes = new ArrayList<>();

  /** The IR, and then what only the texts of its parts lead to. */
  final List<Node> roots = new ArrayList<>();

  private final Budget objects = Budget.ofObjects();
  private final Budget characters = Budget.ofText();
  private final IdentityHashMap<Object, Node> byObject = new IdentityHashMap<>();

  /** The classes whose {@code toString()} has run out of stack, and would again for each node. */
  private final Set<Shape> tooDeep = new HashSet<>();

  private final Object ir;
  private final Predicate<Object> beyond;
  private final Predicate<String> showsIdentity;
  private @Nullable Set<Object> own;
  private int expanded;

  Graph(Object ir, Predicate<Object> beyond, Predicate<String> showsIdentity) {
    this.ir = ir;
    this.beyond = beyond;
    this.showsIdentity = showsIdentity;
    addRoot(ir);
    Omissions omissions = new Omissions(this);
    do {
      for (; expanded < nodes.size(); expanded++) {
        expand(nodes.get(expanded));
      }
    } while (omissions.addSome());
    for (int round = 0; round < FOLDS; round++) {
      foldSmallValues();
    }
  }

  void addRoot(Object object) {
    if (!has(object)) {
      roots.add(add(object));
    }
  }

  boolean has(Object object) {
    return byObject.containsKey(object);
  }

  /** Returns the text of a value at which the walk stops, or else null. */
  @Nullable String scalar(@Nullable Object value) {
    return Scalars.textOf(value, shapes);
  }

  /** A module may also list what lies in its units, such as all their instructions. */
  boolean isBeyond(Object object) {
    return object != ir
        && beyond.test(object)
        && (object.getClass() == ir.getClass() || !own().contains(object));
  }

  private Set<Object> own() {
    if (own == null) {
      own = namedParts(ir);
    }
    return own;
  }

  /** Returns what stands for a value among the parts of a node. */
  Object part(@Nullable Object value) {
    String text = scalar(value);
    if (text != null || value == null) {
      characters.spend(String.valueOf(text).length());
      return String.valueOf(text);
    }
    Node known = byObject.get(value);
    return known != null ? known : add(value);
  }

  private Node add(Object object) {
    objects.spend(1);
    Shape shape = shapes.of(object.getClass());
    String text = object == ir || isBeyond(object) ? null : textOf(object);
    Node node;
    if (isBeyond(object)) {
      node = new Node(object, Kind.BEYOND, shape.name, shape.nameIn(object), false, nodes.size());
    } else if (text != null) {
      String name = Node.isWord(text) ? text : shape.nameIn(object);
      node = new Node(object, Kind.TEXT, text, name, shape.isValue, nodes.size());
    } else if (shape.isClosed) {
      throw new Unprintable("the fields of " + object.getClass().getName() + " can't be read");
    } else if (shape.kind == Shape.Kind.COLLECTION) {
      Kind kind =
          object instanceof Map.Entry<?, ?>
              ? Kind.ENTRY
              : Elements.isOrdered(object) ? Kind.LIST : Kind.SET;
      node = new Node(object, kind, "", "", true, nodes.size());
    } else {
      node =
          new Node(
              object, Kind.OBJECT, shape.name, shape.nameIn(object), shape.isValue, nodes.size());
    }
    nodes.add(node);
    byObject.put(object, node);
    return node;
  }

  /** Returns what an object's author has it print, unless that fails or shows an address. */
  @Nullable String textOf(Object object) {
    Shape shape = shapes.of(object.getClass());
    if ((!shape.hasOwnText && !(shape.isClosed && shape.hasText)) || tooDeep.contains(shape)) {
      return null;
    }
    String text;
    try {
      text = object.toString();
    } catch (RuntimeException e) {
      return null;
    } catch (StackOverflowError e) {
      tooDeep.add(shape);
      return null;
    }
    characters.spend(text == null ? 0 : text.length());
    return text == null || text.isBlank() || showsIdentity.test(text) ? null : text.stripTrailing();
  }

  private void expand(Node node) {
    if (node.kind == Kind.OBJECT) {
      Shape shape = shapes.of(node.object.getClass());
      values.spend(shape.fields.size());
      for (Field field : shape.fields) {
        node.addField(field.getName(), part(Shape.read(field, node.object)));
      }
      if (shape.hasElements) {
        node.addField("elements", part(Elements.copyOf(node.object, values)));
      }
    } else if (node.kind != Kind.TEXT && node.kind != Kind.BEYOND) {
      Elements.of(node.object, values).forEach(element -> node.parts.add(part(element)));
    }
  }

  /** Puts the text of each small value in the places that refer to it, however many those are. */
  private void foldSmallValues() {
    @Nullable String[] texts = new String[nodes.size()];
    for (Node node : nodes) {
      texts[node.number] = Layout.ofSmallValue(node);
    }
    for (Node node : nodes) {
      node.parts.replaceAll(
          part -> {
            String text = part instanceof Node held ? texts[held.number] : null;
            return text != null ? text : part;
          });
    }
  }

  static Set<Object> namedParts(Object ir) {
    Set<Object> parts = Collections.newSetFromMap(new IdentityHashMap<>());
    Shapes shapes = new Shapes();
    for (Field field : shapes.of(ir.getClass()).fields) {
      Object held = Shape.read(field, ir);
      if (held != null && shapes.of(held.getClass()).kind == Shape.Kind.COLLECTION) {
        for (Object each : Elements.of(held, Budget.ofValues())) {
          Object part =
              each instanceof AbstractMap.SimpleEntry<?, ?> entry ? entry.getValue() : each;
          Shape shape = shapes.of(part == null ? Object.class : part.getClass());
          if (part != null
              && !shape.isValue
              && !shape.hasOwnText
              && !shape.nameIn(part).isEmpty()) {
            parts.add(part);
          }
        }
      }
    }
    return parts;
  }
}

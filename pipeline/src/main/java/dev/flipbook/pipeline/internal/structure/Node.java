package dev.flipbook.pipeline.internal.structure;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object of the IR, and what the stages of a print have found out about it. */
final class Node {
  /** How long a text may be to stand inside its holder's line. */
  static final int SHORT = 60;

  enum Kind {
    /** It is printed as its class and its fields. */
    OBJECT,
    /** It is printed by its own {@code toString()}, and then by the fields that this left out. */
    TEXT,
    LIST,
    /** A collection whose order means nothing. */
    SET,
    /** A key and a value. */
    ENTRY,
    /** It belongs to the IR around the unit, and is printed as its label. */
    BEYOND
  }

  final Object object;
  final Kind kind;

  /** The simple name of its class, or for {@link Kind#TEXT} its text. */
  final String head;

  /** Each is a {@link Node}, or a {@link String} that is printed as it is. */
  final List<Object> parts = new ArrayList<>(2);

  private List<String> fields = List.of();

  /** What the object calls itself, if anything. */
  final String name;

  /** Whether an equal copy is as good as the object, so that sharing it means nothing. */
  final boolean isValue;

  /** Its place in the order of reading, for tables about nodes. It may differ from run to run. */
  final int number;

  private @Nullable Node home;
  private int homeIndex = -1;
  private int references;

  Node(Object object, Kind kind, String head, String name, boolean isValue, int number) {
    this.name = name;
    this.isValue = isValue;
    this.number = number;
    this.object = object;
    this.kind = kind;
    this.head = head;
  }

  void addField(String field, Object part) {
    if (fields.isEmpty()) {
      fields = new ArrayList<>(2);
    }
    fields.add(field);
    parts.add(part);
  }

  /** Returns the name of the field that holds a part, which is empty for an element. */
  String field(int index) {
    return index < fields.size() ? fields.get(index) : "";
  }

  boolean isCollection() {
    return kind == Kind.LIST || kind == Kind.SET;
  }

  /** Counts a reference. The first is the node's home, where it is printed. */
  boolean referFrom(@Nullable Node holder, int index) {
    if (references == 0) {
      home = holder;
      homeIndex = index;
    }
    return references++ == 0;
  }

  boolean isShared() {
    return references > 1 || kind == Kind.BEYOND;
  }

  boolean isAtHomeIn(Node holder, int index) {
    return kind != Kind.BEYOND && home == holder && homeIndex == index;
  }

  /** Returns whether a text is one short word, such as a name or a number. */
  static boolean isWord(String text) {
    if (text.length() > SHORT) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) <= ' ' || "[({,".indexOf(text.charAt(i)) >= 0) {
        return false;
      }
    }
    return true;
  }
}

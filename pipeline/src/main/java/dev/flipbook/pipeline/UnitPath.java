package dev.flipbook.pipeline;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The place of a unit in its IR, as a list of names from the outermost in: a function, and then one
 * of its loops. A slash in a name is no nesting, so {@code net/http} need not lie in {@code net}.
 * Paths sort name by name, which puts those inside a unit right after it. Immutable.
 */
public final class UnitPath implements Comparable<UnitPath> {
  /** The path with no names, which stands for the whole IR. */
  public static final UnitPath WHOLE = new UnitPath(List.of(), "");

  private final List<String> names;
  private final String text;

  private UnitPath(List<String> names, String text) {
    this.names = names;
    this.text = text;
  }

  /** Returns the path with these names. */
  public static UnitPath of(List<String> names) {
    return names.isEmpty() ? WHOLE : new UnitPath(List.copyOf(names), String.join("/", names));
  }

  /** Returns the path of a unit inside this one. */
  public UnitPath child(String name) {
    return isWhole()
        ? new UnitPath(List.of(name), name)
        : of(Stream.concat(names.stream(), Stream.of(name)).toList());
  }

  /** Returns the path of the unit around this one. That of the whole IR is its own. */
  public UnitPath parent() {
    return of(names.subList(0, Math.max(0, names.size() - 1)));
  }

  /** Returns the names, from the outermost in. */
  public List<String> names() {
    return names;
  }

  /** Returns the last name, or the empty string for the whole IR. */
  public String name() {
    return isWhole() ? "" : names.get(names.size() - 1);
  }

  /** Returns whether this stands for the whole IR. */
  public boolean isWhole() {
    return names.isEmpty();
  }

  /** Returns whether this is the other unit, or lies inside it. */
  public boolean startsWith(UnitPath other) {
    return names.size() >= other.names.size()
        && names.subList(0, other.names.size()).equals(other.names);
  }

  /** Returns whether a user's text names this unit: it is its path, or a start or an end of it. */
  public boolean isNamedBy(String wanted) {
    for (int i = 1; i < names.size(); i++) {
      if (String.join("/", names.subList(0, i)).equals(wanted)
          || String.join("/", names.subList(i, names.size())).equals(wanted)) {
        return true;
      }
    }
    return text.equals(wanted);
  }

  @Override
  public int compareTo(UnitPath other) {
    for (int i = 0; i < Math.min(names.size(), other.names.size()); i++) {
      int order = names.get(i).compareTo(other.names.get(i));
      if (order != 0) {
        return order;
      }
    }
    return names.size() - other.names.size();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UnitPath path && names.equals(path.names);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  /** Returns the names joined by slashes, as users read and type them. */
  @Override
  public String toString() {
    return text;
  }
}

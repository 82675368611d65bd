package dev.flipbook.dump.internal;

import java.util.List;

/** Finds a unit's text in the text around it, where it may be indented otherwise than alone. */
public final class UnitLines {
  private UnitLines() {}

  /** Returns the first line, from an index on, at which a unit's lines start, or -1. */
  public static int find(List<String> text, int from, List<String> unit) {
    List<String> sought = unit.stream().map(String::strip).toList();
    for (int start = from; start + sought.size() <= text.size(); start++) {
      int alike = 0;
      while (alike < sought.size() && text.get(start + alike).strip().equals(sought.get(alike))) {
        alike++;
      }
      if (alike == sought.size()) {
        return start;
      }
    }
    return -1;
  }

  /** Cuts a text at its line feeds, as readers of a dump do. */
  public static List<String> of(String text) {
    return List.of(text.split("\n", -1));
  }
}

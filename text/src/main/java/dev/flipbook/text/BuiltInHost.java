package dev.flipbook.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The compilers that the agent knows by name. The command line lists them without the agent. */
public enum BuiltInHost {
  SPARK,
  KOTLIN,
  SCALA3,
  SCALA2,
  TRINO,
  CLOSURE,
  CALCITE,
  SOOT,
  JAVAC;

  /** Returns the name that {@code attach} takes. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns whether the compiler of this name makes a named run of each query. */
  public static boolean namesRuns(String label) {
    return label.equals(SPARK.label()) || label.equals(TRINO.label());
  }

  /** Returns the names that {@code attach} takes. */
  public static List<String> labels() {
    List<String> labels = new ArrayList<>();
    for (BuiltInHost host : values()) {
      labels.add(host.label());
    }
    return labels;
  }
}

package dev.flipbook.pipeline.internal.analysis;

import dev.flipbook.pipeline.Analysis;
import java.util.List;

/** One result in the cache. It is valid until it is dropped, or one that it used is. */
public final class AnalysisResult<U, R> {
  private final Analysis<U, R> analysis;
  private final U unit;
  private final R value;
  private final List<AnalysisResult<?, ?>> used;
  private boolean dropped;

  public AnalysisResult(Analysis<U, R> analysis, U unit, R value, List<AnalysisResult<?, ?>> used) {
    this.analysis = analysis;
    this.unit = unit;
    this.value = value;
    this.used = used;
  }

  public Analysis<U, R> analysis() {
    return analysis;
  }

  public U unit() {
    return unit;
  }

  public R value() {
    return value;
  }

  // Asking here saves each result a list of its users, to which several threads would add.
  boolean isValid() {
    for (int i = 0; !dropped && i < used.size(); i++) {
      if (!used.get(i).isValid()) {
        dropped = true;
      }
    }
    return !dropped;
  }

  boolean usesOthers() {
    return !used.isEmpty();
  }

  public void drop() {
    dropped = true;
  }
}

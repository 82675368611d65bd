package dev.flipbook.pipeline;

import java.util.List;

/** One request for a named {@link Analysis}, as {@link PassInstrument#afterAnalysis} gets it. */
public final class AnalysisUse {
  private final List<String> path;
  private final List<String> task;
  private final boolean cached;
  private final long startNanos;
  private final long endNanos;
  private final long nanos;

  AnalysisUse(
      List<String> task,
      List<String> path,
      boolean cached,
      long startNanos,
      long endNanos,
      long nanos) {
    this.task = task;
    this.path = path;
    this.cached = cached;
    this.startNanos = startNanos;
    this.endNanos = endNanos;
    this.nanos = nanos;
  }

  /** Returns the name of the analysis. */
  public String name() {
    return path.get(path.size() - 1);
  }

  /**
   * Returns the names of the analyses that were being computed and asked for this, and then its
   * own.
   */
  public List<String> path() {
    return path;
  }

  /** Returns the {@linkplain Step#setOpenTask task} in which the pass asked, or an empty list. */
  public List<String> task() {
    return task;
  }

  /** Returns true for a hit, and false if the result had to be computed. */
  public boolean wasCached() {
    return cached;
  }

  /** Returns the reading of the context's clock when the computation started, or 0 for a hit. */
  public long startNanos() {
    return startNanos;
  }

  /** Returns the reading of the context's clock when the computation ended, or 0 for a hit. */
  public long endNanos() {
    return endNanos;
  }

  /** Returns the time of the computation and of the analyses that it used, less instruments. */
  public long totalNanos() {
    return nanos;
  }
}

package dev.flipbook.pipeline;

import java.util.List;

/** One request for a named {@link Analysis}, as {@link PassInstrument#afterAnalysis} gets it. */
public abstract class AnalysisUse {
  private final List<String> path;
  private final List<String> enclosing;
  private final boolean cached;
  private final long startNanos;
  private final long endNanos;
  private final long nanos;

  /** Called by the pass manager. */
  protected AnalysisUse(
      List<String> enclosing,
      List<String> path,
      boolean cached,
      long startNanos,
      long endNanos,
      long nanos) {
    this.enclosing = enclosing;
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

  /**
   * Returns the names of the {@linkplain Step#setOpenTask tasks} and analyses in which this was
   * asked for, the outermost first. They are its place under the pass in the timing tree.
   */
  public List<String> enclosing() {
    return enclosing;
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

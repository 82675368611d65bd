package dev.flipbook.pipeline.internal.structure;

import dev.flipbook.pipeline.FlipbookException;

/** The structure of an IR can't be printed whole, and a part of it would prove nothing. */
public final class Unprintable extends FlipbookException {
  private static final long serialVersionUID = 1L;

  public Unprintable(String reason) {
    super(
        reason
            + ". Give it a toString() of its own, or give the context an IrAdapter for it; with --attach, give a profile that has 'print'");
  }
}

package dev.flipbook.hosts.agent.hook;

/** A hook does not fit this version of its compiler. The message says how. */
public final class Mismatch extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** It has no stack trace, since {@code a | b} in a profile may catch one at every step. */
  public Mismatch(String message) {
    super(message, null, false, false);
  }

  /** A printer fails inside an instrument's hook, whose warning shows this. */
  @Override
  @SuppressWarnings("OverrideThrowableToString")
  public String toString() {
    return "the profile does not fit this program: " + getMessage();
  }
}

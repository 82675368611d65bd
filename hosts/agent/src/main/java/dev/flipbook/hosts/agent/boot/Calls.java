package dev.flipbook.hosts.agent.boot;

/** What every class calls around its own calls under {@code flipbook hooks}. */
public final class Calls {
  /** How many call sites can be told apart. */
  public static final int SITES = 1 << 22;

  private static final boolean[] MUTED = new boolean[SITES];

  @SuppressWarnings("NullAway") // It is set before any call site is rewritten.
  private static Listener listener;

  /** Hears of the calls at the sites that are not muted. */
  public interface Listener {
    /** Gets the receiver and four arguments, each of which may be null, and returns a token. */
    int enter(Object[] values, int site);

    /** Is not called after an exception, so it ends all calls that began since the token's. */
    void leave(Object result, int token);
  }

  private Calls() {}

  /** Sets the listener. Returns false if there is one already. */
  public static synchronized boolean install(Listener given) {
    if (listener != null) {
      return false;
    }
    listener = given;
    return true;
  }

  public static void mute(int site) {
    MUTED[site] = true;
  }

  public static int enter(Object receiver, Object a, Object b, Object c, Object d, int site) {
    return MUTED[site] ? -1 : listener.enter(new Object[] {receiver, a, b, c, d}, site);
  }

  public static void leave(Object result, int token) {
    if (token >= 0) {
      listener.leave(result, token);
    }
  }
}

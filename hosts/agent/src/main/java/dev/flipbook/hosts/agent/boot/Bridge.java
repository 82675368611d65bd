package dev.flipbook.hosts.agent.boot;

import java.lang.invoke.CallSite;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;

/**
 * What a rewritten class calls around a hooked call. It is on the boot class path, so that every
 * class sees it, and it names none of the program's types.
 */
public final class Bridge {
  @SuppressWarnings("NullAway") // It is set before any call site is rewritten.
  private static volatile Watcher watcher;

  private static final ClassValue<AtomicReference<String>> NAMES =
      new ClassValue<AtomicReference<String>>() {
        @Override
        protected AtomicReference<String> computeValue(Class<?> type) {
          return new AtomicReference<>("");
        }
      };

  /** The rest of the agent. A site is a number that it gave to a call when it rewrote the class. */
  public interface Watcher {
    /**
     * Is told of a call that is about to be made.
     *
     * @param values the receiver, or the class of a static method, and then the arguments
     */
    Watched before(Object[] values, Class<?> caller, int site);

    /** Links a method reference, given the arguments of the JDK's own bootstrap method. */
    CallSite reference(
        MethodHandles.Lookup caller, String name, MethodType type, int site, Object[] arguments)
        throws LambdaConversionException;
  }

  /** One call. Unless it is skipped, exactly one of its two endings follows. */
  public interface Watched {
    boolean isSkipped();

    /** Returns what stands for the result of a skipped call. */
    Object substitute();

    void returned(Object result);

    void threw(Throwable failure);
  }

  private Bridge() {}

  /** Sets the watcher. Returns false if there is one already, because the agent was given twice. */
  public static synchronized boolean install(Watcher given) {
    if (watcher != null) {
      return false;
    }
    watcher = given;
    return true;
  }

  /** Is called before each hooked call. */
  public static Watched before(Object[] values, Class<?> caller, int site) {
    return watcher.before(values, caller, site);
  }

  /** Is called on a method reference that has just been made. Each has a class of its own. */
  public static void name(Object reference, String name) {
    NAMES.get(reference.getClass()).lazySet(name);
  }

  /** Returns the name of the method references of this class, or the empty text. */
  public static String nameOf(Class<?> type) {
    return String.valueOf(NAMES.get(type).get());
  }

  /** The bootstrap method of references to hooked methods. Its first argument is the site. */
  public static CallSite reference(
      MethodHandles.Lookup caller, String name, MethodType type, Object... arguments)
      throws LambdaConversionException {
    return watcher.reference(
        caller,
        name,
        type,
        (Integer) arguments[0],
        Arrays.copyOfRange(arguments, 1, arguments.length));
  }
}

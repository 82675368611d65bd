package dev.flipbook.hosts.agent.hook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.WeakReference;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A method whose calls a handler is told of. */
public final class Hook {
  private final String host;
  private final String type;
  private final String method;
  private final String[] pieces;
  private final String methodBytes;
  private final Handler handler;
  private String callers = "";
  private boolean exactType;
  private volatile boolean typeSeen;
  private volatile boolean rewritten;

  /** Most JVMs hold one copy of a compiler, so this saves a look-up for each class of pass. */
  private volatile WeakReference<@Nullable Class<?>> latestType = new WeakReference<>(null);

  private final ClassValue<Optional<Class<?>>> typeAbove =
      new ClassValue<>() {
        @Override
        protected Optional<Class<?>> computeValue(Class<?> receiver) {
          String name = type.replace('/', '.');
          return Members.supertypes(receiver).stream()
              .filter(each -> each.getName().equals(name))
              .findFirst();
        }
      };

  /** Is told of each call. It has no frame on the stack while the call runs. */
  public interface Handler {
    /** Runs before the call, and returns what runs after it, or else {@link Call#skip}. */
    Ending before(Call call);
  }

  /** Runs after a call. */
  public interface Ending {
    Ending NOTHING = (result, failure) -> {};

    /** Gets what the call returned, or else what it threw. */
    void after(@Nullable Object result, @Nullable Throwable failure);
  }

  /**
   * Hooks the calls of a method on a type and on all its subtypes.
   *
   * @param host what the user attached to, whose hooks all stop if one of them does not fit
   */
  public Hook(String host, String type, String method, Handler handler) {
    this.host = host;
    this.type = type.replace('.', '/');
    this.method = method;
    this.pieces = method.split("\\*", -1);
    String longest = "";
    for (String piece : pieces) {
      longest = piece.length() > longest.length() ? piece : longest;
    }
    this.methodBytes = new String(longest.getBytes(UTF_8), ISO_8859_1);
    this.handler = handler;
  }

  /** Looks for calls only in classes whose names start with this, which is much faster. */
  public Hook in(String prefix) {
    callers = prefix.replace('.', '/');
    return this;
  }

  /** Hooks only the calls that are made through the type itself, and not through a subtype. */
  public Hook exactly() {
    exactType = true;
    return this;
  }

  String host() {
    return host;
  }

  /** Returns the type's name as class files spell it. */
  String type() {
    return type;
  }

  /** Returns the hooked type, if this class is it or a subtype. */
  @Nullable Class<?> typeAbove(Class<?> receiver) {
    Class<?> known = latestType.get();
    if (known == null || !known.isAssignableFrom(receiver)) {
      known = typeAbove.get(receiver).orElse(null);
      if (known != null) {
        latestType = new WeakReference<>(known);
      }
    }
    return known;
  }

  String method() {
    return method;
  }

  /** Returns whether a method has the hooked name, in which {@code *} stands for any text. */
  boolean covers(String name) {
    if (pieces.length == 1 || !name.startsWith(pieces[0])) {
      return name.equals(method);
    }
    int at = pieces[0].length();
    for (int i = 1; i < pieces.length - 1; i++) {
      at = name.indexOf(pieces[i], at);
      if (at < 0) {
        return false;
      }
      at += pieces[i].length();
    }
    return name.substring(at).endsWith(pieces[pieces.length - 1]) && name.indexOf('$') < 0;
  }

  boolean hasWildcard() {
    return pieces.length > 1;
  }

  /** Returns what a class file with such a call holds, with one character for each byte. */
  String methodBytes() {
    return methodBytes;
  }

  Handler handler() {
    return handler;
  }

  boolean looksIn(String className) {
    return className.startsWith(callers);
  }

  boolean isExact() {
    return exactType;
  }

  void sawType() {
    typeSeen = true;
  }

  void rewroteACall() {
    rewritten = true;
  }

  boolean wasTypeSeen() {
    return typeSeen;
  }

  boolean wasRewritten() {
    return rewritten;
  }

  @Override
  public String toString() {
    return type.replace('/', '.') + "#" + method;
  }
}

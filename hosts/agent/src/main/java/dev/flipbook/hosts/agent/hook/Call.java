package dev.flipbook.hosts.agent.hook;

import static java.util.Objects.requireNonNull;

import dev.flipbook.hosts.agent.boot.Bridge;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** One call of a hooked method, which has not been made yet. */
public final class Call implements Bridge.Watched {
  private final Hooks state;
  private final Hook hook;
  private final Site site;
  private final Class<?> type;
  private final Class<?> caller;
  private final @Nullable Object[] values;
  private Hook.Ending ending = Hook.Ending.NOTHING;
  private boolean skipped;
  private @Nullable Object substitute;

  Call(
      Hooks state,
      Hook hook,
      Site site,
      Class<?> type,
      Class<?> caller,
      @Nullable Object[] values) {
    this.state = state;
    this.hook = hook;
    this.site = site;
    this.type = type;
    this.caller = caller;
    this.values = values;
  }

  /** Returns the hooked type, as the program's loader has it. */
  public Class<?> type() {
    return type;
  }

  /** Returns false if the agent has stopped watching since the call began. */
  public boolean isWatched() {
    return state.isLive(hook);
  }

  public boolean isStatic() {
    return site.isStatic();
  }

  /** Returns the object whose method is called or, for a static method, the class. */
  public Object receiver() {
    return site.isStatic() ? type : requireNonNull(values[0]);
  }

  public int argumentCount() {
    return values.length - 1;
  }

  /** Returns an argument, counted from 0. */
  public @Nullable Object argument(int index) {
    return values[Objects.checkIndex(index, argumentCount()) + 1];
  }

  public String method() {
    return site.method();
  }

  /** Returns the descriptor of the method, which tells its overloads apart. */
  public String signature() {
    return site.descriptor();
  }

  /** Returns whether a method can take the arguments. */
  public boolean fits(Method method) {
    return Members.accepts(method, Arrays.copyOfRange(values, 1, values.length));
  }

  /** Returns the name of the type that the caller expects. Its class may be missing. */
  public String resultType() {
    return site.result().getClassName();
  }

  public boolean isVoid() {
    return site.result().getSort() == Type.VOID;
  }

  /** Returns whether the result is of a primitive type, or void. */
  public boolean returnsNoObject() {
    return site.result().getSort() < Type.ARRAY;
  }

  /** Returns whether the result is declared with the first parameter's class, and not as Object. */
  public boolean returnsTypeOfFirstArgument() {
    return argumentCount() > 0
        && site.result().equals(site.parameters().get(0))
        && !site.result().equals(Type.getType(Object.class));
  }

  /** Returns whether this value can stand for the result. */
  public boolean canReturn(@Nullable Object value) {
    return isVoid() || site.canReturn(value, values, caller);
  }

  /**
   * Returns whether this only carries on another call of the hooked method: it is on the same
   * object, has more or fewer arguments, and starts with the same ones.
   */
  public boolean isOverloadOf(Call outer) {
    if (receiver() != outer.receiver()
        || !method().equals(outer.method())
        || argumentCount() == outer.argumentCount()) {
      return false;
    }
    for (int i = 0; i < Math.min(argumentCount(), outer.argumentCount()); i++) {
      if (!isSame(argument(i), outer.argument(i))) {
        return false;
      }
    }
    return true;
  }

  /** A primitive is boxed anew for each call. An IR's own {@code equals} could be slow. */
  private static boolean isSame(@Nullable Object first, @Nullable Object second) {
    return first == second || (first instanceof Number && first.equals(second));
  }

  /** Has the program go on with this result, and not make the call. The handler returns this. */
  public Hook.Ending skip(@Nullable Object result) {
    if (!canReturn(result)) {
      throw new Mismatch("a skipped call can't return this as " + resultType());
    }
    skipped = true;
    substitute = result;
    return Hook.Ending.NOTHING;
  }

  void begin() {
    try {
      ending = hook.handler().before(this);
    } catch (RuntimeException | LinkageError e) {
      state.handlerFailed(hook, e);
    }
  }

  @Override
  public boolean isSkipped() {
    return skipped;
  }

  @Override
  @SuppressWarnings("NullAway") // The bridge is compiled with the JDK alone, so it can't say null.
  public @Nullable Object substitute() {
    return substitute;
  }

  @Override
  public void returned(@Nullable Object result) {
    end(result, null);
  }

  @Override
  public void threw(Throwable failure) {
    end(null, failure);
  }

  private void end(@Nullable Object result, @Nullable Throwable failure) {
    try {
      ending.after(result, failure);
    } catch (RuntimeException | LinkageError e) {
      state.handlerFailed(hook, e);
    }
  }
}

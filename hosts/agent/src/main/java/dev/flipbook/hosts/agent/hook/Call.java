package dev.flipbook.hosts.agent.hook;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call of a hooked method, which has not been made yet. */
public final class Call {
  private final Site site;
  private final @Nullable Object[] values;
  private boolean made;
  private @Nullable Object result;
  private @Nullable Throwable thrown;

  /**
   * A place in the program that calls the method.
   *
   * @param type the hooked type
   * @param original takes the receiver, if there is one, and the arguments, as one array
   */
  record Site(
      Hooks state,
      Hook hook,
      Class<?> type,
      boolean isStatic,
      MethodType signature,
      MethodHandle original) {}

  Call(Site site, @Nullable Object[] values) {
    this.site = site;
    this.values = values;
  }

  /** Returns the hooked type, as the program's loader has it. */
  public Class<?> type() {
    return site.type;
  }

  /** Returns false if the agent has stopped watching since the call began. */
  public boolean isWatched() {
    return site.state.isLive(site.hook);
  }

  public boolean isStatic() {
    return site.isStatic;
  }

  /** Returns the object whose method is called or, for a static method, the class. */
  public Object receiver() {
    return site.isStatic ? site.type : requireNonNull(values[0]);
  }

  public int argumentCount() {
    return values.length - (site.isStatic ? 0 : 1);
  }

  /** Returns an argument, counted from 0. */
  public @Nullable Object argument(int index) {
    return values[Objects.checkIndex(index, argumentCount()) + (site.isStatic ? 0 : 1)];
  }

  /** Returns the type of result that the caller expects. */
  public Class<?> returnType() {
    return site.signature.returnType();
  }

  /**
   * Returns whether this only carries on another call of the hooked method: it is on the same
   * object, has more or fewer arguments, and starts with the same ones.
   */
  public boolean isOverloadOf(Call outer) {
    if (receiver() != outer.receiver() || argumentCount() == outer.argumentCount()) {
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

  /** Makes the call, once. Whatever it throws is thrown on, checked or not. */
  public @Nullable Object proceed() {
    made = true;
    try {
      result = (Object) site.original.invokeExact(values);
      return result;
    } catch (Throwable e) {
      thrown = e;
      throw unchanged(e);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  boolean threw(Throwable failure) {
    return thrown == failure;
  }

  /** Gives the program what it would have had with no handler, after the handler has failed. */
  @Nullable Object finishAlone() {
    if (thrown != null) {
      throw unchanged(thrown);
    }
    return made ? result : proceed();
  }

  static RuntimeException unchanged(Throwable failure) {
    return Call.<RuntimeException>sneak(failure);
  }

  @SuppressWarnings("unchecked")
  private static <E extends Throwable> RuntimeException sneak(Throwable failure) throws E {
    throw (E) failure;
  }
}

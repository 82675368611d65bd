package dev.flipbook.hosts.agent.survey;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** One call instruction, and what its calls cost. Names are as {@link Class#getName} gives them. */
final class Site {
  /** How many of a call's arguments are looked at. */
  static final int ARGUMENTS = 4;

  final String callerClass;
  final String callerMethod;
  final String owner;
  final String method;
  final String descriptor;
  final boolean isStatic;

  private volatile @Nullable Family family;
  private long calls;
  private long nanos;
  private long firstStart;

  /** The identities of the first call's receiver, arguments and result, or 0. */
  private final int[] identities = new int[ARGUMENTS + 2];

  Site(
      String callerClass,
      String callerMethod,
      String owner,
      String method,
      String descriptor,
      boolean isStatic) {
    this.callerClass = callerClass;
    this.callerMethod = callerMethod;
    this.owner = owner;
    this.method = method;
    this.descriptor = descriptor;
    this.isStatic = isStatic;
  }

  /** Returns the indexes of the parameters that are looked at: the first that take objects. */
  static List<Integer> watchedParameters(Type[] parameters) {
    List<Integer> indexes = new ArrayList<>();
    for (int i = 0; i < parameters.length && indexes.size() < ARGUMENTS; i++) {
      if (parameters[i].getSort() >= Type.ARRAY) {
        indexes.add(i);
      }
    }
    return indexes;
  }

  List<Integer> watchedParameters() {
    return watchedParameters(Type.getArgumentTypes(descriptor));
  }

  int argumentCount() {
    return Type.getArgumentCount(descriptor);
  }

  @Nullable Family family() {
    return family;
  }

  void join(Family family) {
    this.family = family;
  }

  /** Adds a call, and returns how many there have been. A recursive call brings no time. */
  synchronized long add(long start, long time, @Nullable Object[] values, @Nullable Object result) {
    if (calls == 0) {
      firstStart = start;
      for (int i = 0; i < values.length; i++) {
        identities[i] = System.identityHashCode(values[i]);
      }
      identities[values.length] = System.identityHashCode(result);
    }
    nanos += time;
    return ++calls;
  }

  synchronized long calls() {
    return calls;
  }

  synchronized long nanos() {
    return nanos;
  }

  synchronized long firstStart() {
    return firstStart;
  }

  /** Returns the identity of the receiver for 0, then of the arguments, and last of the result. */
  synchronized int identity(int slot) {
    return identities[slot];
  }

  /** Returns the expression of a profile for the receiver, which is slot 0, or for an argument. */
  String expressionOf(int slot) {
    return slot == 0 ? "this" : "arg" + (watchedParameters().get(slot - 1) + 1);
  }
}

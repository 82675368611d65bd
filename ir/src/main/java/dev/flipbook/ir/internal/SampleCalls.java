package dev.flipbook.ir.internal;

import dev.flipbook.ir.Const;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Interpreter;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Outcome;
import dev.flipbook.ir.Type;
import java.lang.reflect.Array;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Calls every function on seeded arguments: small ones first, then boundaries, then any. */
public final class SampleCalls {
  /** A call is given up past this many operations, in the interpreter and on a device alike. */
  public static final long OPERATIONS = 100_000;

  /** A call is given up past this depth of calls. */
  public static final int DEPTH = 200;

  private static final int CALLS = 24;
  private static final long[] INTEGER_EDGES = {
    0,
    1,
    -1,
    2,
    31,
    32,
    63,
    64,
    127,
    -128,
    255,
    65_535,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };
  private static final double[] REAL_EDGES = {
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.5,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MAX_VALUE,
    Double.MIN_VALUE,
    Float.MAX_VALUE,
    Float.MIN_VALUE
  };

  /** What runs one call: the interpreter, or a device. */
  public interface Runner {
    /** Calls the function, which may store into the arrays among the arguments. */
    Outcome call(Func function, Object[] arguments);
  }

  private SampleCalls() {}

  static Map<String, String> run(IrModule module, long seed) {
    Interpreter interpreter = new Interpreter(module).withLimits(OPERATIONS, DEPTH);
    return run(module, seed, (function, arguments) -> interpreter.call(function.name(), arguments));
  }

  /** Maps each call that gave an answer to its result and what it left in its arrays. */
  public static Map<String, String> run(IrModule module, long seed, Runner runner) {
    Map<String, String> behaviour = new LinkedHashMap<>();
    for (Func function : module.functions()) {
      SplittableRandom random = new SplittableRandom(seed ^ function.name().hashCode());
      for (int i = 0; i < (function.parameters().isEmpty() ? 1 : CALLS); i++) {
        int boldness = 3 * i / CALLS;
        Object[] arguments =
            function.parameters().stream()
                .map(parameter -> draw(parameter.type(), boldness, random))
                .toArray();
        String given = show(arguments);
        Outcome outcome = runner.call(function, arguments);
        if (!(outcome instanceof Outcome.GaveUp)) {
          String left = show(arguments);
          String result = outcome.toString().isEmpty() ? "returns" : outcome.toString();
          behaviour.put(
              function.name() + given, left.equals(given) ? result : result + ", leaving " + left);
        }
      }
    }
    return behaviour;
  }

  private static String show(Object[] arguments) {
    return Stream.of(arguments)
        .map(
            argument ->
                argument instanceof Character c
                    ? "(char) " + (int) c
                    : new Outcome.Returned(argument, 0).toString())
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static Object draw(Type type, int boldness, SplittableRandom random) {
    if (type.isArray()) {
      // Some are long enough for a kernel with fixed bounds to get past its first loads.
      int length =
          random.nextInt(8) == 0 ? 64 : boldness == 0 ? 4 + random.nextInt(5) : random.nextInt(9);
      Object array = Array.newInstance(type.element().javaClass(), length);
      for (int i = 0; i < length; i++) {
        Array.set(array, i, draw(type.element(), boldness, random));
      }
      return array;
    }
    int kind = random.nextInt(boldness + 1);
    if (type.isFloating()) {
      double value =
          kind == 0
              ? random.nextInt(-8, 17) / 4.0
              : kind == 1
                  ? REAL_EDGES[random.nextInt(REAL_EDGES.length)]
                  : random.nextDouble(-1e6, 1e6);
      return (type == Type.FLOAT ? Const.of((float) value) : Const.of(value)).boxed();
    }
    return new Const(
            type,
            kind == 0
                ? random.nextInt(-2, 9)
                : kind == 1
                    ? INTEGER_EDGES[random.nextInt(INTEGER_EDGES.length)]
                    : random.nextLong())
        .boxed();
  }
}

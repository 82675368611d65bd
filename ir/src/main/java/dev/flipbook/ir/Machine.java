package dev.flipbook.ir;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The state of one call into the interpreter. */
final class Machine {
  private static final int LONGEST_ARRAY = 1 << 26;
  private static final int ELEMENTS_PER_OPERATION = 16;

  private final IrModule module;
  private final Map<String, Object> tables;
  private final Set<Object> tablesInUse = Collections.newSetFromMap(new IdentityHashMap<>(2));
  private final long operationLimit;
  private final int depthLimit;
  private long operations;
  private long allocated;
  private long[] bitsInFlight = new long[8];
  private Object[] arraysInFlight = new Object[8];

  private static final class Frame {
    final Code.Instruction[] code;
    final long[] bits;
    final Object[] arrays;
    final @Nullable Frame caller;
    final int depth;
    int position;

    Frame(Code code, @Nullable Frame caller) {
      this.code = code.instructions;
      this.bits = code.initial.clone();
      this.arrays = new Object[bits.length];
      this.caller = caller;
      this.depth = caller == null ? 1 : caller.depth + 1;
    }
  }

  Machine(IrModule module, Map<String, Object> tables, long operationLimit, int depthLimit) {
    this.module = module;
    this.tables = tables;
    this.operationLimit = operationLimit;
    this.depthLimit = depthLimit;
  }

  Outcome run(Func function, Object[] arguments) {
    try {
      return interpret(function, arguments);
    } catch (OutOfMemoryError e) {
      // The program's arrays and frames are what filled the heap, and they are garbage now.
      Arrays.fill(arraysInFlight, null);
      return new Outcome.GaveUp(
          "its arrays and calls need more than the heap of "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MB",
          operations);
    }
  }

  private Outcome interpret(Func function, Object[] arguments) {
    Frame frame = enter(function, null);
    for (int i = 0; i < arguments.length; i++) {
      if (function.parameters().get(i).type().isArray()) {
        frame.arrays[i] = arguments[i];
      } else {
        frame.bits[i] = Bits.unbox(arguments[i]);
      }
    }
    for (operations++; isWithinLimit(); operations++) {
      Code.Instruction instruction = frame.code[frame.position++];
      int[] in = instruction.in();
      switch (instruction.kind()) {
        case BRANCH ->
            frame.position =
                frame.bits[in[0]] != 0 ? frame.position : instruction.target().position;
        case JUMP -> {
          move(frame, in, frame, instruction.out());
          frame.position = instruction.target().position;
        }
        case CALL -> {
          if (frame.depth >= depthLimit) {
            return new Outcome.GaveUp(
                "calls nest deeper than the limit of " + depthLimit, operations);
          }
          Frame callee = enter(module.function(instruction.name()).orElseThrow(), frame);
          for (int i = 0; i < in.length; i++) {
            callee.bits[i] = frame.bits[in[i]];
            callee.arrays[i] = frame.arrays[in[i]];
          }
          frame = callee;
        }
        case RETURN -> {
          Frame caller = frame.caller;
          if (caller == null) {
            return new Outcome.Returned(
                in.length == 0 ? null : read(frame, in[0], function.results().get(0)), operations);
          }
          move(frame, in, caller, caller.code[caller.position - 1].out());
          frame = caller;
        }
        default -> {
          Outcome end = execute(instruction, frame.bits, frame.arrays);
          if (end != null) {
            return end;
          }
        }
      }
    }
    return new Outcome.GaveUp(
        "still running after the limit of " + operationLimit + " operations", operations);
  }

  /** Runs an instruction that does not jump. Returns null unless it ends the call. */
  private @Nullable Outcome execute(Code.Instruction instruction, long[] bits, Object[] arrays) {
    int[] in = instruction.in();
    int[] out = instruction.out();
    Op op = instruction.op();
    switch (instruction.kind()) {
      case COMPUTE -> {
        long b = in.length > 1 ? bits[in[1]] : 0;
        if (Arithmetic.dividesByZero(op, instruction.type(), b)) {
          return trap("ArithmeticException");
        }
        bits[out[0]] =
            Arithmetic.apply(
                op,
                instruction.type(),
                instruction.result(),
                bits[in[0]],
                b,
                in.length > 2 ? bits[in[2]] : 0);
      }
      case SAME_ARRAY -> bits[out[0]] = (arrays[in[0]] == arrays[in[1]]) == (op == Op.EQ) ? 1 : 0;
      case SELECT_ARRAY -> arrays[out[0]] = arrays[in[bits[in[0]] != 0 ? 1 : 2]];
      case LENGTH -> bits[out[0]] = Array.getLength(arrays[in[0]]);
      case NEW -> {
        long length = bits[in[0]];
        if (length < 0) {
          return trap("NegativeArraySizeException");
        }
        if (length > LONGEST_ARRAY) {
          return new Outcome.GaveUp(
              "an array of " + length + " elements is over the limit of " + LONGEST_ARRAY,
              operations);
        }
        allocated += length;
        if (!isWithinLimit()) {
          return new Outcome.GaveUp(
              "an array of "
                  + length
                  + " elements takes it over the limit of "
                  + operationLimit
                  + " operations",
              operations);
        }
        arrays[out[0]] =
            Array.newInstance(instruction.result().javaClass().getComponentType(), (int) length);
      }
      case LOAD, STORE -> {
        Object array = arrays[in[0]];
        int index = (int) bits[in[1]];
        if (index < 0 || index >= Array.getLength(array)) {
          return trap("ArrayIndexOutOfBoundsException");
        } else if (instruction.kind() == Code.Kind.LOAD) {
          bits[out[0]] = Bits.load(instruction.result(), array, index);
        } else if (isTable(array)) {
          return trap("StoreIntoTable");
        } else {
          Bits.store(instruction.type(), array, index, bits[in[2]]);
        }
      }
      case TRAP -> {
        return trap(instruction.name());
      }
      default -> {
        return trap("Unreachable");
      }
    }
    return null;
  }

  private boolean isWithinLimit() {
    return operations + allocated / ELEMENTS_PER_OPERATION <= operationLimit;
  }

  private boolean isTable(Object array) {
    return !tablesInUse.isEmpty() && tablesInUse.contains(array);
  }

  private Outcome trap(String exception) {
    return new Outcome.Trapped(exception, operations);
  }

  private Frame enter(Func function, @Nullable Frame caller) {
    Code code = function.code();
    Frame frame = new Frame(code, caller);
    code.tables.forEach(
        (slot, name) -> {
          frame.arrays[slot] = tables.computeIfAbsent(name, this::materialize);
          tablesInUse.add(frame.arrays[slot]);
        });
    return frame;
  }

  private Object materialize(String name) {
    ConstTable table = module.table(name).orElseThrow();
    Type element = table.type().element();
    Object array = Array.newInstance(element.javaClass(), table.elements().size());
    for (int i = 0; i < table.elements().size(); i++) {
      Bits.store(element, array, i, table.elements().get(i).bits());
    }
    return array;
  }

  private Object read(Frame frame, int slot, Type type) {
    if (!type.isArray()) {
      return Bits.box(type, frame.bits[slot]);
    }
    Object array = frame.arrays[slot];
    if (!isTable(array)) {
      return array;
    }
    // Later calls share the table, and the caller may store into what it is given.
    Object copy = Array.newInstance(type.element().javaClass(), Array.getLength(array));
    System.arraycopy(array, 0, copy, 0, Array.getLength(array));
    return copy;
  }

  private void move(Frame from, int[] in, Frame to, int[] out) {
    if (in.length > bitsInFlight.length) {
      bitsInFlight = new long[in.length];
      arraysInFlight = new Object[in.length];
    }
    for (int i = 0; i < in.length; i++) {
      bitsInFlight[i] = from.bits[in[i]];
      arraysInFlight[i] = from.arrays[in[i]];
    }
    for (int i = 0; i < in.length; i++) {
      to.bits[out[i]] = bitsInFlight[i];
      to.arrays[out[i]] = arraysInFlight[i];
    }
  }
}

package dev.flipbook.targets.hls;

import static java.util.Objects.requireNonNull;

import dev.flipbook.ir.ConstTable;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Value;
import dev.flipbook.targets.internal.CWriter;
import java.util.List;
import java.util.Map;

/**
 * A task as both synthesizers see it: one function with no calls, in which each array operand is a
 * parameter, a table, or a {@code new} at the very top.
 */
record Design(Func function, List<ConstTable> tables, Map<Value, Storage> memories) {
  Storage memory(Value array) {
    return requireNonNull(memories.get(array));
  }

  IrModule module() {
    return new IrModule(tables, List.of(function));
  }

  /** Returns the name of the C function, which is also that of the hardware module. */
  String top() {
    return CWriter.nameOf(function);
  }

  String source() {
    return new CWriter(module(), new SynthesizableC(this)).write();
  }
}

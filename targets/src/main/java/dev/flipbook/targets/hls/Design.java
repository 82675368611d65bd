package dev.flipbook.targets.hls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.flipbook.ir.ConstTable;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Value;
import dev.flipbook.targets.internal.CWriter;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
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

  static String digest(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}

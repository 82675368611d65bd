package dev.flipbook.targets.hls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.flipbook.ir.ConstTable;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Value;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.internal.TextFiles;
import dev.flipbook.targets.internal.CWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * A task as both synthesizers see it: one function with no calls, in which each array operand is a
 * parameter, a table, or a {@code new} at the very top.
 */
record Design(Func function, List<ConstTable> tables, Map<Value, Memory> memories) {
  Memory memory(Value array) {
    return requireNonNull(memories.get(array));
  }

  IrModule module() {
    return new IrModule(tables, List.of(function));
  }

  /** Returns the name of the C function, which is also that of the hardware module. */
  String top() {
    return top(function);
  }

  static String top(Func task) {
    return CWriter.nameOf(task);
  }

  String source() {
    return new CWriter(module(), new SynthesizableC(this)).write();
  }

  /** Makes the task's own directory, and writes its C there. */
  Path writeTo(Path workPath) {
    // The digest keeps apart names that differ only in case, or in what C can't spell.
    String name = top().substring(0, Math.min(top().length(), 60));
    Path directory = workPath.resolve(name + "-" + digest(function.name()).substring(0, 6));
    try {
      Files.createDirectories(directory);
    } catch (IOException e) {
      throw new FlipbookException("can't make " + directory + ": " + TextFiles.reason(e), e);
    }
    TextFiles.write(directory.resolve("task.c"), source());
    return directory;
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

package dev.flipbook.targets.internal.backend;

import dev.flipbook.ir.ConstTable;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Var;
import dev.flipbook.targets.internal.c.CWriter;
import dev.flipbook.targets.internal.c.Dialect;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The IR as a kernel, in the part of OpenCL C 1.2 that a {@linkplain Driver.Language prelude} can
 * give CUDA too. A trap sets a number in the work-item's state and returns from each function.
 * Arguments, tables and new arrays all lie in global memory, since a pointer has one address space.
 */
final class KernelC implements Dialect {
  /** The number of the stop at the limit of operations. */
  static final int TOO_LONG = 1;

  /** The number of the stop at a full heap. Exceptions follow. */
  static final int HEAP_FULL = 2;

  private static final String HEAD =
      """
      typedef struct {
        int stop;
        int64_t fuel;
        __global int64_t *tables;
        __global int64_t *heap;
        uint32_t heap_words;
        volatile __global uint32_t *heap_used;
      } java_state;

      static __global int64_t *java_new(java_state *java, int length, int size) {
        uint64_t words = (uint64_t) length * size / 8 + 1;
        java->fuel -= length / 16;
        if (java->fuel < 0) { java->stop = %d; return java->heap; }
        uint32_t used;
        do {
          used = *java->heap_used;
          if (used + words > java->heap_words) { java->stop = %d; return java->heap; }
        } while (atomic_cmpxchg(java->heap_used, used, used + (uint32_t) words) != used);
        for (uint32_t i = 0; i < words; i++) java->heap[used + i] = 0;
        return java->heap + used;
      }

      """
          .formatted(TOO_LONG, HEAP_FULL);
  private static final Pattern NUMBERED = Pattern.compile(".*_\\d+");

  private final Set<String> definitions = new LinkedHashSet<>();
  private final List<String> exceptions = new ArrayList<>();
  private final Map<String, String> tableValues = new HashMap<>();
  private final Driver.Language language;
  private final ByteBuffer tables;
  private boolean allocates;

  KernelC(IrModule module, Driver.Language language) {
    this.language = language;
    tables =
        Elements.allocate(module.tables().stream().mapToLong(KernelC::words).sum() * Long.BYTES);
    int word = 0;
    for (ConstTable table : module.tables()) {
      int size = Elements.size(table.type().element());
      for (int i = 0; i < table.elements().size(); i++) {
        Elements.put(tables, word * Long.BYTES + i * size, size, table.elements().get(i).bits());
      }
      tableValues.put(
          table.name(),
          "(("
              + pointer(table.type())
              + ") (java->tables + "
              + word
              + "), "
              + table.elements().size()
              + ", true)");
      word += words(table);
    }
  }

  // Even an empty array has an address of its own.
  private static int words(ConstTable table) {
    return table.elements().size() * Elements.size(table.type().element()) / Long.BYTES + 1;
  }

  /** Returns the type that holds a primitive in memory, where {@code bool} has no fixed size. */
  static String stored(Type type) {
    return CWriter.type(type == Type.BOOLEAN ? Type.BYTE : type);
  }

  static String pointer(Type array) {
    return "__global " + stored(array.element()) + " *";
  }

  /** Returns what the buffer of tables must hold. */
  ByteBuffer tables() {
    return tables;
  }

  boolean allocates() {
    return allocates;
  }

  /** Returns the highest number with which the code so far can stop. */
  int lastStop() {
    return HEAP_FULL + exceptions.size();
  }

  String exception(int stop) {
    return exceptions.get(stop - HEAP_FULL - 1);
  }

  @Override
  public String head() {
    return language.prelude() + HEAD + String.join("", definitions);
  }

  @Override
  public String declareArray(Var array, String name) {
    return arrayType(array.type()) + " " + name;
  }

  @Override
  public String arrayType(Type type) {
    String name = "java_" + type.element() + "s";
    definitions.add(
        "typedef struct { " + pointer(type) + "data; int length; int is_table; } " + name + ";\n");
    // NVRTC has no compound literals.
    definitions.add(
        "static inline %1$s %1$s_of(%2$sdata, int length, int is_table) {\n  %1$s array = {data, length, is_table};\n  return array;\n}\n"
            .formatted(name, pointer(type)));
    return name;
  }

  @Override
  public String noArray(Type type) {
    return arrayType(type) + "_of(0, 0, false)";
  }

  @Override
  public String defineTable(ConstTable table, String name, String initializer) {
    return "#define "
        + name
        + " "
        + arrayType(table.type())
        + "_of"
        + tableValues.get(table.name());
  }

  @Override
  public String newArray(Var array, String name, String length) {
    allocates = true;
    return "%s = {(%s) java_new(java, %s, %s), %s, false};"
        .formatted(
            declareArray(array, name),
            pointer(array.type()),
            length,
            Elements.size(array.type().element()),
            length);
  }

  @Override
  public String trap(String exception, String leave) {
    if (!exceptions.contains(exception)) {
      exceptions.add(exception);
    }
    return "java->stop = " + (HEAP_FULL + 1 + exceptions.indexOf(exception)) + "; " + leave;
  }

  @Override
  public String propagateTrap(String leave) {
    return "if (java->stop) " + leave;
  }

  @Override
  public List<String> hiddenParameters() {
    return List.of("java_state *java");
  }

  @Override
  public List<String> hiddenArguments() {
    return List.of("java");
  }

  // The built-ins are overloaded, and INFINITY is a float, so a direct call can be ambiguous.
  @Override
  public String math(String name, Type type) {
    List<String> operands =
        switch (name) {
          case "fma" -> List.of("a", "b", "c");
          case "fmod", "atan2", "hypot" -> List.of("a", "b");
          default -> List.of("a");
        };
    String wrapper = "java_" + name + "_" + type;
    definitions.add(
        "static inline %s %s(%s) { return %s(%s); }\n"
            .formatted(
                type,
                wrapper,
                operands.stream()
                    .map(operand -> type + " " + operand)
                    .collect(Collectors.joining(", ")),
                name,
                String.join(", ", operands)));
    return wrapper;
  }

  // Nothing can interrupt a kernel, so each loop counts its rounds.
  @Override
  public List<String> startOfRound(Func function, Stmt.Loop loop, String leave) {
    return List.of("if (--java->fuel < 0) { java->stop = " + TOO_LONG + "; " + leave + " }");
  }

  // Each driver has keywords and macros of its own, so every name gets a number.
  @Override
  public boolean reserves(String name) {
    return !NUMBERED.matcher(name).matches();
  }

  @Override
  public boolean mayBeCpp() {
    return true;
  }
}

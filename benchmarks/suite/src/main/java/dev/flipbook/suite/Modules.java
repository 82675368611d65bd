package dev.flipbook.suite;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The generated workloads: one module in three IRs, and modules that grow along one axis. */
final class Modules {
  static final int FUNCTIONS = 1000;
  static final int OPERATIONS = 100;

  private static final List<String> OPS = List.of("add", "sub", "mul", "and", "or", "xor");

  /** How one IR spells a function of two integers. */
  enum Dialect {
    FLIPBOOK(
        "func @f%d(%%a: int, %%b: int) -> int {\n",
        "  %%v%d: int = %s %s, %s\n", "  return %s\n}\n"),
    LLVM("define i32 @f%d(i32 %%a, i32 %%b) {\n", "  %%v%d = %s i32 %s, %s\n", "  ret i32 %s\n}\n"),
    MLIR(
        "func.func @f%d(%%a: i32, %%b: i32) -> i32 {\n",
        "  %%v%d = arith.%si %s, %s : i32\n", "  return %s : i32\n}\n");

    private final String head;
    private final String operation;
    private final String tail;

    Dialect(String head, String operation, String tail) {
      this.head = head;
      this.operation = operation;
      this.tail = tail;
    }
  }

  private Modules() {}

  /** A chain of operations, of which one in ten is constant and one in ten repeats the last. */
  static String arithmetic(Dialect dialect, int functions) {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int f = 0; f < functions; f++) {
      text.append(String.format(Locale.ROOT, dialect.head, f));
      for (int c = 0; dialect == Dialect.MLIR && c < 4; c++) {
        text.append("  %c" + c + " = arith.constant " + c + " : i32\n");
      }
      String constant = dialect == Dialect.MLIR ? "%c" : "";
      String chain = "%a";
      String[] last = {"add", "%a", "%b"};
      for (int i = 0; i < OPERATIONS; i++) {
        String op = OPS.get(random.nextInt(OPS.size()));
        int kind = random.nextInt(10);
        if (kind == 0) {
          last = new String[] {op, constant + random.nextInt(4), constant + random.nextInt(4)};
        } else if (kind > 1) {
          last =
              new String[] {
                op,
                chain,
                i < 4 || kind == 2 ? "%b" : "%v" + (i - 2 - random.nextInt(Math.min(i - 2, 8)))
              };
          chain = "%v" + i;
        }
        text.append(String.format(Locale.ROOT, dialect.operation, i, last[0], last[1], last[2]));
      }
      text.append(String.format(Locale.ROOT, dialect.tail, chain));
    }
    return text.toString();
  }

  static IrModule arithmetic(int functions) {
    return IrModule.parse(arithmetic(Dialect.FLIPBOOK, functions), "workload");
  }

  /**
   * Functions of {@code length} nests of loops, each {@code depth} deep, with work for every pass.
   */
  static String loops(int functions, int length, int depth) {
    StringBuilder text =
        new StringBuilder("func @twice(%x: int) -> int {\n%y: int = add %x, %x\nreturn %y\n}\n");
    for (int f = 0; f < functions; f++) {
      text.append("func @f" + f + "(%a: int[], %n: int) {\n");
      for (int nest = 0; nest < length; nest++) {
        for (int level = 0; level < depth; level++) {
          text.append(
              """
              loop ^l#(%i#: int = 0) {
              %done#: boolean = ge %i#, %n
              if %done# { break ^l# }
              %k#: int = add 2, 3
              %same#: int = add %i#, 0
              %fixed#: int = xor %n, %k#
              %again#: int = xor %n, %k#
              %dead#: int = sub %i#, %n
              %scaled#: int = mul %same#, 8
              %called#: int = call @twice(%fixed#)
              %sum#: int = add %called#, %again#
              store %a, %scaled#, %sum#
              """
                  .replace("#", nest + "_" + level));
        }
        for (int level = depth - 1; level >= 0; level--) {
          text.append(
              "%next#: int = add %i#, 1\ncontinue ^l#(%next#)\n}\n"
                  .replace("#", nest + "_" + level));
        }
      }
      text.append("return\n}\n");
    }
    return text.toString();
  }

  /** Returns a module whose functions remember no text and no verdict. */
  static IrModule fresh(IrModule module) {
    return module.withFunctions(module.functions().stream().map(Modules::fresh).toList());
  }

  static Func fresh(Func function) {
    return function.withBody(new Body(function.body().statements(), function.body().exit()));
  }
}

package mini;

import static mini.Analyses.DOMINATORS;
import static mini.Analyses.LOOPS;
import static mini.FunctionPasses.*;

import dev.flipbook.pipeline.*;
import java.nio.file.*;
import java.util.*;
import mini.Mod.*;

/**
 * A small compiler to copy: source, then a mutable control-flow graph, then text. See
 * docs/compiler.md.
 */
public final class Mini {
  /** Inlining adds instructions to blocks and no block, so the analyses of the blocks stay true. */
  static final Pass<Mod> INLINE =
      Pass.withScope(PassInfo.of("inline").preserving(DOMINATORS, LOOPS), Mini::inline);

  static final Pass<Mod> SIMPLIFY =
      eachFunction(Fixpoint.of("simplify", PROPAGATE, FOLD, BRANCHES, HOIST, DCE));

  public static final Pass<Mod> OPTIMIZE = Sequential.of("optimize", SIMPLIFY, INLINE, SIMPLIFY);

  static Pass<Mod> eachFunction(Pass<Fn> pipeline) {
    return ForEach.of("function", Mod::functions, Fn::name, pipeline);
  }

  public static Lowering<String, Mod> parser(String file) {
    return Lowering.between("parse", source -> new Frontend(file, source).module());
  }

  /** Prints the optimized IR of a file or, given a function and its arguments too, runs it. */
  public static void main(String[] arguments) throws Exception {
    try (PassContext context =
        PassContext.builder().threads(Integer.getInteger("threads", 1)).enter()) {
      Mod module =
          parser(arguments[0]).then(OPTIMIZE).apply(Files.readString(Path.of(arguments[0])));
      List<Long> values = Arrays.stream(arguments).skip(2).map(Long::valueOf).toList();
      System.out.print(
          arguments.length == 1
              ? module
              : new Interpreter(module.byName(), Long.MAX_VALUE).call(arguments[1], values) + "\n");
    }
  }

  /** Replaces each call of a function that is one block, and calls nothing, by that block. */
  private static Mod inline(Mod module, Scope scope) {
    Map<String, Fn> leaves = module.byName();
    leaves
        .values()
        .removeIf(
            fn ->
                fn.blocks().size() > 1
                    || fn.instructions().stream()
                        .anyMatch(inst -> !inst.isPure() && !inst.op().equals("return")));
    for (Fn caller : module.functions()) {
      Set<String> taken = new HashSet<>(caller.parameters());
      caller.instructions().forEach(inst -> taken.add(inst.result()));
      caller.instructions().forEach(inst -> taken.addAll(inst.operands()));
      caller
          .blocks()
          .replaceAll(
              (label, block) -> {
                List<Inst> inlined = new ArrayList<>();
                for (Inst inst : block) {
                  Fn callee = inst.op().equals("call") ? leaves.get(inst.words().get(0)) : null;
                  if (callee != null
                      && scope.shouldRewrite("inline", () -> inst + " in " + caller.name())) {
                    expand(inst, callee, taken, inlined);
                  } else {
                    inlined.add(inst);
                  }
                }
                return inlined;
              });
    }
    return module;
  }

  private static void expand(Inst call, Fn callee, Set<String> taken, List<Inst> into) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < callee.parameters().size(); i++) {
      values.put(callee.parameters().get(i), call.operands().get(i));
    }
    for (Inst inst : callee.instructions()) {
      List<String> words =
          inst.withOperands(word -> Inst.isNumber(word) ? word : values.getOrDefault(word, "0"))
              .words();
      if (inst.op().equals("return")) {
        into.add(new Inst(call.result(), "copy", words));
        return;
      }
      int number = taken.size();
      while (!taken.add("%" + number)) {
        number++;
      }
      values.put(inst.result(), "%" + number);
      into.add(new Inst("%" + number, inst.op(), words));
    }
  }
}

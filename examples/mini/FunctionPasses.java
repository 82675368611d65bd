package mini;

import static mini.Analyses.DOMINATORS;
import static mini.Analyses.LOOPS;

import dev.flipbook.pipeline.*;
import java.util.*;
import java.util.function.BiPredicate;
import mini.Mod.*;

/**
 * The passes that work on one function. Each asks before every rewrite, so that bisect can find
 * one.
 */
public final class FunctionPasses {
  static final Pass<Fn> FOLD = pass(keepsBlocks("fold").asIdempotent(), FunctionPasses::fold);
  static final Pass<Fn> PROPAGATE = pass(keepsBlocks("propagate"), FunctionPasses::propagate);
  static final Pass<Fn> DCE = pass(keepsBlocks("dce"), FunctionPasses::removeUnused);
  static final Pass<Fn> HOIST = pass(keepsBlocks("hoist"), FunctionPasses::hoist);
  static final Pass<Fn> BRANCHES = pass(PassInfo.of("branches"), FunctionPasses::resolveBranches);

  private static PassInfo keepsBlocks(String name) {
    return PassInfo.of(name).preserving(DOMINATORS, LOOPS);
  }

  /** Makes a pass of a method that returns whether it changed the function. */
  private static Pass<Fn> pass(PassInfo info, BiPredicate<Fn, Scope> body) {
    return Pass.withScope(
        info.reportingChanges(),
        (fn, scope) -> {
          if (!body.test(fn, scope)) {
            scope.unchanged();
          }
          return fn;
        });
  }

  /** Computes arithmetic on two numbers: {@code x = mul 2 3} becomes {@code x = copy 6}. */
  private static boolean fold(Fn fn, Scope scope) {
    boolean changed = false;
    for (List<Inst> block : fn.blocks().values()) {
      for (int i = 0; i < block.size(); i++) {
        Inst inst = block.get(i);
        if (Inst.ARITHMETIC.contains(inst.op())
            && inst.words().stream().allMatch(Inst::isNumber)
            && scope.shouldRewrite("fold-" + inst.op(), inst::toString)) {
          long a = Long.parseLong(inst.words().get(0)), b = Long.parseLong(inst.words().get(1));
          block.set(
              i, Inst.of(inst.result(), "copy", Long.toString(Inst.compute(inst.op(), a, b))));
          changed = true;
        }
      }
    }
    return changed;
  }

  /** Puts a number in the place of a variable that is known to hold it. */
  private static boolean propagate(Fn fn, Scope scope) {
    boolean changed = false;
    for (Inst inst : assignedOnce(fn, scope)) {
      if (inst.op().equals("copy")
          && Inst.isNumber(inst.words().get(0))
          && scope.shouldRewrite("propagate", inst::toString)) {
        for (List<Inst> block : fn.blocks().values()) {
          block.remove(inst);
          block.replaceAll(
              user ->
                  user.withOperands(
                      word -> word.equals(inst.result()) ? inst.words().get(0) : word));
        }
        changed = true;
      }
    }
    return changed;
  }

  /** Removes arithmetic whose result nobody reads. */
  private static boolean removeUnused(Fn fn, Scope scope) {
    Set<String> used = new HashSet<>();
    fn.instructions().forEach(inst -> used.addAll(inst.operands()));
    boolean changed = false;
    for (List<Inst> block : fn.blocks().values()) {
      for (Iterator<Inst> each = block.iterator(); each.hasNext(); ) {
        Inst inst = each.next();
        if (inst.isPure()
            && !used.contains(inst.result())
            && scope.shouldRewrite("unused", inst::toString)) {
          each.remove();
          changed = true;
        }
      }
    }
    return changed;
  }

  /** Moves arithmetic that is the same in every round of a loop to the block before the loop. */
  private static boolean hoist(Fn fn, Scope scope) {
    boolean changed = false;
    for (Map.Entry<String, Set<String>> loop : scope.analysis(LOOPS, fn).entrySet()) {
      List<String> entries =
          fn.blocks().keySet().stream()
              .filter(
                  from ->
                      !loop.getValue().contains(from)
                          && fn.successors(from).contains(loop.getKey()))
              .toList();
      if (entries.size() != 1
          || !scope.analysis(DOMINATORS, fn).get(loop.getKey()).contains(entries.get(0))) {
        continue;
      }
      List<Inst> before = fn.blocks().get(entries.get(0));
      List<List<Inst>> blocks = loop.getValue().stream().map(fn.blocks()::get).toList();
      Set<String> varying = new HashSet<>();
      blocks.forEach(block -> block.forEach(inst -> varying.add(inst.result())));
      for (Inst inst : assignedOnce(fn, scope)) {
        if (inst.isPure()
            && varying.contains(inst.result())
            && Collections.disjoint(inst.operands(), varying)
            && scope.shouldRewrite("hoist", inst::toString)) {
          blocks.forEach(block -> block.remove(inst));
          before.add(before.size() - 1, inst);
          changed = true;
        }
      }
    }
    return changed;
  }

  /** Makes a jump of a branch on a number, and removes the blocks that can't be reached. */
  private static boolean resolveBranches(Fn fn, Scope scope) {
    boolean changed = false;
    for (List<Inst> block : fn.blocks().values()) {
      Inst last = block.get(block.size() - 1);
      if (last.op().equals("branch")
          && Inst.isNumber(last.words().get(0))
          && scope.shouldRewrite("branch", last::toString)) {
        block.set(
            block.size() - 1,
            Inst.of(
                "", "jump", last.words().get(Long.parseLong(last.words().get(0)) != 0 ? 1 : 2)));
        scope.invalidate(fn);
        changed = true;
      }
    }
    Set<String> reached = scope.analysis(DOMINATORS, fn).keySet();
    if (reached.size() < fn.blocks().size() && scope.shouldRewrite("unreachable", fn::name)) {
      changed |= fn.blocks().keySet().retainAll(reached);
    }
    return changed;
  }

  /**
   * Returns the instructions that are the only assignment of a variable, and come before each use
   * of it.
   */
  private static List<Inst> assignedOnce(Fn fn, Scope scope) {
    Map<String, Set<String>> dominators = scope.analysis(DOMINATORS, fn);
    Map<String, Inst> assignments = new LinkedHashMap<>();
    Map<String, String> homes = new HashMap<>();
    Set<String> ruledOut = new HashSet<>(fn.parameters());
    ruledOut.add("");
    fn.blocks()
        .forEach(
            (label, block) ->
                block.forEach(
                    inst -> {
                      homes.put(inst.result(), label);
                      if (assignments.put(inst.result(), inst) != null) {
                        ruledOut.add(inst.result());
                      }
                    }));
    dominators.forEach(
        (label, above) -> {
          Set<String> assigned = new HashSet<>();
          for (Inst inst : fn.blocks().get(label)) {
            for (String operand : inst.operands()) {
              if (label.equals(homes.get(operand))
                  ? !assigned.contains(operand)
                  : !above.contains(homes.getOrDefault(operand, ""))) {
                ruledOut.add(operand);
              }
            }
            assigned.add(inst.result());
          }
        });
    assignments.keySet().removeAll(ruledOut);
    return List.copyOf(assignments.values());
  }
}

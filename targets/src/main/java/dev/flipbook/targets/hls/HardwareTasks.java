package dev.flipbook.targets.hls;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Var;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.internal.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** Finds and marks a module's tasks: the functions that each become a hardware module. */
public final class HardwareTasks {
  private static final String TASK = "task";

  private HardwareTasks() {}

  /**
   * Returns the functions with the attribute {@code task}; if there are none, each function that no
   * other calls.
   */
  public static List<Func> of(IrModule module) {
    List<Func> marked =
        module.functions().stream().filter(each -> each.attributes().containsKey(TASK)).toList();
    if (!marked.isEmpty()) {
      return marked;
    }
    Set<String> called = new HashSet<>();
    for (Func function : module.functions()) {
      callees(function).stream().filter(name -> !name.equals(function.name())).forEach(called::add);
    }
    List<Func> roots =
        module.functions().stream().filter(each -> !called.contains(each.name())).toList();
    // Functions that only call each other are tasks too, to be refused rather than overlooked.
    Set<Func> parts = new HashSet<>(reached(module, roots));
    roots.forEach(parts::remove);
    return module.functions().stream().filter(each -> !parts.contains(each)).toList();
  }

  /**
   * Returns a module whose tasks are the named functions, or with no names the tasks it has now.
   * Mark tasks before inlining, after which no function calls their helpers.
   *
   * @param names full names, or names without the class
   * @throws InputException if no function has one of the names
   */
  public static IrModule mark(IrModule module, Collection<String> names) {
    Set<Func> tasks = new HashSet<>(names.isEmpty() ? of(module) : List.of());
    for (String name : names) {
      List<Func> found = module.functions().stream().filter(each -> is(each, name)).toList();
      if (found.isEmpty()) {
        List<String> known = module.functions().stream().map(Func::simpleName).distinct().toList();
        throw new InputException(
            "there is no function '" + name + "'" + Spelling.hint(name, known));
      }
      tasks.addAll(found);
    }
    return edit(
        module,
        (function, attributes) -> {
          if (tasks.contains(function)) {
            attributes.putIfAbsent(TASK, "");
          } else {
            attributes.remove(TASK);
          }
        });
  }

  /**
   * Returns a module in which array parameters have a length, as if by {@code @Size}.
   *
   * @param array a parameter's name, alone for every function or as {@code function.parameter}
   * @throws InputException if there is no such array parameter
   */
  public static IrModule withSize(IrModule module, String array, int length) {
    if (length < 1) {
      throw new InputException("the size of " + array + " must be 1 or more, not " + length);
    }
    Set<String> known = new TreeSet<>();
    boolean[] found = {false};
    IrModule sized =
        edit(
            module,
            (function, attributes) -> {
              for (Var parameter : function.parameters()) {
                String name = parameter.name();
                if (parameter.type().isArray()) {
                  known.add(name);
                  if (List.of(
                          name, function.name() + "." + name, function.simpleName() + "." + name)
                      .contains(array)) {
                    found[0] = true;
                    attributes.put("size." + name, Integer.toString(length));
                  }
                }
              }
            });
    if (!found[0]) {
      throw new InputException(
          "there is no array parameter '" + array + "'" + Spelling.hint(array, known));
    }
    return sized;
  }

  static IrModule edit(IrModule module, BiConsumer<Func, Map<String, String>> change) {
    List<Func> functions = new ArrayList<>();
    for (Func function : module.functions()) {
      Map<String, String> attributes = new HashMap<>(function.attributes());
      change.accept(function, attributes);
      functions.add(function.withAttributes(attributes));
    }
    return module.withFunctions(functions);
  }

  private static boolean is(Func function, String name) {
    return function.name().equals(name) || function.simpleName().equals(name);
  }

  /** Returns these functions and all that they call, directly or not. */
  static List<Func> reached(IrModule module, List<Func> roots) {
    List<Func> reached = new ArrayList<>(roots);
    Set<Func> seen = new HashSet<>(roots);
    for (int i = 0; i < reached.size(); i++) {
      for (String callee : callees(reached.get(i))) {
        module.function(callee).filter(seen::add).ifPresent(reached::add);
      }
    }
    return reached;
  }

  private static List<String> callees(Func function) {
    List<String> callees = new ArrayList<>();
    function
        .body()
        .walk(
            statement -> {
              if (statement instanceof Stmt.Call call) {
                callees.add(call.callee());
              }
            });
    return callees;
  }
}

package dev.flipbook.targets.hls;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Var;
import dev.flipbook.ir.internal.Invocation;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.targets.hls.internal.design.Requests;
import dev.flipbook.targets.internal.Slice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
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
    Set<Func> called = new HashSet<>();
    for (Func function : module.functions()) {
      Slice.callees(module, function).stream()
          .filter(each -> !each.equals(function))
          .forEach(called::add);
    }
    // Functions that only call each other are tasks too, to be refused rather than overlooked.
    Set<Func> parts = new HashSet<>();
    for (Func root : module.functions()) {
      if (!called.contains(root)) {
        parts.addAll(Slice.of(module, root).module().functions());
        parts.remove(root);
      }
    }
    return module.functions().stream().filter(each -> !parts.contains(each)).toList();
  }

  /**
   * Returns a module whose tasks are the named functions, or with no names the tasks it has now.
   * Mark tasks before inlining, after which no function calls their helpers. A helper that asks for
   * a pipeline or a partition is marked {@code no-inline}, so that its request lasts.
   *
   * @param names full names, or names without the class
   * @throws InputException if no function has one of the names
   */
  public static IrModule mark(IrModule module, Collection<String> names) {
    Set<Func> tasks = new HashSet<>(names.isEmpty() ? of(module) : List.of());
    for (String name : names) {
      List<Func> found =
          module.functions().stream()
              .filter(each -> Invocation.isNamed(each.name(), name))
              .toList();
      if (found.isEmpty()) {
        List<String> known = module.functions().stream().map(Func::simpleName).distinct().toList();
        throw new InputException(
            "there is no function '" + name + "'" + InputException.hint(name, known));
      }
      tasks.addAll(found);
    }
    Set<Func> parts = new LinkedHashSet<>();
    tasks.forEach(task -> parts.addAll(Slice.of(module, task).module().functions()));
    Set<Func> called = new HashSet<>();
    parts.forEach(part -> called.addAll(Slice.callees(module, part)));
    return edit(
        module,
        (function, attributes) -> {
          if (parts.contains(function)) {
            // Only now, before any pass, can a misspelt array be told from one that was removed.
            Requests.problem(function, false)
                .ifPresent(problem -> attributes.put(Requests.REFUSED, problem));
            if (Requests.areLostByInlining(function) && called.contains(function)) {
              attributes.put("no-inline", "");
            }
          }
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
   * @throws InputException if there is no such array parameter, or the length is not positive
   */
  public static IrModule withSize(IrModule module, String array, int length) {
    if (length < 1) {
      throw new InputException("the size of " + array + " must be 1 or more, not " + length);
    }
    Set<String> known = new TreeSet<>();
    Map<Func, String> sized = new HashMap<>();
    for (Func function : module.functions()) {
      for (Var parameter : function.parameters()) {
        if (parameter.type().isArray()) {
          known.add(parameter.name());
          known.add(function.simpleName() + "." + parameter.name());
          if (names(array, function, parameter.name())) {
            sized.put(function, "size." + parameter.name());
          }
        }
      }
    }
    if (sized.isEmpty()) {
      throw new InputException(
          "there is no array parameter '" + array + "'" + InputException.hint(array, known));
    }
    return edit(
        module,
        (function, attributes) -> {
          if (sized.containsKey(function)) {
            attributes.put(sized.get(function), Integer.toString(length));
          }
        });
  }

  private static boolean names(String array, Func function, String parameter) {
    String ending = "." + parameter;
    return array.equals(parameter)
        || (array.endsWith(ending)
            && Invocation.isNamed(
                function.name(), array.substring(0, array.length() - ending.length())));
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
}

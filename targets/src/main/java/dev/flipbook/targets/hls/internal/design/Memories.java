package dev.flipbook.targets.hls.internal.design;

import static dev.flipbook.targets.hls.internal.design.Requests.refusal;
import static java.util.Objects.requireNonNull;

import dev.flipbook.ir.ConstTable;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.TableRef;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The memory of each array of a design, with the size and the banks that attributes ask for. */
final class Memories {
  private static final int MOST_BANKS = 1024;

  private final Map<Value, Storage> memories = new LinkedHashMap<>();
  private final Map<Value, Integer> partitions = new HashMap<>();

  Map<Value, Storage> all() {
    return memories;
  }

  Storage of(Value array) {
    return requireNonNull(memories.get(array));
  }

  /** Adds the port that stands for an array parameter of the task. */
  void addPort(Var port, Func task, Var parameter) {
    String name = parameter.name();
    String key = Requests.SIZE + name;
    String size = task.attributes().get(key);
    if (size == null) {
      throw refusal(
          "the array %s has no known size; write @Size(N) before it, or give --size %s=N"
              .formatted(name, name));
    }
    memories.put(port, new Storage(port.type().element(), count(key, size), 1, false));
    partition(port, task, parameter);
  }

  /** Adds an array that a function makes, and knows as {@code variable}. */
  void addLocal(Var array, int length, Func function, Var variable) {
    int banks = length <= Storage.REGISTERS ? Math.max(1, length) : 1;
    memories.put(array, new Storage(array.type().element(), length, banks, true));
    partition(array, function, variable);
    String claimed = function.attributes().get(Requests.SIZE + variable.name());
    if (claimed != null && !claimed.equals(Integer.toString(length))) {
      throw refusal(
          "the array " + variable.name() + " has " + length + " elements, not " + claimed);
    }
  }

  void addTable(ConstTable table) {
    memories.put(
        table.ref(), new Storage(table.type().element(), table.elements().size(), 1, true));
  }

  /** Moves a local array out of the module, to be reached through a port. */
  void makePort(Var array) {
    Storage memory = of(array);
    memories.put(array, new Storage(memory.element(), memory.length(), memory.banks(), false));
  }

  /** Deals a memory to banks, if a function asks that for the variable which stands for it. */
  void partition(Value array, Func function, Var variable) {
    String key = Requests.PARTITION + variable.name();
    String wish = function.attributes().get(key);
    if (wish == null) {
      return;
    }
    Storage memory = of(array);
    int length = Math.max(1, memory.length());
    int banks = wish.isEmpty() ? length : Math.min(length, count(key, wish));
    if (banks > MOST_BANKS && banks < length) {
      throw refusal(
          "the array " + variable.name() + " is over the limit of " + MOST_BANKS + " banks");
    } else if (array instanceof TableRef) {
      throw refusal(
          "@" + function.name() + " has " + key + ", but is given the constant table " + array);
    } else if (partitions.computeIfAbsent(array, unused -> banks) != banks) {
      throw refusal(
          "the array "
              + array
              + " is to have both "
              + partitions.get(array)
              + " and "
              + banks
              + " banks");
    }
    memories.put(array, new Storage(memory.element(), memory.length(), banks, memory.inside()));
  }

  private static int count(String key, String text) {
    if (!text.matches("[1-9][0-9]{0,8}")) {
      throw refusal(key + " is '" + text + "'; expected a number from 1 to 999999999");
    }
    return Integer.parseInt(text);
  }
}

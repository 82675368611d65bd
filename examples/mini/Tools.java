package mini;

import dev.flipbook.pipeline.*;
import java.util.*;
import java.util.stream.*;
import mini.Mod.*;

/** Reads, checks, runs, copies and shrinks the IR. */
final class Tools {
  private static final String VALUE = "(-?\\d{1,19}|[%A-Za-z]\\w*)";
  private static final String INSTRUCTION =
      "(\\S+ = (copy V|(add|sub|mul|less) V V|call \\w+( V)*)|return V|jump \\w+|branch V \\w+ \\w+)"
          .replace("V", VALUE);

  static Mod parse(String text, String origin) {
    List<Fn> functions = new ArrayList<>();
    List<Inst> block = null;
    int number = 0;
    for (String line : text.lines().map(each -> each.strip().replaceAll("\\s+", " ")).toList()) {
      number++;
      List<String> words = List.of(line.split(" "));
      if (line.matches("func \\w+( \\w+)*")) {
        functions.add(new Fn(words.get(1), words.subList(2, words.size()), new LinkedHashMap<>()));
        block = null;
      } else if (line.matches("\\w+:") && !functions.isEmpty()) {
        block = new ArrayList<>();
        functions.get(functions.size() - 1).blocks().put(line.replace(":", ""), block);
      } else if (line.matches(INSTRUCTION) && block != null) {
        int op = words.contains("=") ? 2 : 0;
        block.add(
            new Inst(
                op == 0 ? "" : words.get(0), words.get(op), words.subList(op + 1, words.size())));
      } else if (!line.isEmpty()) {
        throw InputException.at(
            origin, text, number, 1, "expected a function, a label or an instruction");
      }
    }
    return new Mod(functions);
  }

  static Optional<String> verify(Mod module) {
    Map<String, Fn> functions = module.byName();
    for (Fn fn : module.functions()) {
      if (fn.blocks().isEmpty() || functions.get(fn.name()) != fn) {
        return Optional.of(fn.name() + " has no block, or is defined twice");
      }
      for (List<Inst> block : fn.blocks().values()) {
        if (block.stream().filter(inst -> inst.result().isEmpty()).count() != 1
            || !block.get(block.size() - 1).result().isEmpty()) {
          return Optional.of(
              "a block of " + fn.name() + " does not end with its one jump, branch or return");
        }
        for (Inst inst : block) {
          Fn callee = functions.get(inst.words().get(0));
          if (!fn.blocks().keySet().containsAll(inst.targets())
              || (inst.op().equals("call")
                  && (callee == null || callee.parameters().size() != inst.operands().size()))) {
            return Optional.of("'" + inst + "' in " + fn.name() + " fits no block or function");
          }
        }
      }
    }
    return Optional.empty();
  }

  static Map<String, String> run(Mod module, long seed) {
    Map<String, Fn> functions = module.byName();
    Map<String, String> calls = new LinkedHashMap<>();
    for (Fn fn : module.functions()) {
      Random random = new Random(seed + fn.name().hashCode());
      for (int i = 0; i < 3; i++) {
        List<Long> arguments = random.longs(fn.parameters().size(), -2, 9).boxed().toList();
        String call =
            arguments.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", fn.name() + "(", ")"));
        try {
          calls.put(
              call, Long.toString(new Interpreter(functions, 2000).call(fn.name(), arguments)));
        } catch (Interpreter.OutOfFuel | StackOverflowError noAnswer) {
          // A call that gives no answer is left out.
        }
      }
    }
    return calls;
  }

  static Fn copy(Fn fn) {
    Map<String, List<Inst>> blocks = new LinkedHashMap<>(fn.blocks());
    blocks.replaceAll((label, block) -> new ArrayList<>(block));
    return new Fn(fn.name(), fn.parameters(), blocks);
  }

  /** Drops functions, and then lines, and keeps whatever is still valid. */
  static Stream<Mod> shrink(Mod module) {
    Stream<String> fewerFunctions =
        IrAdapter.Shrinking.cuts(module.functions()).map(kept -> new Mod(kept).toString());
    Stream<String> fewerLines =
        IrAdapter.Shrinking.cuts(module.toString().lines().filter(line -> !line.isEmpty()).toList())
            .map(kept -> String.join("\n", kept));
    return Stream.concat(fewerFunctions, fewerLines)
        .<Mod>mapMulti(
            (text, valid) -> {
              try {
                Optional.of(parse(text, ""))
                    .filter(smaller -> verify(smaller).isEmpty())
                    .ifPresent(valid);
              } catch (InputException cutThroughAFunction) {
                // The next cut may do better.
              }
            });
  }
}

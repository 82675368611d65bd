import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Sequential;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A compiler of records and mutable blocks. It has no adapter, and only its values print. */
public class Plain {
  record Value(int number) {
    @Override
    public String toString() {
      return "v" + number;
    }
  }

  sealed interface Instruction {}

  record Constant(Value result, int value) implements Instruction {}

  record Add(Value result, Value left, Value right) implements Instruction {}

  record Call(Value result, Function callee) implements Instruction {}

  record Jump(Block target) implements Instruction {}

  record Return(Value value) implements Instruction {}

  static final class Block {
    final List<Instruction> instructions = new ArrayList<>();
    final Set<Block> predecessors = new HashSet<>();
  }

  static final class Function {
    String name;
    Program program;
    final List<Block> blocks = new ArrayList<>();
  }

  record Program(List<Function> functions) {}

  static Program parse(String names) {
    Program program = new Program(new ArrayList<>());
    for (String name : names.split(" ")) {
      Function function = new Function();
      function.name = name;
      function.program = program;
      for (int i = 0; i < 4; i++) {
        function.blocks.add(new Block());
      }
      List<Block> blocks = function.blocks;
      blocks.get(0).instructions.add(new Constant(new Value(0), 99));
      blocks.get(0).instructions.add(new Constant(new Value(1), 2));
      blocks.get(0).instructions.add(new Constant(new Value(2), 3));
      blocks.get(2).instructions.add(new Add(new Value(3), new Value(1), new Value(2)));
      if (!program.functions.isEmpty()) {
        blocks.get(2).instructions.add(new Call(new Value(4), program.functions.get(0)));
      }
      blocks.get(3).instructions.add(new Return(new Value(3)));
      jump(blocks.get(0), blocks.get(2));
      jump(blocks.get(1), blocks.get(3));
      jump(blocks.get(2), blocks.get(3));
      program.functions.add(function);
    }
    return program;
  }

  static void jump(Block from, Block to) {
    from.instructions.add(new Jump(to));
    to.predecessors.add(from);
  }

  static Function unreachable(Function function) {
    Block dead = function.blocks.remove(1);
    function.blocks.forEach(block -> block.predecessors.remove(dead));
    return function;
  }

  static Function fold(Function function) {
    Map<Value, Integer> known = new HashMap<>();
    for (Block block : function.blocks) {
      block.instructions.replaceAll(
          each -> {
            if (each instanceof Constant constant) {
              known.put(constant.result, constant.value);
            }
            return each instanceof Add add
                ? new Constant(add.result, known.get(add.left) + known.get(add.right))
                : each;
          });
    }
    return function;
  }

  /** Drops the first instruction, which nothing uses, and numbers the values anew. */
  static Program sweep(Program program) {
    for (Function function : program.functions) {
      function.blocks.get(0).instructions.remove(0);
      for (Block block : function.blocks) {
        block.instructions.replaceAll(Plain::renumbered);
      }
    }
    return program;
  }

  static Instruction renumbered(Instruction each) {
    if (each instanceof Constant constant) {
      return new Constant(new Value(constant.result.number - 1), constant.value);
    } else if (each instanceof Call call) {
      return new Call(new Value(call.result.number - 1), call.callee);
    }
    return each instanceof Return end ? new Return(new Value(end.value.number - 1)) : each;
  }

  static Pass<Program> eachFunction(Pass<Function> pass) {
    return ForEach.of("function", Program::functions, function -> function.name, pass);
  }

  public static void main(String[] arguments) {
    Pass<Program> optimize =
        Sequential.of(
            "optimize",
            eachFunction(
                Sequential.of(
                    "simplify",
                    Pass.of("unreachable", Plain::unreachable),
                    Pass.of("fold", Plain::fold))),
            Pass.of("sweep", Plain::sweep),
            eachFunction(Pass.of("idle", function -> function)));
    try (PassContext context = PassContext.builder().threads(Integer.parseInt(arguments[0])).enter()) {
      Lowering.between("parse", Plain::parse).then(optimize).apply("f g");
    }
  }
}

import dev.flipbook.pipeline.*;
import java.util.*;

/** A compiler with two IRs: a tree that only its front end makes, and code for a stack machine. */
public class Crossing extends PassPlugin {
  sealed interface Tree {}

  record Number(int value) implements Tree {}

  record Sum(Tree left, Tree right) implements Tree {}

  record Function(String name, List<String> code) {
    public String toString() {
      return name + ":\n" + String.join("\n", code).indent(2);
    }
  }

  record Program(List<Function> functions) {
    public String toString() {
      return String.join("", functions.stream().map(Function::toString).toList());
    }
  }

  public Crossing() {
    offer(IrAdapter.builder(Tree.class).immutable().build())
        .source("sum", (file, text) -> read(text))
        .passes(Pass.of("simplify", Crossing::simplify))
        .lowering(Lowering.between("lower", Crossing::lower), Program.class);
    offer(IrAdapter.builder(Program.class).extension("stack").parser(Crossing::parse).build())
        .nesting("function", Function.class, inner -> ForEach.of("function", Program::functions, Function::name, inner))
        .lowering(Lowering.between("depth", Crossing::depth), Number.class);
    offer(IrAdapter.builder(Function.class).copier(f -> new Function(f.name, new ArrayList<>(f.code))).build())
        .passes(Pass.of("fold", Crossing::fold));
  }

  static Tree read(String text) {
    return Arrays.stream(text.replaceAll(";.*", "").split("\\+"))
        .<Tree>map(word -> new Number(Integer.parseInt(word.strip())))
        .reduce(Sum::new)
        .orElseThrow();
  }

  static Tree simplify(Tree tree) {
    if (tree instanceof Sum sum) {
      return sum.right.equals(new Number(0)) ? simplify(sum.left) : new Sum(simplify(sum.left), sum.right);
    }
    return tree;
  }

  static Program lower(Tree tree) {
    return new Program(List.of(new Function("main", emit(tree, new ArrayList<>()))));
  }

  static List<String> emit(Tree tree, List<String> code) {
    if (tree instanceof Sum sum) {
      emit(sum.right, emit(sum.left, code)).add("add");
    } else {
      code.add("push " + ((Number) tree).value);
    }
    return code;
  }

  static Program parse(String text, String origin) {
    List<String> lines = text.lines().map(String::strip).toList();
    String name = lines.get(0).replace(":", "");
    return new Program(List.of(new Function(name, new ArrayList<>(lines.subList(1, lines.size())))));
  }

  /** Folds the first sum. */
  static Function fold(Function function) {
    List<String> first = function.code.subList(0, 3);
    int sum = Integer.parseInt(first.get(0).substring(5)) + Integer.parseInt(first.get(1).substring(5));
    first.clear();
    function.code.add(0, "push " + sum);
    return function;
  }

  static Number depth(Program program) {
    if (System.getenv("BROKEN") != null) {
      throw new IllegalStateException("too deep");
    }
    return new Number(program.functions.get(0).code.size());
  }
}

package dev.flipbook.passes;

import dev.flipbook.ir.Body;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Scope;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Applies the identities of {@link Algebra}, and straightens control flow: a small {@code if}
 * becomes a {@code select}, a block that nothing leaves early dissolves, and a value that is the
 * same on every path no longer goes through results and parameters.
 *
 * <pre>
 * %a: int = add %x, 1
 * %b: int = add %a, 2      =>      %b: int = add %x, 3
 * </pre>
 */
final class Simplify extends FunctionPass {
  static final Pass<Func> PASS =
      of(
          PassInfo.of("simplify")
              .withOptLevel(1)
              .withDescription(
                  "Applies algebraic identities, and straightens branches and blocks."),
          Simplify::new);

  private static final Set<Op> CHEAP =
      EnumSet.of(
          Op.ADD, Op.SUB, Op.NEG, Op.AND, Op.OR, Op.XOR, Op.NOT, Op.SHL, Op.SHR, Op.USHR, Op.EQ,
          Op.NE, Op.LT, Op.LE, Op.GT, Op.GE, Op.SELECT);

  private final Flow flow = flow();
  private final Map<Value, Definition> definitions = new HashMap<>(flow.capacity());
  private final Algebra algebra = new Algebra(this::definition);

  /** The breaks to each label, as they are after rewriting. */
  private final Map<String, List<Exit>> breaks = new HashMap<>();

  /** The position tells whether a value comes from before a block or from inside it. */
  private record Definition(int position, Stmt.@Nullable Let let) {}

  private Simplify(Func function, Scope scope) {
    super(function, scope);
  }

  private Stmt.@Nullable Let definition(Value value) {
    Definition definition = definitions.get(value);
    return definition == null ? null : definition.let;
  }

  private void define(List<Var> variables) {
    variables.forEach(
        variable -> definitions.put(variable, new Definition(definitions.size(), null)));
  }

  @Override
  protected void visit(Stmt statement) {
    if (statement instanceof Stmt.Let let) {
      compute(let);
    } else if (statement instanceof Stmt.If branch) {
      branch(branch);
    } else if (statement instanceof Stmt.Block block) {
      block(block);
    } else if (statement instanceof Stmt.Loop loop) {
      loop(loop);
    } else {
      keep(statement);
    }
  }

  @Override
  protected Exit visit(Exit exit) {
    if (exit instanceof Exit.Break jump) {
      breaks.computeIfAbsent(jump.label(), unused -> new ArrayList<>()).add(jump);
    }
    return exit;
  }

  private void keep(Stmt statement) {
    emit(statement);
    define(statement.results());
  }

  private void compute(Stmt.Let let) {
    Algebra.Simpler simpler = algebra.simplify(let);
    if (simpler == null || !shouldRewrite("identity", let, "identities")) {
      emit(let);
      definitions.put(let.result(), new Definition(definitions.size(), let));
      return;
    }
    if (simpler instanceof Algebra.Computed computed) {
      compute(new Stmt.Let(let.result(), computed.op(), computed.operands()));
    } else {
      replace(let.result(), ((Algebra.Existing) simpler).value());
    }
  }

  private void branch(Stmt.If original) {
    Stmt.If branch = withoutNegation(original);
    if (!(branch.then().exit() instanceof Exit.Yield)
        && !branch.otherwise().isEmpty()
        && shouldRewrite("drop-else", branch, "branches straightened")) {
      // What follows a branch that leaves needs no "else".
      emit(new Stmt.If(List.of(), branch.condition(), rewrite(branch.then()), Body.EMPTY));
      spliceBranch(branch.otherwise(), branch.results());
      return;
    }
    Stmt.If rewritten = (Stmt.If) descend(branch);
    Body then = rewritten.then();
    Body otherwise = rewritten.otherwise();
    if (!(then.exit() instanceof Exit.Yield && otherwise.exit() instanceof Exit.Yield)) {
      keep(rewritten);
    } else if (isCheaperAsSelect(rewritten)
        && shouldRewrite("if-to-select", rewritten, "branches made selects")) {
      then.statements().forEach(this::emit);
      otherwise.statements().forEach(this::emit);
      for (int i = 0; i < rewritten.results().size(); i++) {
        compute(
            new Stmt.Let(
                rewritten.results().get(i),
                Op.SELECT,
                rewritten.condition(),
                then.exit().values().get(i),
                otherwise.exit().values().get(i)));
      }
    } else {
      keep(rewritten);
      forward(rewritten.results(), List.of(then.exit(), otherwise.exit()), definitions.size());
    }
  }

  private Stmt.If withoutNegation(Stmt.If branch) {
    Stmt.Let test = definition(branch.condition());
    boolean bothGoOn =
        branch.then().exit() instanceof Exit.Yield
            && branch.otherwise().exit() instanceof Exit.Yield;
    if (test == null
        || test.op() != Op.NOT
        || !bothGoOn
        || branch.otherwise().isEmpty()
        || !shouldRewrite("swap-branches", branch, "branches straightened")) {
      return branch;
    }
    return new Stmt.If(branch.results(), test.operands().get(0), branch.otherwise(), branch.then());
  }

  /** An {@code if} costs a branch and a jump, and then runs only one side. */
  private static boolean isCheaperAsSelect(Stmt.If branch) {
    int cost = branch.then().statements().size() + branch.otherwise().statements().size();
    for (int i = 0; i < branch.results().size(); i++) {
      cost +=
          branch.then().exit().values().get(i).equals(branch.otherwise().exit().values().get(i))
              ? 0
              : 1;
    }
    return cost <= 2
        && branch.bodies().stream()
            .flatMap(body -> body.statements().stream())
            .allMatch(statement -> statement instanceof Stmt.Let let && CHEAP.contains(let.op()));
  }

  private void block(Stmt.Block block) {
    boolean endsItself = leaves(block.body(), block.label());
    if (flow.region(block.label()).breaks.size() == (endsItself ? 1 : 0)
        && shouldRewrite("dissolve-block", block, "blocks dissolved")) {
      Exit exit = splice(block.body());
      if (exit instanceof Exit.Break jump && jump.label().equals(block.label())) {
        replaceAll(block.results(), exit.values());
      } else {
        end(exit);
      }
      return;
    }
    int start = definitions.size();
    Stmt.Block rewritten = (Stmt.Block) descend(block);
    if (!splitIntoBranches(rewritten)) {
      keep(rewritten);
    }
    finish(block, block.label(), start);
  }

  /** Turns a block with one early way out into an {@code if} and its {@code else}. */
  private boolean splitIntoBranches(Stmt.Block block) {
    List<Stmt> statements = block.body().statements();
    if (breaks.getOrDefault(block.label(), List.of()).size() != 2
        || !leaves(block.body(), block.label())) {
      return false;
    }
    for (int i = 0; i < statements.size(); i++) {
      if (statements.get(i) instanceof Stmt.If early
          && leaves(early.then(), block.label())
          && early.otherwise().isEmpty()
          && shouldRewrite("block-to-if", block, "blocks dissolved")) {
        statements.subList(0, i).forEach(this::emit);
        keep(
            new Stmt.If(
                block.results(),
                early.condition(),
                new Body(early.then().statements(), new Exit.Yield(early.then().exit().values())),
                new Body(
                    statements.subList(i + 1, statements.size()),
                    new Exit.Yield(block.body().exit().values()))));
        return true;
      }
    }
    return false;
  }

  private static boolean leaves(Body body, String label) {
    return body.exit() instanceof Exit.Break jump && jump.label().equals(label);
  }

  private void loop(Stmt.Loop loop) {
    List<Exit> continues = flow.region(loop.label()).continues;
    if (continues.isEmpty() && shouldRewrite("loop-to-block", loop, "loops that never repeat")) {
      replaceAll(loop.parameters(), loop.operands());
      block(new Stmt.Block(loop.results(), loop.label(), loop.body()));
      return;
    }
    int start = definitions.size();
    define(loop.parameters());
    for (int i = 0; i < loop.parameters().size(); i++) {
      Var parameter = loop.parameters().get(i);
      boolean fixed = true;
      for (Exit jump : continues) {
        Value next = resolve(jump.values().get(i));
        fixed &= next.equals(parameter) || next.equals(loop.operands().get(i));
      }
      if (fixed) {
        forward("forward", parameter, loop.operands().get(i), "values forwarded");
      }
    }
    keep(descend(loop));
    finish(loop, loop.label(), start);
  }

  private void finish(Stmt statement, String label, int start) {
    List<Exit> exits = breaks.get(label);
    if (exits != null) {
      forward(statement.results(), exits, start);
    } else if (!uses().isFollowed(label) || shouldRewrite("drop-unreachable", statement)) {
      end(new Exit.Unreachable());
    }
  }

  /** Replaces each result for which all exits give one value, defined before {@code start}. */
  private void forward(List<Var> results, List<Exit> exits, int start) {
    for (int i = 0; i < results.size(); i++) {
      Value value = exits.get(0).values().get(i);
      Definition definition = definitions.get(value);
      boolean same = definition == null || definition.position < start;
      for (Exit exit : exits) {
        same &= exit.values().get(i).equals(value);
      }
      if (same) {
        forward("forward", results.get(i), value, "values forwarded");
      }
    }
  }
}

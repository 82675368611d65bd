package dev.flipbook.frontend;

import static java.util.Objects.requireNonNull;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SimpleName;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithBody;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.BreakStmt;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.LabeledStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.YieldStmt;
import dev.flipbook.ir.Body;
import dev.flipbook.ir.Exit;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Var;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compiles a method's statements. */
final class Statements {
  private final Expressions expressions;
  private final Builder builder;
  private final Map<String, String> attributes = new HashMap<>();
  private final Deque<Target> targets = new ArrayDeque<>();

  Statements(Expressions expressions) {
    this.expressions = expressions;
    this.builder = expressions.builder;
  }

  static Func compile(Program program, JavaMethod method) {
    MethodDeclaration source = method.source();
    if (!Modifier.isStatic(method.modifiers())) {
      throw new Unsupported(source.getName(), "it is not static");
    }
    BlockStmt body =
        source.getBody().orElseThrow(() -> new Unsupported(source.getName(), "it has no body"));
    List<Type> results =
        source.getType().isVoidType() ? List.of() : List.of(Types.of(source.getType()));
    Builder builder = new Builder(false);
    List<Builder.Local> parameters = new ArrayList<>();
    for (Parameter parameter : source.getParameters()) {
      Type type = Types.of(Types.spell(parameter), parameter);
      parameters.add(builder.declare(parameter.getNameAsString(), type, null, parameter));
    }
    List<Var> values = builder.redefine(parameters);
    Statements statements =
        new Expressions(program, method.sourceClass(), method, builder).statements;
    statements.statement(body);
    statements.attributes.putAll(Attributes.of(method, program.fields));
    if (builder.isReachable()) {
      if (!results.isEmpty()) {
        throw new Unsupported(source.getName(), "it might end without returning a value");
      }
      builder.end(new Exit.Return(List.of()));
    }
    Body built = builder.path().body();
    return new Func(method.functionName(), values, results, statements.attributes, built)
        .withBody(built, builder.locations(SourceFile.originOf(source)));
  }

  /** Files a declaration's annotations under the names that its variables have in the IR. */
  private void annotate(VariableDeclarationExpr declaration) {
    if (declaration.getAnnotations().isEmpty()) {
      return;
    }
    for (VariableDeclarator variable : declaration.getVariables()) {
      Builder.Local local = requireNonNull(builder.local(variable.getNameAsString()));
      String name =
          local.type().isArray() && builder.get(local) instanceof Var array
              ? array.name()
              : local.name();
      attributes.putAll(Attributes.of(declaration, "." + name, expressions));
    }
  }

  /** Compiles statements in the current scope, as far as control reaches. */
  void sequence(List<Statement> statements) {
    for (Statement statement : statements) {
      if (builder.isReachable()) {
        Node outer = builder.compile(statement);
        statement(statement, List.of());
        builder.compile(outer);
      }
    }
  }

  /** Compiles a statement in a scope of its own. */
  void statement(Statement statement) {
    int scope = builder.openScope();
    sequence(statement instanceof BlockStmt block ? block.getStatements() : List.of(statement));
    builder.closeScope(scope);
  }

  private void statement(Statement statement, List<String> labels) {
    if (statement instanceof LabeledStmt labelled) {
      List<String> all = new ArrayList<>(labels);
      all.add(labelled.getLabel().asString());
      statement(labelled.getStatement(), all);
    } else if (statement instanceof NodeWithBody<?>) {
      new Loops(expressions, labels).compile(statement);
    } else if (statement instanceof SwitchStmt choice) {
      new Switches(expressions).statement(choice, labels);
    } else if (!labels.isEmpty()) {
      block(
          target(Target.Kind.LABELLED, labels, "", statement),
          List.of(),
          statement,
          () -> statement(statement));
    } else if (statement instanceof ExpressionStmt expression) {
      expressions.discard(expression.getExpression());
      expression.getExpression().ifVariableDeclarationExpr(this::annotate);
    } else if (statement instanceof BlockStmt) {
      statement(statement);
    } else if (statement instanceof IfStmt branch) {
      builder.branch(
          expressions.condition(branch.getCondition()).value(),
          builder.nested(branch, () -> statement(branch.getThenStmt())),
          builder.nested(branch, () -> branch.getElseStmt().ifPresent(this::statement)),
          List.of());
    } else if (!statement.isEmptyStmt()) {
      jump(statement);
    }
  }

  private void jump(Statement statement) {
    if (statement instanceof ReturnStmt exit && expressions.method != null) {
      List<Type> results = requireNonNull(expressions.method.results());
      if (exit.getExpression().isEmpty() != results.isEmpty()) {
        throw new Unsupported(exit, Unsupported.quote(exit) + " does not fit the method's result");
      }
      builder.end(
          new Exit.Return(
              exit.getExpression().stream()
                  .map(value -> expressions.value(value, results.get(0), "").value())
                  .toList()));
    } else if (statement instanceof BreakStmt exit) {
      find(exit, exit.getLabel(), Target.Kind.LOOP, Target.Kind.SWITCH).leave(builder, List.of());
    } else if (statement instanceof ContinueStmt exit) {
      Target loop = find(exit, exit.getLabel(), Target.Kind.LOOP);
      if (loop.kind != Target.Kind.LOOP) {
        throw new Unsupported(exit, Unsupported.quote(exit) + " does not name a loop");
      }
      loop.compileContinue();
    } else if (statement instanceof YieldStmt exit) {
      Target choice = find(exit, Optional.empty(), Target.Kind.SWITCH_EXPRESSION);
      choice.leave(builder, choice.compileYield(exit.getExpression()));
    } else if (statement instanceof ThrowStmt exit
        && Syntax.unwrap(exit.getExpression()) instanceof ObjectCreationExpr exception
        && exception.getAnonymousClassBody().isEmpty()
        && exception.getScope().isEmpty()) {
      exception.getArguments().forEach(this::message);
      builder.end(new Exit.Trap(exception.getType().getNameAsString()));
    } else {
      throw Unsupported.construct(statement);
    }
  }

  /** A trap carries no message, but working one out may trap or store first. */
  private void message(Expression outer) {
    Expression part = Syntax.unwrap(outer);
    if (part instanceof BinaryExpr sum && sum.getOperator() == BinaryExpr.Operator.PLUS) {
      message(sum.getLeft());
      message(sum.getRight());
    } else if (!part.isLiteralExpr() && expressions.value(part, "").type().isArray()) {
      throw new Unsupported(part, "it hands an array to an exception");
    }
  }

  private Target find(Statement jump, Optional<SimpleName> label, Target.Kind... kinds) {
    for (Target target : targets) {
      if (label.isPresent()
          ? target.sourceLabels.contains(label.get().asString())
          : List.of(kinds).contains(target.kind)) {
        return target;
      }
    }
    throw new Unsupported(jump, Unsupported.quote(jump) + " has nowhere to go");
  }

  /** Makes a target whose results are the variables in scope that the code assigns. */
  Target target(Target.Kind kind, List<String> labels, String keyword, Node code) {
    return new Target(
        kind,
        labels,
        builder.label(labels.isEmpty() ? keyword : labels.get(0)),
        builder.assignedIn(List.of(code)));
  }

  /** Builds the body of a target. */
  Builder.Path inside(Target target, Node at, Runnable code) {
    targets.push(target);
    Builder.Path body = builder.nested(at, code);
    targets.pop();
    return body;
  }

  /**
   * Compiles code as a block, or in line if nothing jumps out of it.
   *
   * @param first the results that come before the variables
   */
  void block(Target target, List<Var> first, Node at, Runnable code) {
    Builder.Path body = inside(target, at, code);
    if (!target.reached && first.isEmpty()) {
      builder.absorb(body);
      return;
    }
    if (body.exit == null) {
      builder.on(body, () -> target.leave(builder, List.of()));
    }
    List<Var> results = new ArrayList<>(first);
    results.addAll(builder.redefine(target.results));
    builder.emit(new Stmt.Block(results, target.label, body.body()));
  }
}

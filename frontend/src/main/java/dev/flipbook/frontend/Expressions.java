package dev.flipbook.frontend;

import static java.util.Objects.requireNonNull;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import dev.flipbook.ir.Const;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compiles expressions. A hint is the name for the value, or empty if the source gives it none. */
final class Expressions {
  final Program program;
  final SourceClass owner;
  final Builder builder;
  final Operators operators;

  /** The method that is being compiled, or null for an initializer or an annotation. */
  final @Nullable JavaMethod method;

  final Statements statements;
  private final Members members;

  /** A variable or an array's element. */
  private record Place(Type type, String hint, Supplier<Operand> read, Consumer<Value> write) {}

  Expressions(Program program, SourceClass owner, @Nullable JavaMethod method, Builder builder) {
    this.program = program;
    this.owner = owner;
    this.method = method;
    this.builder = builder;
    this.operators = new Operators(builder);
    this.statements = new Statements(this);
    this.members = new Members(this);
  }

  /** Evaluates an expression for its effects. */
  void discard(Expression expression) {
    if (expression instanceof MethodCallExpr call) {
      members.call(call, "");
    } else if (expression instanceof VariableDeclarationExpr declaration) {
      declaration.getVariables().forEach(variable -> declare(variable, declaration.isFinal()));
    } else {
      value(expression, "");
    }
  }

  private void declare(VariableDeclarator variable, boolean isFinal) {
    String name = variable.getNameAsString();
    Expression initializer = variable.getInitializer().orElse(null);
    if (initializer != null && Types.isInferred(variable)) {
      Operand value = value(initializer, name);
      builder.set(
          builder.declare(name, value.type(), constant(value, isFinal), variable), value.value());
      return;
    }
    // A variable is in scope in its own initializer, which may assign it.
    Type type = Types.of(variable.getType());
    int scope = builder.openScope();
    builder.declare(name, type, null, variable);
    if (initializer != null) {
      Operand value = value(initializer, type, name);
      builder.closeScope(scope);
      builder.set(builder.declare(name, type, constant(value, isFinal), variable), value.value());
    }
  }

  private static @Nullable Const constant(Operand value, boolean isFinal) {
    return isFinal && value.constant() ? (Const) value.value() : null;
  }

  /** Evaluates an expression that is assigned to this type. */
  Operand value(Expression expression, Type type, String hint) {
    Expression inner = Syntax.unwrap(expression);
    if (inner instanceof ArrayInitializerExpr elements) {
      return array(elements, type, hint);
    } else if (inner instanceof SwitchExpr choice) {
      return new Switches(this).expression(choice, type, hint);
    }
    return operators.convert(value(inner, hint), type, hint, inner);
  }

  Operand value(Expression expression, String hint) {
    Node around = builder.compile(expression);
    Operand value = evaluate(expression, hint);
    builder.compile(around);
    return value;
  }

  private Operand evaluate(Expression outer, String hint) {
    Expression expression = Syntax.unwrap(outer);
    if (expression instanceof NameExpr name) {
      Builder.Local local = builder.local(name.getNameAsString());
      return local == null ? members.field(name) : read(local, name);
    } else if (expression instanceof LiteralExpr literal) {
      return new Operand(Syntax.literal(literal), true);
    } else if (expression instanceof BinaryExpr binary) {
      return binary(binary, hint);
    } else if (expression instanceof UnaryExpr unary) {
      return Syntax.isStep(unary)
          ? step(unary)
          : operators.unary(unary, value(unary.getExpression(), ""), hint);
    } else if (expression instanceof AssignExpr assignment) {
      return assign(assignment);
    } else if (expression instanceof CastExpr cast) {
      return operators.cast(value(cast.getExpression(), ""), Types.of(cast.getType()), hint, cast);
    } else if (expression instanceof ConditionalExpr choice) {
      return choose(
          choice,
          condition(choice.getCondition()),
          () -> value(choice.getThenExpr(), ""),
          () -> value(choice.getElseExpr(), ""),
          hint.isEmpty() ? "choice" : hint);
    } else if (expression instanceof ArrayAccessExpr access) {
      return element(access, hint).read.get();
    } else if (expression instanceof FieldAccessExpr access) {
      return members.field(access, hint);
    } else if (expression instanceof MethodCallExpr call) {
      return Operand.of(
          members
              .call(call, hint)
              .orElseThrow(() -> new Unsupported(call, Unsupported.quote(call) + " has no value")));
    } else if (expression instanceof ArrayCreationExpr creation) {
      return create(creation, hint);
    } else if (expression instanceof SwitchExpr choice) {
      Switches switches = new Switches(this);
      return switches.expression(choice, switches.typeOf(choice), hint);
    }
    throw Unsupported.construct(expression);
  }

  Operand condition(Expression expression) {
    return value(expression, Type.BOOLEAN, "");
  }

  /** Evaluates the opposite of a condition, as the opposite comparison where there is one. */
  Operand negation(Expression expression, String hint) {
    if (Syntax.unwrap(expression) instanceof BinaryExpr binary && !isNullTest(binary)) {
      Op op = Operators.of(binary.getOperator());
      Op opposite = op.opposite().orElse(null);
      if (opposite != null) {
        Operand left = value(binary.getLeft(), "");
        Operand right = value(binary.getRight(), "");
        // A NaN is neither less nor greater nor equal.
        return left.type().isFloating() || right.type().isFloating()
            ? not(operators.binary(op, left, right, "", binary), hint, binary)
            : operators.binary(opposite, left, right, hint, binary);
      }
    }
    return not(condition(expression), hint, expression);
  }

  private Operand not(Operand condition, String hint, Node at) {
    return condition.constant()
        ? operators.binary(Op.XOR, condition, new Operand(Const.TRUE, true), hint, at)
        : Operand.of(builder.let(hint, Op.NOT, Type.BOOLEAN, condition.value()));
  }

  /** Evaluates an expression that must be an array. */
  Value array(Expression expression) {
    Value array = value(expression, "").value();
    if (!array.type().isArray()) {
      throw new Unsupported(expression, "expected an array, found " + array.type());
    }
    return array;
  }

  private Operand read(Builder.Local local, Node at) {
    if (local.constant() != null) {
      return new Operand(local.constant(), true);
    }
    Value value = builder.get(local);
    if (value == null) {
      throw new Unsupported(at, local.name() + " is read before it is assigned");
    }
    return Operand.of(value);
  }

  private Operand binary(BinaryExpr binary, String hint) {
    Op op = Operators.of(binary.getOperator());
    if (binary.getOperator() == BinaryExpr.Operator.AND
        || binary.getOperator() == BinaryExpr.Operator.OR) {
      Supplier<Operand> right = () -> condition(binary.getRight());
      Supplier<Operand> decided = () -> new Operand(Const.of(op == Op.OR), true);
      return choose(
          binary,
          condition(binary.getLeft()),
          op == Op.AND ? right : decided,
          op == Op.AND ? decided : right,
          hint.isEmpty() ? op.toString() : hint);
    } else if (isNullTest(binary)) {
      array(binary.getLeft().isNullLiteralExpr() ? binary.getRight() : binary.getLeft());
      return Operand.of(Const.of(op == Op.NE));
    }
    return operators.binary(
        op, value(binary.getLeft(), ""), value(binary.getRight(), ""), hint, binary);
  }

  private static boolean isNullTest(BinaryExpr binary) {
    Op op = Operators.of(binary.getOperator());
    return (op == Op.EQ || op == Op.NE)
        && (binary.getLeft().isNullLiteralExpr() || binary.getRight().isNullLiteralExpr());
  }

  private Operand choose(
      Node at,
      Operand condition,
      Supplier<Operand> ifTrue,
      Supplier<Operand> ifFalse,
      String hint) {
    Builder.Path then = builder.nested(at, () -> builder.path().give(ifTrue.get()));
    Builder.Path otherwise = builder.nested(at, () -> builder.path().give(ifFalse.get()));
    Operand first = then.result();
    Operand second = otherwise.result();
    Type type = Types.conditional(first, second);
    builder.on(then, () -> then.give(operators.cast(first, type, "", at)));
    builder.on(otherwise, () -> otherwise.give(operators.cast(second, type, "", at)));
    if (condition.constant() && first.constant() && second.constant()) {
      return requireNonNull(
          condition.value().equals(Const.TRUE) ? then.result() : otherwise.result());
    }
    Var result = builder.variable(hint, type);
    builder.branch(condition.value(), then, otherwise, List.of(result));
    return Operand.of(result);
  }

  private Operand assign(AssignExpr assignment) {
    Place place = place(assignment.getTarget());
    BinaryExpr.Operator operator = assignment.getOperator().toBinaryOperator().orElse(null);
    if (operator != null) {
      return update(
          place,
          Operators.of(operator),
          place.read.get(),
          value(assignment.getValue(), ""),
          assignment);
    }
    Value value = value(assignment.getValue(), place.type, place.hint).value();
    place.write.accept(value);
    return Operand.of(value);
  }

  private Operand step(UnaryExpr unary) {
    Place place = place(unary.getExpression());
    Operand before = place.read.get();
    Op op = unary.getOperator().asString().equals("++") ? Op.ADD : Op.SUB;
    Operand after = update(place, op, before, Operand.of(Const.of(1)), unary);
    return unary.isPostfix() ? before : after;
  }

  private Operand update(Place place, Op op, Operand before, Operand operand, Node at) {
    Operand result = operators.binary(op, before, operand, place.hint, at);
    Value after = operators.cast(result, place.type, place.hint, at).value();
    place.write.accept(after);
    return Operand.of(after);
  }

  private Place place(Expression outer) {
    Expression target = Syntax.unwrap(outer);
    if (target instanceof ArrayAccessExpr access) {
      return element(access, "");
    }
    Builder.Local local =
        target instanceof NameExpr name ? builder.local(name.getNameAsString()) : null;
    if (local == null || local.constant() != null) {
      throw new Unsupported(
          target, "it assigns " + Unsupported.quote(target) + ", which is not a local variable");
    }
    return new Place(
        local.type(), local.name(), () -> read(local, target), value -> builder.set(local, value));
  }

  private Place element(ArrayAccessExpr access, String hint) {
    Value array = array(access.getName());
    Value index = index(access.getIndex());
    Type type = array.type().element();
    return new Place(
        type,
        "",
        () -> Operand.of(builder.let(hint, Op.LOAD, type, array, index)),
        value -> builder.emit(new Stmt.Store(array, index, value)));
  }

  private Value index(Expression index) {
    return operators.convert(value(index, ""), Type.INT, "", index).value();
  }

  private Operand create(ArrayCreationExpr creation, String hint) {
    Type type =
        Types.of(
            Types.spell(creation.getElementType()) + "[]".repeat(creation.getLevels().size()),
            creation);
    if (creation.getInitializer().isPresent()) {
      return array(creation.getInitializer().get(), type, hint);
    }
    Expression length =
        creation
            .getLevels()
            .get(0)
            .getDimension()
            .orElseThrow(() -> Unsupported.construct(creation));
    return Operand.of(builder.let(hint, Op.NEW, type, index(length)));
  }

  private Operand array(ArrayInitializerExpr elements, Type type, String hint) {
    if (!type.isArray()) {
      throw new Unsupported(elements, "expected " + type + ", found an array");
    }
    Value array = builder.let(hint, Op.NEW, type, Const.of(elements.getValues().size()));
    int index = 0;
    for (Expression element : elements.getValues()) {
      builder.emit(
          new Stmt.Store(array, Const.of(index++), value(element, type.element(), "").value()));
    }
    return Operand.of(array);
  }
}

package dev.flipbook.frontend;

import static java.util.Objects.requireNonNull;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Value;
import dev.flipbook.ir.Var;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compiles the uses of fields and methods. */
final class Members {
  private final Expressions expressions;
  private final Resolver resolver;
  private final Builder builder;

  Members(Expressions expressions) {
    this.expressions = expressions;
    this.resolver = expressions.program.resolver;
    this.builder = expressions.builder;
  }

  Operand field(NameExpr name) {
    List<String> unknown = new ArrayList<>();
    return read(
        resolver.visibleField(name.getNameAsString(), expressions.owner, unknown), unknown, name);
  }

  Operand field(FieldAccessExpr access, String hint) {
    JavaClass type = qualifier(access.getScope());
    if (type != null) {
      List<String> unknown = new ArrayList<>();
      return read(resolver.field(type, access.getNameAsString(), unknown), unknown, access);
    } else if (access.getNameAsString().equals("length")) {
      return Operand.of(
          builder.let(hint, Op.LENGTH, Type.INT, expressions.array(access.getScope())));
    }
    throw new Unsupported(
        access, Unsupported.quote(access) + " is not a constant of a class that is given");
  }

  private Operand read(@Nullable JavaField field, List<String> unknown, Node at) {
    if (!unknown.isEmpty()) {
      throw mightBelongTo(unknown, Unsupported.quote(at), at);
    } else if (field == null) {
      throw new Unsupported(at, Unsupported.quote(at) + " is not defined");
    }
    return expressions.program.fields.read(
        field, at, expressions.method == null ? expressions.owner : null);
  }

  /** Returns the class that stands before a dot, or null if it is a value or is not known. */
  private @Nullable JavaClass qualifier(Expression scope) {
    String name = Syntax.dottedName(scope);
    if (name == null) {
      return null;
    }
    // A variable hides a class or a package of the same name.
    if (scope instanceof FieldAccessExpr access) {
      JavaClass container = qualifier(access.getScope());
      if (container != null
          && resolver.field(container, access.getNameAsString(), new ArrayList<>()) != null) {
        return null;
      }
    }
    String first = name.substring(0, (name + ".").indexOf('.'));
    boolean variable =
        builder.local(first) != null
            || resolver.visibleField(first, expressions.owner, new ArrayList<>()) != null;
    return variable ? null : expressions.program.classes.type(name, expressions.owner);
  }

  /** Compiles a call, and returns its result if it has one. */
  Optional<Value> call(MethodCallExpr call, String hint) {
    Resolver.Overloads overloads = overloads(call);
    List<Operand> arguments = new ArrayList<>();
    call.getArguments().forEach(argument -> arguments.add(expressions.value(argument, "")));
    JavaMethod callee = choose(overloads, arguments.stream().map(Operand::type).toList(), call);
    List<Type> results = callee.results();
    if (results == null || !Modifier.isStatic(callee.modifiers())) {
      throw new Unsupported(
          call,
          "it calls "
              + callee
              + (results == null ? ", which returns an object" : ", which is not static"));
    }
    List<Value> operands = new ArrayList<>();
    for (Type type : requireNonNull(callee.parameters())) {
      operands.add(
          expressions.operators.cast(arguments.get(operands.size()), type, "", call).value());
    }
    Op op = Library.operation(callee);
    if (op != null) {
      return Optional.of(builder.let(hint, op, results.get(0), operands.toArray(new Value[0])));
    } else if (expressions.method == null) {
      throw Unsupported.construct(call);
    }
    List<Var> values =
        results.stream()
            .map(type -> builder.variable(hint.isEmpty() ? callee.name() : hint, type))
            .toList();
    builder.emit(
        new Stmt.Call(
            values, expressions.program.require(callee, expressions.method, call), operands));
    return values.isEmpty() ? Optional.empty() : Optional.of(values.get(0));
  }

  private Resolver.Overloads overloads(MethodCallExpr call) {
    if (call.getScope().isEmpty()) {
      return resolver.visibleMethods(call.getNameAsString(), expressions.owner);
    }
    JavaClass type = qualifier(call.getScope().get());
    if (type == null) {
      throw new Unsupported(
          call, Unsupported.quote(call) + " calls an object, or a class that is not given");
    }
    return resolver.methods(type, call.getNameAsString());
  }

  /**
   * Chooses the most specific overload that needs no boxing. One with a parameter of a reference
   * type is never more specific than that, so those don't matter.
   */
  private JavaMethod choose(
      Resolver.Overloads overloads, List<Type> arguments, MethodCallExpr call) {
    List<JavaMethod> applicable =
        overloads.methods().stream()
            .filter(
                method -> accepts(method, arguments) && resolver.mayCall(expressions.owner, method))
            .toList();
    JavaMethod best =
        applicable.stream()
            .filter(
                method ->
                    applicable.stream()
                        .allMatch(other -> accepts(other, requireNonNull(method.parameters()))))
            .findFirst()
            .orElse(null);
    if (!overloads.unknown().isEmpty() && (best == null || !arguments.equals(best.parameters()))) {
      throw mightBelongTo(overloads.unknown(), call.getNameAsString(), call);
    } else if (best == null) {
      String types =
          arguments.stream().map(Type::toString).collect(Collectors.joining(", ", "(", ")"));
      throw new Unsupported(
          call,
          "no one method "
              + call.getNameAsString()
              + " takes "
              + types
              + " without boxing or variable arguments");
    }
    return best;
  }

  private static boolean accepts(JavaMethod method, List<Type> arguments) {
    List<Type> parameters = method.parameters();
    return parameters != null
        && parameters.size() == arguments.size()
        && IntStream.range(0, arguments.size())
            .allMatch(i -> Types.widens(arguments.get(i), parameters.get(i)));
  }

  private static Unsupported mightBelongTo(List<String> unknown, String name, Node at) {
    return new Unsupported(
        at, name + " might belong to " + unknown.get(0) + ", whose source is not given");
  }
}

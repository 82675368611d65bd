package dev.flipbook.frontend;

import static java.util.Objects.requireNonNull;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.Expression;
import dev.flipbook.ir.Const;
import dev.flipbook.ir.ConstTable;
import dev.flipbook.ir.Type;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values of {@code static final} fields: constants, and tables that nothing stores into. */
final class Fields {
  private static final Set<Class<?>> WITH_CONSTANTS =
      Set.of(
          Math.class,
          StrictMath.class,
          Byte.class,
          Short.class,
          Character.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class);

  private final Program program;
  private final TableUses uses;
  private final IdentityHashMap<Node, Operand> values = new IdentityHashMap<>();
  private final IdentityHashMap<Node, String> refusals = new IdentityHashMap<>();
  private final List<ConstTable> tables = new ArrayList<>();

  Fields(Program program, TableUses uses) {
    this.program = program;
    this.uses = uses;
  }

  List<ConstTable> tables() {
    return tables;
  }

  /**
   * Returns a field's value.
   *
   * @param initializing the class whose initializer reads the field, or null if a method does
   */
  Operand read(JavaField field, Node at, @Nullable SourceClass initializing) {
    if (!Modifier.isStatic(field.modifiers()) || !Modifier.isFinal(field.modifiers())) {
      throw refuse(field, at, "is not a static final number or table");
    }
    VariableDeclarator declaration = field.declaration();
    if (declaration == null) {
      return reflect(field, at);
    }
    if (!values.containsKey(declaration) && !refusals.containsKey(declaration)) {
      refusals.put(declaration, "depends on itself");
      evaluate(field, declaration);
    }
    Operand value = values.get(declaration);
    if (value == null) {
      throw refuse(field, at, requireNonNull(refusals.get(declaration)));
    }
    // Only a true constant is sure to have its value before its own initializer has run.
    if (initializing != null
        && !value.constant()
        && !(initializing.equals(field.owner())
            && declaration.getEnd().orElseThrow().isBefore(at.getBegin().orElseThrow()))) {
      throw refuse(field, at, "might not be initialized yet");
    }
    return value;
  }

  /** Evaluates an expression that stands outside any method, or returns null if it needs code. */
  @Nullable Operand evaluate(Expression expression, SourceClass owner, @Nullable Type type) {
    Builder builder = new Builder(true);
    Expressions expressions = new Expressions(program, owner, null, builder);
    try {
      Operand value =
          type == null
              ? expressions.value(expression, "")
              : expressions.value(expression, type, "");
      return builder.path().statements.isEmpty() && value.value() instanceof Const ? value : null;
    } catch (Unsupported e) {
      return null;
    }
  }

  private void evaluate(JavaField field, VariableDeclarator declaration) {
    SourceClass owner = (SourceClass) field.owner();
    String typeName = Types.spell(declaration.getType());
    Type type = Type.named(typeName).orElse(null);
    Expression initializer = declaration.getInitializer().orElse(null);
    if (type != null && type.isArray() && !uses.isOnlyRead(field.name())) {
      refusals.put(declaration, "might be stored into");
      return;
    }
    Operand value =
        type == null || initializer == null
            ? null
            : type.isArray() ? table(field, type, initializer) : evaluate(initializer, owner, type);
    if (value == null) {
      refusals.put(
          declaration,
          type == null ? "has the type " + typeName : "is not initialized with constants");
    } else {
      values.put(declaration, value);
    }
  }

  private @Nullable Operand table(JavaField field, Type type, Expression initializer) {
    SourceClass owner = (SourceClass) field.owner();
    Expression list =
        initializer instanceof ArrayCreationExpr creation
            ? creation.getInitializer().orElse(null)
            : initializer;
    if (!(list instanceof ArrayInitializerExpr elements)) {
      return null;
    }
    List<Const> constants = new ArrayList<>();
    for (Expression element : elements.getValues()) {
      Operand value = evaluate(element, owner, type.element());
      if (value == null) {
        return null;
      }
      constants.add((Const) value.value());
    }
    ConstTable table = new ConstTable(owner.prefix + "." + field.name(), type, constants);
    tables.add(table);
    return Operand.of(table.ref());
  }

  private static Operand reflect(JavaField field, Node at) {
    java.lang.reflect.Field reflected = requireNonNull(field.reflected());
    if (WITH_CONSTANTS.contains(reflected.getDeclaringClass())
        && reflected.getType().isPrimitive()
        && reflected.canAccess(null)) {
      try {
        return new Operand(Const.ofBoxed(reflected.get(null)), true);
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
    throw refuse(field, at, "is in a class whose source is not given");
  }

  private static Unsupported refuse(JavaField field, Node at, String reason) {
    return new Unsupported(at, "the field " + field.name() + " " + reason);
  }
}

package dev.flipbook.frontend;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.type.ArrayType;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.PrimitiveType;
import dev.flipbook.ir.Const;
import dev.flipbook.ir.Type;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Java's rules for the types that the IR has. */
final class Types {
  private static final List<Type> WIDENING =
      List.of(Type.BYTE, Type.SHORT, Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE);

  private Types() {}

  /** Returns a type as Java writes it, without annotations or type arguments. */
  static String spell(com.github.javaparser.ast.type.Type type) {
    if (type instanceof ArrayType array) {
      return spell(array.getComponentType()) + "[]";
    }
    if (type instanceof PrimitiveType primitive) {
      // The parser's own spelling follows the locale, and in Turkish has a dotless i.
      return primitive.getType().name().toLowerCase(Locale.ROOT);
    }
    return type instanceof ClassOrInterfaceType named ? named.getNameWithScope() : type.asString();
  }

  static String spell(Parameter parameter) {
    return spell(parameter.getType()) + (parameter.isVarArgs() ? "[]" : "");
  }

  /** Returns whether a variable is declared with {@code var}. */
  static boolean isInferred(VariableDeclarator variable) {
    return spell(variable.getType()).equals("var");
  }

  /** Returns these types, or null if the IR lacks one of them. */
  static @Nullable List<Type> named(List<String> names) {
    List<Type> types = names.stream().flatMap(name -> Type.named(name).stream()).toList();
    return types.size() == names.size() ? types : null;
  }

  static Type of(com.github.javaparser.ast.type.Type type) {
    return of(spell(type), type);
  }

  static Type of(String name, Node at) {
    return Type.named(name)
        .orElseThrow(() -> new Unsupported(at, "the type " + name + " is not supported"));
  }

  /** Returns whether a value converts without a cast. */
  static boolean widens(Type from, Type to) {
    if (from == to || !from.isNumeric() || !to.isNumeric()) {
      return from == to;
    }
    return WIDENING.indexOf(from == Type.CHAR ? Type.SHORT : from) < WIDENING.indexOf(to);
  }

  /** Returns the type in which Java computes on two numbers. */
  static Type promote(Type first, Type second) {
    int rank = Math.max(WIDENING.indexOf(first), WIDENING.indexOf(second));
    return WIDENING.get(Math.max(rank, WIDENING.indexOf(Type.INT)));
  }

  static boolean isNarrow(Type type) {
    return type == Type.BYTE || type == Type.SHORT || type == Type.CHAR;
  }

  /** Returns whether an operand is a constant that may be assigned to this narrow type. */
  static boolean fits(Operand operand, Type type) {
    return isNarrow(type)
        && operand.constant()
        && operand.value() instanceof Const value
        && widens(value.type(), Type.INT)
        && new Const(type, value.bits()).bits() == value.bits();
  }

  /** Returns the type of a conditional expression with these branches. */
  static Type conditional(Operand first, Operand second) {
    Type one = first.type();
    Type other = second.type();
    if (one == other
        || !one.isNumeric()
        || !other.isNumeric()
        || (other == Type.INT && fits(second, one))) {
      return one;
    } else if (one == Type.INT && fits(first, other)) {
      return other;
    }
    return widens(one, Type.SHORT) && widens(other, Type.SHORT) ? Type.SHORT : promote(one, other);
  }
}

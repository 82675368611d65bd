package dev.flipbook.frontend;

import static java.util.Objects.requireNonNull;

import com.github.javaparser.ast.body.MethodDeclaration;
import dev.flipbook.ir.Type;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method.
 *
 * @param modifiers as in {@link Modifier}, the implicit ones included
 * @param parameters null unless each is a type of the IR
 * @param results null unless the result is {@code void} or a type of the IR
 * @param declaration null for a method of the JDK
 */
record JavaMethod(
    JavaClass owner,
    String name,
    String functionName,
    int modifiers,
    @Nullable List<Type> parameters,
    @Nullable List<Type> results,
    @Nullable MethodDeclaration declaration) {

  MethodDeclaration source() {
    return requireNonNull(declaration);
  }

  SourceClass sourceClass() {
    return (SourceClass) owner;
  }

  @Override
  public String toString() {
    return owner.qualifiedName() + "." + name;
  }
}

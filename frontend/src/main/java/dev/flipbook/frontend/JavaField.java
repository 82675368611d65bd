package dev.flipbook.frontend;

import com.github.javaparser.ast.body.VariableDeclarator;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * A field.
 *
 * @param modifiers as in {@link Modifier}, the implicit ones included
 * @param declaration null for a field of the JDK, an enum's constant or a record's component
 * @param reflected only for a field of the JDK
 */
record JavaField(
    JavaClass owner,
    String name,
    int modifiers,
    @Nullable VariableDeclarator declaration,
    @Nullable Field reflected) {}

package dev.flipbook.frontend;

import com.github.javaparser.ast.nodeTypes.NodeWithExtends;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the field or the methods that a name means, by Java's rules of scope, inheritance and
 * imports. Where a class that is not given could change the meaning, it says so and doesn't guess.
 */
final class Resolver {
  private final ClassTable classes;

  /** The methods that a call might mean, and the classes not given that might declare more. */
  record Overloads(List<JavaMethod> methods, List<String> unknown) {}

  Resolver(ClassTable classes) {
    this.classes = classes;
  }

  /**
   * Finds the field that a simple name means in {@code from}.
   *
   * @param unknown gets the classes not given whose field would hide the one that is found
   */
  @Nullable JavaField visibleField(String name, SourceClass from, List<String> unknown) {
    for (SourceClass scope = from; scope != null; scope = scope.outer) {
      JavaField field = field(scope, name, unknown);
      if (field != null) {
        return field;
      }
    }
    for (boolean onDemand : List.of(false, true)) {
      ClassTable.Classes imported = classes.staticImports(from.file, name, onDemand);
      for (JavaClass type : imported.known()) {
        JavaField field = field(type, name, unknown);
        if (field != null
            && Modifier.isStatic(field.modifiers())
            && isOpenTo(from, field.owner(), field.modifiers() & ~Modifier.PROTECTED)) {
          return field;
        }
      }
      unknown.addAll(imported.unknown());
    }
    return null;
  }

  /** Finds a field that a class declares or inherits. */
  @Nullable JavaField field(JavaClass type, String name, List<String> unknown) {
    return field(type, name, unknown, new HashSet<>());
  }

  private @Nullable JavaField field(
      JavaClass type, String name, List<String> unknown, Set<JavaClass> searched) {
    JavaField own = type.field(name);
    if (own != null) {
      return own;
    }
    // If one supertype has the field, another that had it too would make the source invalid.
    ClassTable.Classes parents = classes.supertypes(type);
    List<String> unseen = new ArrayList<>(parents.unknown());
    for (JavaClass parent : parents.known()) {
      JavaField field = searched.add(parent) ? field(parent, name, unseen, searched) : null;
      if (field != null && isOpenTo(type, field.owner(), field.modifiers())) {
        return field;
      }
    }
    unknown.addAll(unseen);
    return null;
  }

  /** Finds the methods that a simple name might mean in {@code from}. */
  Overloads visibleMethods(String name, SourceClass from) {
    List<String> unknown = new ArrayList<>();
    for (SourceClass scope = from; scope != null; scope = scope.outer) {
      Overloads members = methods(scope, name);
      if (!members.methods.isEmpty()) {
        return unknown.isEmpty() ? members : new Overloads(List.of(), unknown);
      }
      unknown.addAll(members.unknown);
    }
    List<JavaMethod> methods = new ArrayList<>();
    for (boolean onDemand : List.of(false, true)) {
      // A method of a nearer class would win even against an exact match.
      if (unknown.isEmpty()) {
        ClassTable.Classes imported = classes.staticImports(from.file, name, onDemand);
        unknown.addAll(imported.unknown());
        for (JavaClass type : imported.known()) {
          Overloads members = methods(type, name);
          members.methods.stream()
              .filter(method -> Modifier.isStatic(method.modifiers()))
              .forEach(methods::add);
          unknown.addAll(members.unknown);
        }
      }
    }
    return new Overloads(methods, unknown);
  }

  /** Finds the methods that a class declares or inherits, the nearest first. */
  Overloads methods(JavaClass type, String name) {
    List<JavaMethod> methods = new ArrayList<>(type.methods(name));
    ClassTable.Classes parents = classes.supertypes(type);
    List<String> unknown = new ArrayList<>();
    // An interface hands down no static method, so only an unknown superclass matters.
    if (type instanceof SourceClass source
        && !type.isInterface()
        && source.declaration instanceof NodeWithExtends<?> declaration) {
      declaration.getExtendedTypes().stream()
          .map(ClassOrInterfaceType::getNameWithScope)
          .filter(parents.unknown()::contains)
          .forEach(unknown::add);
    }
    for (JavaClass parent : parents.known()) {
      if (!parent.isInterface()) {
        Overloads inherited = methods(parent, name);
        inherited.methods.stream()
            .filter(method -> isOpenTo(type, method.owner(), method.modifiers()))
            .forEach(methods::add);
        unknown.addAll(inherited.unknown);
      }
    }
    return new Overloads(methods, unknown);
  }

  /** Returns whether code in {@code from} may call a method. */
  boolean mayCall(SourceClass from, JavaMethod method) {
    if (Modifier.isPrivate(method.modifiers())) {
      return method.owner() instanceof SourceClass owner
          && owner.outermost().equals(from.outermost());
    }
    boolean subclass = false;
    for (SourceClass scope = from; scope != null; scope = scope.outer) {
      subclass |=
          !(method.owner() instanceof SourceClass owner) || classes.extendsOrIs(scope, owner);
    }
    return isOpenTo(
        from, method.owner(), method.modifiers() & (subclass ? ~0 : ~Modifier.PROTECTED));
  }

  private static boolean isOpenTo(JavaClass subclass, JavaClass owner, int modifiers) {
    return (modifiers & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
        || (!Modifier.isPrivate(modifiers) && owner.packageName().equals(subclass.packageName()));
  }
}

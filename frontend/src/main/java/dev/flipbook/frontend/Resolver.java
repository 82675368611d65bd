package dev.flipbook.frontend;

import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.nodeTypes.NodeWithExtends;
import com.github.javaparser.ast.nodeTypes.NodeWithImplements;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a name means, by Java's rules of scope, inheritance and imports. Where a class that is
 * not given could change the meaning of a field's or a method's name, it says so and doesn't guess.
 */
final class Resolver {
  private final Map<String, SourceClass> topLevel = new HashMap<>();
  private final List<SourceClass> all = new ArrayList<>();
  private final IdentityHashMap<Node, SourceClass> byDeclaration = new IdentityHashMap<>();
  private final Map<String, Optional<JavaClass>> jdk = new HashMap<>();
  private final Map<SourceClass, Classes> supertypes = new HashMap<>();

  /** Classes in which to look, and the names of those that are neither given nor the JDK's. */
  private record Classes(List<JavaClass> known, List<String> unknown) {
    Classes() {
      this(new ArrayList<>(), new ArrayList<>());
    }

    void add(String name, @Nullable JavaClass type) {
      if (type == null) {
        unknown.add(name);
      } else {
        known.add(type);
      }
    }
  }

  /** The methods that a call might mean, and the classes not given that might declare more. */
  record Overloads(List<JavaMethod> methods, List<String> unknown) {}

  Resolver(List<SourceFile> files) {
    Map<String, Integer> namesakes = new HashMap<>();
    for (SourceFile file : files) {
      file.unit()
          .getTypes()
          .forEach(type -> namesakes.merge(type.getNameAsString(), 1, Integer::sum));
    }
    for (SourceFile file : files) {
      for (TypeDeclaration<?> declaration : file.unit().getTypes()) {
        String name = declaration.getNameAsString();
        String qualified = join(file.packageName(), name);
        SourceClass type =
            new SourceClass(
                file, null, declaration, namesakes.getOrDefault(name, 0) > 1 ? qualified : name);
        SourceClass earlier = topLevel.put(qualified, type);
        if (earlier != null) {
          throw file.error(
              declaration.getName(), qualified + " is also defined in " + earlier.file.origin());
        }
        register(type);
      }
    }
  }

  private void register(SourceClass type) {
    all.add(type);
    byDeclaration.put(type.declaration, type);
    type.members.values().forEach(this::register);
  }

  List<SourceClass> sourceClasses() {
    return all;
  }

  /** Returns the class that a declaration makes, unless it is local or anonymous. */
  @Nullable SourceClass declaredBy(Node declaration) {
    return byDeclaration.get(declaration);
  }

  /** Finds a class by a simple or dotted name, as code in {@code from} sees it. */
  @Nullable JavaClass type(String name, SourceClass from) {
    return type(name, from, from.file);
  }

  private @Nullable JavaClass type(String name, @Nullable SourceClass from, SourceFile file) {
    int dot = name.lastIndexOf('.');
    if (dot >= 0) {
      JavaClass container = type(name.substring(0, dot), from, file);
      return container == null ? qualified(name) : member(container, name.substring(dot + 1));
    }
    for (SourceClass scope = from; scope != null; scope = scope.outer) {
      JavaClass member = member(scope, name);
      if (member != null) {
        return member;
      }
    }
    List<String> containers = new ArrayList<>(List.of(file.packageName()));
    for (ImportDeclaration declaration : file.unit().getImports()) {
      if (declaration.isAsterisk()) {
        containers.add(declaration.getNameAsString());
      } else if (declaration.getName().getIdentifier().equals(name)) {
        return qualified(declaration.getNameAsString());
      }
    }
    containers.add("java.lang");
    for (String container : containers) {
      JavaClass type = qualified(join(container, name));
      if (type != null) {
        return type;
      }
    }
    return null;
  }

  private @Nullable JavaClass qualified(String name) {
    JavaClass type = topLevel.get(name);
    int dot = name.lastIndexOf('.');
    if (type == null && name.startsWith("java") && Character.isUpperCase(name.charAt(dot + 1))) {
      type =
          jdk.computeIfAbsent(name, unused -> Optional.ofNullable(JdkClass.named(name)))
              .orElse(null);
    }
    JavaClass container = type != null || dot < 0 ? null : qualified(name.substring(0, dot));
    return container == null ? type : member(container, name.substring(dot + 1));
  }

  private @Nullable JavaClass member(JavaClass type, String name) {
    JavaClass member = type.member(name);
    for (JavaClass parent : member == null ? supertypes(type).known : List.<JavaClass>of()) {
      JavaClass inherited = member(parent, name);
      if (inherited != null
          && !(inherited instanceof SourceClass source && source.declaration.isPrivate())) {
        return inherited;
      }
    }
    return member;
  }

  private Classes supertypes(JavaClass type) {
    if (type instanceof JdkClass reflected) {
      return new Classes(reflected.supertypes(), List.of());
    }
    SourceClass source = (SourceClass) type;
    Classes parents = supertypes.get(source);
    if (parents == null) {
      parents = new Classes();
      supertypes.put(source, parents);
      List<ClassOrInterfaceType> written = new ArrayList<>();
      if (source.declaration instanceof NodeWithExtends<?> declaration) {
        written.addAll(declaration.getExtendedTypes());
      }
      if (source.declaration instanceof NodeWithImplements<?> declaration) {
        written.addAll(declaration.getImplementedTypes());
      }
      for (ClassOrInterfaceType name : written) {
        JavaClass parent = type(name.getNameWithScope(), source.outer, source.file);
        if (parent != null && extendsOrIs(parent, source)) {
          throw source.file.error(name, source.qualifiedName() + " inherits from itself");
        }
        parents.add(name.getNameWithScope(), parent);
      }
    }
    return parents;
  }

  private boolean extendsOrIs(JavaClass type, SourceClass ancestor) {
    return type.equals(ancestor)
        || (type instanceof SourceClass
            && supertypes(type).known.stream().anyMatch(parent -> extendsOrIs(parent, ancestor)));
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
      Classes imported = staticImports(from.file, name, onDemand);
      for (JavaClass type : imported.known) {
        JavaField field = field(type, name, unknown);
        if (field != null
            && Modifier.isStatic(field.modifiers())
            && isOpenTo(from, field.owner(), field.modifiers() & ~Modifier.PROTECTED)) {
          return field;
        }
      }
      unknown.addAll(imported.unknown);
    }
    return null;
  }

  /** Finds a field that a class declares or inherits. */
  @Nullable JavaField field(JavaClass type, String name, List<String> unknown) {
    JavaField own = type.field(name);
    if (own != null) {
      return own;
    }
    // If one supertype has the field, another that had it too would make the source invalid.
    Classes parents = supertypes(type);
    List<String> unseen = new ArrayList<>(parents.unknown);
    for (JavaClass parent : parents.known) {
      JavaField field = field(parent, name, unseen);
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
        Classes imported = staticImports(from.file, name, onDemand);
        unknown.addAll(imported.unknown);
        for (JavaClass type : imported.known) {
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
    Classes parents = supertypes(type);
    List<String> unknown = new ArrayList<>();
    // An interface hands down no static method, so only an unknown superclass matters.
    if (type instanceof SourceClass source
        && !type.isInterface()
        && source.declaration instanceof NodeWithExtends<?> declaration) {
      declaration.getExtendedTypes().stream()
          .map(ClassOrInterfaceType::getNameWithScope)
          .filter(parents.unknown::contains)
          .forEach(unknown::add);
    }
    for (JavaClass parent : parents.known) {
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
      subclass |= !(method.owner() instanceof SourceClass owner) || extendsOrIs(scope, owner);
    }
    return isOpenTo(
        from, method.owner(), method.modifiers() & (subclass ? ~0 : ~Modifier.PROTECTED));
  }

  private static boolean isOpenTo(JavaClass subclass, JavaClass owner, int modifiers) {
    return (modifiers & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
        || (!Modifier.isPrivate(modifiers) && owner.packageName().equals(subclass.packageName()));
  }

  private Classes staticImports(SourceFile file, String name, boolean onDemand) {
    Classes classes = new Classes();
    for (ImportDeclaration declaration : file.unit().getImports()) {
      if (declaration.isStatic()
          && declaration.isAsterisk() == onDemand
          && (onDemand || declaration.getName().getIdentifier().equals(name))) {
        String owner =
            onDemand
                ? declaration.getNameAsString()
                : declaration
                    .getName()
                    .getQualifier()
                    .map(qualifier -> qualifier.asString())
                    .orElse("");
        classes.add(owner, qualified(owner));
      }
    }
    return classes;
  }

  private static String join(String container, String name) {
    return container.isEmpty() ? name : container + "." + name;
  }
}

package dev.flipbook.frontend;

import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.nodeTypes.NodeWithExtends;
import com.github.javaparser.ast.nodeTypes.NodeWithImplements;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The classes of the source and of the JDK: which one a name means, and what each inherits from.
 */
final class ClassTable {
  private final Map<String, SourceClass> topLevel = new HashMap<>();
  private final List<SourceClass> all = new ArrayList<>();
  private final IdentityHashMap<Node, SourceClass> byDeclaration = new IdentityHashMap<>();
  private final Map<String, Optional<JavaClass>> jdk = new HashMap<>();
  private final Map<SourceClass, Classes> supertypes = new HashMap<>();

  /** Classes in which to look, and the names of those that are neither given nor the JDK's. */
  record Classes(List<JavaClass> known, List<String> unknown) {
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

  ClassTable(List<SourceFile> files) {
    Map<String, Integer> namesakes = new HashMap<>();
    for (SourceFile file : files) {
      file.unit()
          .getTypes()
          .forEach(type -> namesakes.merge(type.getNameAsString(), 1, Integer::sum));
    }
    for (SourceFile file : files) {
      for (TypeDeclaration<?> declaration : file.unit().getTypes()) {
        String name = declaration.getNameAsString();
        String qualified = JavaClass.join(file.packageName(), name);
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
      JavaClass type = qualified(JavaClass.join(container, name));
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
    return member(type, name, new HashSet<>());
  }

  // An interface may be inherited along exponentially many paths, so each is searched once.
  private @Nullable JavaClass member(JavaClass type, String name, Set<JavaClass> searched) {
    JavaClass member = type.member(name);
    for (JavaClass parent : member == null ? supertypes(type).known : List.<JavaClass>of()) {
      JavaClass inherited = searched.add(parent) ? member(parent, name, searched) : null;
      if (inherited != null
          && !(inherited instanceof SourceClass source && source.declaration.isPrivate())) {
        return inherited;
      }
    }
    return member;
  }

  Classes supertypes(JavaClass type) {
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

  boolean extendsOrIs(JavaClass type, SourceClass ancestor) {
    return extendsOrIs(type, ancestor, new HashSet<>());
  }

  private boolean extendsOrIs(JavaClass type, SourceClass ancestor, Set<JavaClass> searched) {
    return type.equals(ancestor)
        || (type instanceof SourceClass
            && searched.add(type)
            && supertypes(type).known.stream()
                .anyMatch(parent -> extendsOrIs(parent, ancestor, searched)));
  }

  /** Returns the classes from which a file might import this member, by name or else on demand. */
  Classes staticImports(SourceFile file, String name, boolean onDemand) {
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
}

package dev.flipbook.frontend;

import com.github.javaparser.ast.body.AnnotationDeclaration;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.EnumDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.nodeTypes.NodeWithModifiers;
import dev.flipbook.ir.Type;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A class, interface, enum or record of the source. */
final class SourceClass implements JavaClass {
  final SourceFile file;
  final @Nullable SourceClass outer;
  final TypeDeclaration<?> declaration;

  /** What the names of its functions and tables start with. */
  final String prefix;

  final Map<String, SourceClass> members = new LinkedHashMap<>();
  private final Map<String, JavaField> fields = new HashMap<>();
  private final List<JavaMethod> methods = new ArrayList<>();
  private final Map<String, List<JavaMethod>> methodsByName = new HashMap<>();

  SourceClass(
      SourceFile file, @Nullable SourceClass outer, TypeDeclaration<?> declaration, String prefix) {
    this.file = file;
    this.outer = outer;
    this.declaration = declaration;
    this.prefix = prefix;
    Map<String, Integer> overloads = new HashMap<>();
    declaration
        .getMethods()
        .forEach(method -> overloads.merge(method.getNameAsString(), 1, Integer::sum));
    for (BodyDeclaration<?> member : declaration.getMembers()) {
      if (member instanceof MethodDeclaration method) {
        add(method, overloads.getOrDefault(method.getNameAsString(), 0) > 1);
      } else if (member instanceof FieldDeclaration field) {
        int modifiers = modifiers(field) | (isInterface() ? Modifier.STATIC | Modifier.FINAL : 0);
        field
            .getVariables()
            .forEach(variable -> add(variable.getNameAsString(), modifiers, variable));
      } else if (member instanceof TypeDeclaration<?> nested) {
        String name = nested.getNameAsString();
        members.put(name, new SourceClass(file, this, nested, prefix + "." + name));
      }
    }
    if (declaration instanceof EnumDeclaration type) {
      type.getEntries().forEach(entry -> add(entry.getNameAsString(), Modifier.PUBLIC, null));
    } else if (declaration instanceof RecordDeclaration type) {
      type.getParameters()
          .forEach(component -> add(component.getNameAsString(), Modifier.PRIVATE, null));
    }
  }

  private void add(String name, int modifiers, @Nullable VariableDeclarator variable) {
    fields.put(name, new JavaField(this, name, modifiers, variable, null));
  }

  private void add(MethodDeclaration method, boolean overloaded) {
    String name = method.getNameAsString();
    List<String> parameters = method.getParameters().stream().map(Types::spell).toList();
    String suffix =
        overloaded && !parameters.isEmpty()
            ? "-" + String.join("-", parameters).replace("[]", "s")
            : "";
    List<Type> types = Types.named(parameters);
    String functionName = prefix + "." + name + suffix;
    List<JavaMethod> namesakes = methodsByName.computeIfAbsent(name, unused -> new ArrayList<>());
    // Two reference types may be spelled alike: the variables of two generic methods, say.
    if (types == null
        && namesakes.stream().map(JavaMethod::functionName).anyMatch(functionName::equals)) {
      functionName += "-" + (namesakes.size() + 1);
    }
    JavaMethod described =
        new JavaMethod(
            this,
            name,
            functionName,
            modifiers(method),
            types,
            Types.named(
                method.getType().isVoidType() ? List.of() : List.of(Types.spell(method.getType()))),
            method);
    methods.add(described);
    namesakes.add(described);
  }

  private int modifiers(NodeWithModifiers<?> member) {
    int bits = 0;
    for (com.github.javaparser.ast.Modifier modifier : member.getModifiers()) {
      bits |=
          switch (modifier.getKeyword()) {
            case PUBLIC -> Modifier.PUBLIC;
            case PROTECTED -> Modifier.PROTECTED;
            case PRIVATE -> Modifier.PRIVATE;
            case STATIC -> Modifier.STATIC;
            case FINAL -> Modifier.FINAL;
            default -> 0;
          };
    }
    return isInterface() && !Modifier.isPrivate(bits) ? bits | Modifier.PUBLIC : bits;
  }

  SourceClass outermost() {
    return outer == null ? this : outer.outermost();
  }

  List<JavaMethod> methods() {
    return methods;
  }

  @Override
  public List<JavaMethod> methods(String name) {
    return methodsByName.getOrDefault(name, List.of());
  }

  @Override
  public String qualifiedName() {
    return JavaClass.join(
        outer == null ? packageName() : outer.qualifiedName(), declaration.getNameAsString());
  }

  @Override
  public String packageName() {
    return file.packageName();
  }

  @Override
  public @Nullable JavaField field(String name) {
    return fields.get(name);
  }

  @Override
  public @Nullable JavaClass member(String name) {
    return members.get(name);
  }

  @Override
  public boolean isInterface() {
    return declaration instanceof AnnotationDeclaration
        || (declaration instanceof ClassOrInterfaceDeclaration type && type.isInterface());
  }
}

package dev.flipbook.e2e;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.JavaTypeVariable;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.flipbook.testing.Checkout;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lists what users can name in a module, a line each. An override is left out, since it may come
 * and go.
 */
final class Signatures {
  /** Importing a module takes up to a second, and each is asked for by several tests. */
  private static final Map<String, JavaClasses> MODULES = new HashMap<>();

  private Signatures() {}

  static JavaClasses module(String folder) {
    return MODULES.computeIfAbsent(folder, Signatures::importModule);
  }

  private static JavaClasses importModule(String folder) {
    return new ClassFileImporter()
        .withImportOption(location -> !location.contains("module-info"))
        .importPath(Checkout.path(folder + "/target/classes"));
  }

  static Set<String> of(String folder) {
    Set<String> lines = new TreeSet<>();
    for (JavaClass type : module(folder)) {
      if (isVisible(type)) {
        String prefix = type.getName().substring(type.getPackageName().length() + 1) + ": ";
        lines.add(prefix + header(type));
        type.getMembers().stream()
            .filter(member -> isVisible(member) && !isOverride(member))
            .forEach(member -> lines.add(prefix + describe(member, type)));
      }
    }
    return lines.stream()
        .map(
            line ->
                line.replaceAll(
                    "\\bjava\\.(lang|util)\\.(function\\.)?(?=[A-Z])|dev\\.flipbook\\.", ""))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  static boolean isVisible(JavaClass type) {
    return !type.getName().startsWith("dev.flipbook")
        || (type.getModifiers().contains(JavaModifier.PUBLIC)
            && !type.getPackageName().contains(".internal")
            && type.getEnclosingClass().map(Signatures::isVisible).orElse(true));
  }

  private static boolean isVisible(JavaMember member) {
    Set<JavaModifier> modifiers = member.getModifiers();
    return (modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED))
        && !modifiers.contains(JavaModifier.SYNTHETIC);
  }

  private static boolean isOverride(JavaMember member) {
    return member instanceof JavaMethod method
        && !method.getModifiers().contains(JavaModifier.STATIC)
        && Stream.concat(
                method.getOwner().getAllRawSuperclasses().stream(),
                method.getOwner().getAllRawInterfaces().stream())
            .filter(Signatures::isVisible)
            .flatMap(above -> above.getMethods().stream())
            .anyMatch(
                other ->
                    isVisible(other)
                        && other.getName().equals(method.getName())
                        && other.getDescriptor().equals(method.getDescriptor()));
  }

  private static String header(JavaClass type) {
    List<JavaType> above = new ArrayList<>(type.getInterfaces());
    type.getSuperclass().ifPresent(above::add);
    return (type.isInterface()
            ? (isOpen(type) ? "" : "sealed ") + "interface "
            : type.isEnum() ? "enum " : modifiers(type.getModifiers()) + "class ")
        + type.getName()
        + variables(type.getTypeParameters())
        + above.stream()
            .filter(
                each -> isVisible(each.toErasure()) && !each.getName().equals("java.lang.Object"))
            .map(each -> ", a " + each.getName())
            .sorted()
            .collect(Collectors.joining());
  }

  private static String describe(JavaMember member, JavaClass type) {
    Set<JavaModifier> modifiers = new HashSet<>(member.getModifiers());
    if (member instanceof JavaField field) {
      return modifiers(modifiers) + name(field.getType()) + " " + field.getName();
    }

    JavaCodeUnit unit = (JavaCodeUnit) member;
    if (!isOpen(type)) {
      modifiers.removeAll(Set.of(JavaModifier.ABSTRACT, JavaModifier.FINAL));
    }
    String variables = variables(unit.getTypeParameters());
    String parameters =
        unit.getParameterTypes().stream().map(Signatures::name).collect(Collectors.joining(", "));
    if (parameters.endsWith("[]") && ((Executable) unit.reflect()).isVarArgs()) {
      parameters = parameters.substring(0, parameters.length() - "[]".length()) + "...";
    }
    return modifiers(modifiers)
        + (variables.isEmpty() ? "" : variables + " ")
        + (unit.isConstructor() ? "new" : name(unit.getReturnType()) + " " + unit.getName())
        + "("
        + parameters
        + ")"
        + unit.getThrowsClause().getTypes().stream()
            .map(thrown -> " throws " + thrown.getName())
            .collect(Collectors.joining());
  }

  private static String variables(List<? extends JavaTypeVariable<?>> variables) {
    StringJoiner text = new StringJoiner(", ", "<", ">").setEmptyValue("");
    for (JavaTypeVariable<?> variable : variables) {
      text.add(
          variable.getName()
              + variable.getBounds().stream()
                  .filter(bound -> !bound.getName().equals("java.lang.Object"))
                  .map(bound -> " extends " + bound.getName())
                  .collect(Collectors.joining()));
    }
    return text.toString();
  }

  private static String modifiers(Set<JavaModifier> all) {
    return Stream.of(
            JavaModifier.PROTECTED, JavaModifier.STATIC, JavaModifier.ABSTRACT, JavaModifier.FINAL)
        .filter(all::contains)
        .map(modifier -> modifier.name().toLowerCase(Locale.ROOT) + " ")
        .collect(Collectors.joining());
  }

  /** Returns whether users can extend or implement the type. */
  private static boolean isOpen(JavaClass type) {
    return type.isInterface()
        ? !type.reflect().isSealed()
        : !type.getModifiers().contains(JavaModifier.FINAL)
            && type.getConstructors().stream().anyMatch(Signatures::isVisible);
  }

  private static String name(JavaType type) {
    return type instanceof JavaClass raw && raw.isArray()
        ? name(raw.getComponentType()) + "[]"
        : type.getName();
  }
}

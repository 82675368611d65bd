package dev.flipbook.frontend;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A class of the running JDK. It is looked at, and never initialized for that. */
final class JdkClass implements JavaClass {
  private final Class<?> type;
  private final Map<String, List<JavaMethod>> methods = new HashMap<>();

  private JdkClass(Class<?> type) {
    this.type = type;
  }

  static @Nullable JdkClass named(String binaryName) {
    try {
      return new JdkClass(Class.forName(binaryName, false, ClassLoader.getPlatformClassLoader()));
    } catch (ClassNotFoundException | LinkageError e) {
      return null;
    }
  }

  List<JavaClass> supertypes() {
    return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .<JavaClass>map(JdkClass::new)
        .toList();
  }

  @Override
  public String qualifiedName() {
    return type.getName().replace('$', '.');
  }

  @Override
  public String packageName() {
    return type.getPackageName();
  }

  @Override
  public @Nullable JavaField field(String name) {
    for (Field field : type.getDeclaredFields()) {
      if (field.getName().equals(name)) {
        return new JavaField(this, name, field.getModifiers(), null, field);
      }
    }
    return null;
  }

  @Override
  public List<JavaMethod> methods(String name) {
    return methods.computeIfAbsent(
        name,
        unused ->
            Stream.of(type.getDeclaredMethods())
                .filter(method -> method.getName().equals(name))
                .map(this::describe)
                .toList());
  }

  private JavaMethod describe(Method method) {
    Class<?> result = method.getReturnType();
    return new JavaMethod(
        this,
        method.getName(),
        qualifiedName() + "." + method.getName(),
        method.getModifiers(),
        Types.named(Stream.of(method.getParameterTypes()).map(Class::getTypeName).toList()),
        Types.named(result == void.class ? List.of() : List.of(result.getTypeName())),
        null);
  }

  @Override
  public @Nullable JavaClass member(String name) {
    return named(type.getName() + "$" + name);
  }

  @Override
  public boolean isInterface() {
    return type.isInterface();
  }
}

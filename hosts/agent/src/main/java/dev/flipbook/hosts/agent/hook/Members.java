package dev.flipbook.hosts.agent.hook;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls the methods of a compiler's objects by name, since the agent is not compiled against them.
 */
public final class Members {
  private static final ClassValue<Map<String, List<Method>>> METHODS = new Tables<>();
  private static final ClassValue<Map<String, Member>> PROPERTIES = new Tables<>();
  private static final ClassValue<Map<String, Field>> STATIC_FIELDS = new Tables<>();

  private static final class Tables<V> extends ClassValue<Map<String, V>> {
    @Override
    protected Map<String, V> computeValue(Class<?> type) {
      return new ConcurrentHashMap<>();
    }
  }

  private Members() {}

  /** Follows a path of getters, none of which may return null. */
  public static Object get(Object start, String... getters) {
    Object value = start;
    for (String getter : getters) {
      value = call(value, getter);
      if (value == null) {
        throw new Mismatch(getter + " returned null");
      }
    }
    return value;
  }

  /** Calls a method. What it throws is thrown on. */
  public static @Nullable Object call(Object target, String name, @Nullable Object... arguments) {
    return invoke(
        pick(named(target.getClass(), name), target.getClass(), name, arguments),
        target,
        arguments);
  }

  public static @Nullable Object callStatic(
      Class<?> type, String name, @Nullable Object... arguments) {
    List<Method> statics =
        named(type, name).stream()
            .filter(method -> Modifier.isStatic(method.getModifiers()))
            .toList();
    return invoke(pick(statics, type, name, arguments), null, arguments);
  }

  public static Object construct(Class<?> type, @Nullable Object... arguments) {
    List<Constructor<?>> all =
        Stream.of(type.getDeclaredConstructors()).filter(Constructor::trySetAccessible).toList();
    return requireNonNull(invoke(pick(all, type, "constructor", arguments), null, arguments));
  }

  /**
   * Reads a property: the method {@code name()} or {@code getName()}, or else the field. Hundreds
   * of passes may inherit one getter, and to call that is much faster than to look up each class.
   */
  public static final class Property {
    private final String name;
    private volatile WeakReference<@Nullable Method> latest = new WeakReference<>(null);

    public Property(String name) {
      this.name = name;
    }

    public @Nullable Object of(Object target) {
      Method getter = latest.get();
      if (getter != null && getter.getDeclaringClass().isInstance(target)) {
        return invoke(getter, target, new Object[0]);
      }
      Member member =
          PROPERTIES
              .get(target.getClass())
              .computeIfAbsent(name, unused -> findProperty(target.getClass(), name));
      if (!(member instanceof Method method)) {
        return read((Field) member, target);
      }
      // A subclass can override such a method, but has no member that would be chosen before it.
      if (method.getName().equals(name)
          && (method.getModifiers() & (Modifier.PUBLIC | Modifier.STATIC)) == Modifier.PUBLIC) {
        latest = new WeakReference<>(method);
      }
      return invoke(method, target, new Object[0]);
    }
  }

  private static Member findProperty(Class<?> type, String name) {
    for (String getter :
        List.of(name, "get" + Character.toUpperCase(name.charAt(0)) + name.substring(1))) {
      for (Method method : named(type, getter)) {
        if (method.getParameterCount() == 0) {
          return method;
        }
      }
    }
    return field(type, name)
        .orElseThrow(() -> new Mismatch(type.getName() + " has no getter or field '" + name + "'"));
  }

  public static @Nullable Object staticField(Class<?> type, String name) {
    return read(
        STATIC_FIELDS.get(type).computeIfAbsent(name, unused -> findStatic(type, name)), null);
  }

  private static Field findStatic(Class<?> type, String name) {
    return field(type, name)
        .filter(field -> Modifier.isStatic(field.getModifiers()))
        .orElseThrow(() -> new Mismatch(type.getName() + " has no static field '" + name + "'"));
  }

  private static Optional<Field> field(Class<?> type, String name) {
    return supertypes(type).stream()
        .flatMap(each -> Stream.of(each.getDeclaredFields()))
        .filter(field -> field.getName().equals(name) && field.trySetAccessible())
        .findFirst();
  }

  private static @Nullable Object read(Field field, @Nullable Object target) {
    try {
      return field.get(target);
    } catch (IllegalAccessException e) {
      throw new LinkageError("the field was made accessible", e);
    }
  }

  /** Returns the methods of this name that can be called, the class's own first. */
  public static List<Method> named(Class<?> type, String name) {
    Map<String, List<Method>> known = METHODS.get(type);
    List<Method> methods = known.get(name);
    if (methods == null) {
      methods =
          supertypes(type).stream()
              .flatMap(each -> Stream.of(each.getDeclaredMethods()))
              .filter(method -> method.getName().equals(name) && method.trySetAccessible())
              .toList();
      known.put(name, methods);
    }
    return methods;
  }

  /** Returns a class and all that it extends or implements, the nearest first. */
  public static Set<Class<?>> supertypes(Class<?> type) {
    Set<Class<?>> all = new LinkedHashSet<>(List.of(type));
    if (type.getSuperclass() != null) {
      all.addAll(supertypes(type.getSuperclass()));
    }
    for (Class<?> each : type.getInterfaces()) {
      all.addAll(supertypes(each));
    }
    return all;
  }

  /** Finds a class of the compiler, through the loader of another of its classes. */
  public static Class<?> classBeside(Class<?> known, String name) {
    try {
      return Class.forName(name, false, known.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new Mismatch("there is no class " + name);
    }
  }

  private static <E extends Executable> E pick(
      List<E> candidates, Class<?> type, String name, @Nullable Object[] arguments) {
    for (E candidate : candidates) {
      if (accepts(candidate, arguments)) {
        return candidate;
      }
    }
    String given =
        Stream.of(arguments)
            .map(each -> each == null ? "null" : each.getClass().getSimpleName())
            .collect(Collectors.joining(", "));
    throw new Mismatch(type.getName() + " has no " + name + "(" + given + ")");
  }

  static boolean accepts(Executable method, @Nullable Object[] arguments) {
    if (method.getParameterCount() != arguments.length) {
      return false;
    }
    for (int i = 0; i < arguments.length; i++) {
      if (!fits(arguments[i], method.getParameterTypes()[i])) {
        return false;
      }
    }
    return true;
  }

  private static boolean fits(@Nullable Object value, Class<?> type) {
    return value == null
        ? !type.isPrimitive()
        : (type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type)
            .isInstance(value);
  }

  @SuppressWarnings("unchecked")
  private static <E extends Throwable> RuntimeException unchanged(Throwable failure) throws E {
    throw (E) failure;
  }

  private static @Nullable Object invoke(
      Executable member, @Nullable Object target, @Nullable Object[] arguments) {
    try {
      return member instanceof Method method
          ? method.invoke(target, arguments)
          : ((Constructor<?>) member).newInstance(arguments);
    } catch (InvocationTargetException e) {
      throw Members.<RuntimeException>unchanged(requireNonNull(e.getCause()));
    } catch (ReflectiveOperationException e) {
      throw new Mismatch("can't call " + member + ": " + e);
    }
  }
}

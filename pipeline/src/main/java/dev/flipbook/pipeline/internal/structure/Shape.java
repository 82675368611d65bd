package dev.flipbook.pipeline.internal.structure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one class's objects consist of. */
final class Shape {
  /** The fields that may say what an object is called, the likeliest first. */
  private static final List<String> NAMING = List.of("name", "label", "id", "number", "index");

  /** A field of such a name that is assigned later holds a hash code that somebody asked for. */
  private static final Set<String> CACHES = Set.of("hash", "hashCode", "cachedHash", "_hashCode");

  enum Kind {
    SCALAR,
    OUTSIDE,
    /** An array, or a library's collection, map or box. */
    COLLECTION,
    OBJECT
  }

  final Kind kind;
  final String name;

  /** The fields that are printed, those of the superclasses first. */
  final List<Field> fields = new ArrayList<>();

  /** Whether a module keeps some of the fields from us. */
  final boolean isClosed;

  /** Whether somebody wrote its {@code toString()}, and no compiler made it. */
  final boolean hasOwnText;

  /** Whether it has any {@code toString()} but that of {@link Object}. */
  final boolean hasText;

  /** Whether its fields are final, and it has an {@code equals} or is a record. */
  final boolean isValue;

  /** Whether it extends a collection of the JDK, and so has elements besides its fields. */
  final boolean hasElements;

  private final @Nullable Field naming;

  Shape(Class<?> type) {
    name = nameOf(type);
    if (isOfJdk(type) && Scalars.isValue(type)) {
      kind = Kind.SCALAR;
    } else if (Scalars.isOutside(type)) {
      kind = Kind.OUTSIDE;
    } else if (Elements.isLibraryClass(type)) {
      kind = Kind.COLLECTION;
    } else {
      kind =
          type.getName().startsWith("java.") && type != Object.class ? Kind.OUTSIDE : Kind.OBJECT;
    }
    Class<?> base = type;
    boolean closed = false;
    for (;
        kind == Kind.OBJECT && !base.getName().startsWith("java.");
        base = base.getSuperclass()) {
      closed |= !addFieldsOf(base, type);
    }
    isClosed = closed;
    hasElements =
        kind == Kind.OBJECT && !Modifier.isAbstract(base.getModifiers()) && isCollection(base);
    Method printer = method(type, "toString");
    hasText = printer == null || printer.getDeclaringClass() != Object.class;
    hasOwnText = printer == null || (kind != Kind.COLLECTION && isWritten(printer));
    Method equals = method(type, "equals", Object.class);
    isValue =
        equals != null
            && equals.getDeclaringClass() != Object.class
            && fields.stream().allMatch(field -> Modifier.isFinal(field.getModifiers()));
    naming =
        NAMING.stream()
            .flatMap(wanted -> fields.stream().filter(field -> field.getName().equals(wanted)))
            .findFirst()
            .orElse(null);
  }

  /** Returns false if some can't be read. */
  private boolean addFieldsOf(Class<?> declaring, Class<?> type) {
    List<Field> own = new ArrayList<>();
    try {
      for (Field field : declaring.getDeclaredFields()) {
        if (isContent(field, type)) {
          if (!field.trySetAccessible()) {
            return false;
          }
          own.add(field);
        }
      }
    } catch (LinkageError aTypeIsMissing) {
      return false;
    }
    fields.addAll(0, own);
    return true;
  }

  /** A collection's storage is often transient, since it is serialized by other means. */
  private static boolean isContent(Field field, Class<?> type) {
    int modifiers = field.getModifiers();
    String name = field.getName();
    return !Modifier.isStatic(modifiers)
        && !(Modifier.isTransient(modifiers) && !isCollection(type))
        && !(CACHES.contains(name) && field.getType() == int.class && !type.isRecord())
        && !(name.startsWith("this$") || name.equals("$outer"));
  }

  private static boolean isCollection(Class<?> type) {
    return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
  }

  static boolean isOfJdk(Class<?> type) {
    return type.getClassLoader() == null
        || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
  }

  /** Returns null if another of the class's methods names a class that is missing. */
  private static @Nullable Method method(Class<?> type, String name, Class<?>... parameters) {
    try {
      return type.getMethod(name, parameters);
    } catch (NoSuchMethodException | LinkageError e) {
      return null;
    }
  }

  /** Compilers make one for Java's records, Scala's case classes and Kotlin's data classes. */
  private static boolean isWritten(Method printer) {
    Class<?> type = printer.getDeclaringClass();
    if (type == Object.class || (isOfJdk(type) && isCollection(type))) {
      return false;
    } else if (type.getName().matches("scala\\.Tuple\\d+|kotlin\\.(Pair|Triple)")) {
      return false; // It would put whole trees on one line.
    } else if (type.isRecord()) {
      return !Modifier.isFinal(printer.getModifiers());
    } else if (method(type, "productPrefix") != null) {
      return !classFileHolds(type, "_toString");
    } else if (method(type, "component1") != null) {
      return Stream.of(type.getDeclaredFields())
          .noneMatch(field -> classFileHolds(type, nameOf(type) + "(" + field.getName() + "="));
    }
    return true;
  }

  private static boolean classFileHolds(Class<?> type, String text) {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return in != null && new String(in.readAllBytes(), ISO_8859_1).contains(text);
    } catch (IOException e) {
      return false;
    }
  }

  /** The JVM numbers the classes of lambdas anew in each run. */
  static String nameOf(Class<?> type) {
    if (type.isHidden()) {
      return "lambda";
    }
    String name = type.getTypeName();
    name = name.substring(name.lastIndexOf('.') + 1);
    name = name.length() > 1 && name.endsWith("$") ? name.substring(0, name.length() - 1) : name;
    String inner = name.substring(name.lastIndexOf('$') + 1);
    return inner.isEmpty() || Character.isDigit(inner.charAt(0)) ? name : inner;
  }

  /** Returns what an object of this class calls itself, or the empty text. */
  String nameIn(Object object) {
    Object value = naming == null ? null : read(naming, object);
    return value instanceof String || value instanceof Integer || value instanceof Long
        ? value.toString()
        : "";
  }

  static @Nullable Object read(Field field, Object object) {
    try {
      return field.get(object);
    } catch (IllegalAccessException e) {
      throw new LinkageError("the field was made accessible", e);
    }
  }
}

package dev.flipbook.pipeline.internal.structure;

import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Scope;
import dev.flipbook.pipeline.Step;
import java.io.Closeable;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says where the walk stops: at plain values, and at what is no part of any IR. */
final class Scalars {
  private static final List<Class<?>> VALUES =
      List.of(
          Number.class,
          Boolean.class,
          AtomicBoolean.class,
          BitSet.class,
          OptionalInt.class,
          OptionalLong.class,
          OptionalDouble.class,
          UUID.class,
          Charset.class,
          Locale.class);

  private static final List<Class<?>> OUTSIDE =
      List.of(
          ClassLoader.class,
          Thread.class,
          ThreadLocal.class,
          Executor.class,
          Closeable.class,
          Path.class,
          Properties.class,
          Throwable.class,
          PassContext.class,
          Lowering.class,
          Scope.class,
          Step.class);

  private static final List<String> LOGGERS =
      List.of("org.slf4j.", "org.apache.logging.", "org.apache.log4j.", "ch.qos.logback.");

  private static final Set<String> KEYWORDS = Set.of("null", "true", "false");

  private Scalars() {}

  /** Returns the text of a value that has no parts, or null if it is an object to look into. */
  static @Nullable String textOf(@Nullable Object value, Shapes shapes) {
    if (value == null) {
      return "null";
    } else if (value instanceof String text) {
      return quoted(text);
    } else if (value instanceof Integer) {
      return value.toString();
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    Shape shape = shapes.of(value.getClass());
    return switch (shape.kind) {
      case SCALAR -> ofJdk(value);
      case OUTSIDE -> "<" + shape.name + ">";
      case COLLECTION -> value == System.getenv() ? "<environment>" : null;
      case OBJECT -> null;
    };
  }

  private static String ofJdk(Object value) {
    if (value instanceof Class<?> type) {
      return Shape.nameOf(type) + ".class";
    } else if (value instanceof Character) {
      return "'" + escaped(value.toString()) + "'";
    } else if (value instanceof Long) {
      return value + "L"; // A pass may widen a constant and do nothing else.
    } else if (value instanceof Float) {
      return value + "f";
    }
    return value instanceof CharSequence || value instanceof Pattern || value instanceof URI
        ? quoted(value.toString())
        : value.toString();
  }

  /** Returns whether the JDK's own text for this class of the JDK is all of its content. */
  static boolean isValue(Class<?> type) {
    return VALUES.stream().anyMatch(each -> each.isAssignableFrom(type))
        || CharSequence.class.isAssignableFrom(type)
        || List.of(Class.class, Character.class, Pattern.class, URI.class).contains(type)
        || List.of("java.time", "java.lang.constant", "java.math").contains(type.getPackageName());
  }

  /** Returns whether objects of a class belong to the process, and not to a program in it. */
  static boolean isOutside(Class<?> type) {
    return type.isHidden()
        || OUTSIDE.stream().anyMatch(each -> each.isAssignableFrom(type))
        || LOGGERS.stream().anyMatch(type.getName()::startsWith);
  }

  /** A name or an operator needs no quotes, unless it could be taken for something else. */
  private static String quoted(String text) {
    boolean plain = !text.isEmpty() && !KEYWORDS.contains(text);
    for (int i = 0; plain && i < text.length(); i++) {
      char c = text.charAt(i);
      plain =
          Character.isLetter(c)
              || "_$@%".indexOf(c) >= 0
              || (i > 0 && (Character.isDigit(c) || ".-/".indexOf(c) >= 0));
    }
    return plain ? text : '"' + escaped(text) + '"';
  }

  private static String escaped(String text) {
    StringBuilder out = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              if (c == '"' || c == '\\') {
                out.append('\\').append((char) c);
              } else if (c == '\n') {
                out.append("\\n");
              } else if (Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE) {
                out.append("\\u").append(HexFormat.of().toHexDigits((char) c));
              } else {
                out.appendCodePoint(c);
              }
            });
    return out.toString();
  }
}

package dev.flipbook.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** The JVM as the oracle: compiles source with javac, and says what a call does. */
public final class Jvm {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

  private Jvm() {}

  /** Compiles one file in memory, and returns its class of this name. */
  public static Class<?> load(String className, String source) {
    Map<String, ByteArrayOutputStream> classes = new HashMap<>();
    StringWriter messages = new StringWriter();
    JavaFileObject file =
        new SimpleJavaFileObject(
            URI.create("string:///" + className + ".java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source;
          }
        };
    try (JavaFileManager files = new InMemory(classes)) {
      if (!JAVAC
          .getTask(
              messages,
              files,
              null,
              List.of("-proc:none", "-nowarn", "-g:none", "-cp", ""),
              null,
              List.of(file))
          .call()) {
        throw new IllegalArgumentException("javac refuses the source:\n" + messages);
      }
      return new ClassLoader(null) {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
          ByteArrayOutputStream code = classes.get(name);
          if (code == null) {
            throw new ClassNotFoundException(name);
          }
          return defineClass(name, code.toByteArray(), 0, code.size());
        }
      }.loadClass(className);
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls a static method, and returns what {@link #returned} or {@link #trapped} says of it. */
  public static String call(Method method, Object[] arguments) {
    try {
      method.setAccessible(true);
      return returned(method.invoke(null, arguments), arguments);
    } catch (InvocationTargetException e) {
      return trapped(requireNonNull(e.getCause()).getClass().getSimpleName(), arguments);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Describes a call that returned this value, or null, and left its arguments like this. */
  public static String returned(@Nullable Object value, Object[] arguments) {
    return "returns "
        + Arrays.deepToString(new @Nullable Object[] {value})
        + " leaving "
        + Arrays.deepToString(arguments);
  }

  /**
   * Describes a call that threw an exception of this simple name, and left its arguments like this.
   */
  public static String trapped(String exception, Object[] arguments) {
    return "throws " + exception + " leaving " + Arrays.deepToString(arguments);
  }

  private static final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, ByteArrayOutputStream> classes;

    InMemory(Map<String, ByteArrayOutputStream> classes) {
      super(JAVAC.getStandardFileManager(null, Locale.ROOT, UTF_8));
      this.classes = classes;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("memory:///" + classes.size()), kind) {
        @Override
        public OutputStream openOutputStream() {
          return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
        }
      };
    }
  }
}

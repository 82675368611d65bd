package dev.flipbook.hosts.agent.profile;

import dev.flipbook.hosts.agent.hook.Mismatch;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the classes that a profile names: the compiler's, and then those in the profile's jars. */
final class Classes {
  private final List<URL> jars = new ArrayList<>();

  /** One for each copy of a compiler, which the classes in the jars are linked against. */
  private final ClassValue<Loaded> beside =
      new ClassValue<>() {
        @Override
        protected Loaded computeValue(Class<?> type) {
          return new Loaded(
              new URLClassLoader(jars.toArray(new URL[0]), type.getClassLoader()),
              new ConcurrentHashMap<>());
        }
      };

  private record Loaded(ClassLoader loader, Map<String, Class<?>> classes) {}

  void addJar(Path jar) {
    if (!Files.exists(jar)) {
      throw new IllegalArgumentException("there is no " + jar);
    }
    try {
      jars.add(jar.toUri().toURL());
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException("Java can't load classes from " + jar, e);
    }
  }

  Class<?> find(Class<?> known, String name) {
    Loaded loaded = beside.get(known);
    Class<?> type = loaded.classes.get(name);
    if (type == null) {
      try {
        type = Class.forName(name, false, loaded.loader);
      } catch (ClassNotFoundException e) {
        throw new Mismatch("there is no class " + name);
      }
      loaded.classes.put(name, type);
    }
    return type;
  }
}

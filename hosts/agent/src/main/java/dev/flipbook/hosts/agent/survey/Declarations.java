package dev.flipbook.hosts.agent.survey;

import dev.flipbook.hosts.agent.hook.Members;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Which class declares which method. Reflection would load every class that a signature names. */
final class Declarations {
  private static final double NEARLY_ALL = 0.9;

  private final Map<String, Set<String>> methods = new ConcurrentHashMap<>();

  void add(ClassReader reader) {
    Set<String> names = new HashSet<>();
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            if ((access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) == 0) {
              names.add(name.intern());
            }
            return null;
          }
        },
        ClassReader.SKIP_CODE);
    methods.put(reader.getClassName().replace('/', '.'), Set.copyOf(names));
  }

  /**
   * Returns the most general type that has the method of a call, so that {@code fold.run(ir)} and
   * {@code dce.run(ir)} belong together. A type of another library, such as a function, is too
   * general.
   */
  String originOf(Site site, Class<?> receiver) {
    Class<?> origin = null;
    for (Class<?> type : Members.supertypes(receiver)) {
      origin = type.getName().equals(site.owner) ? type : origin;
    }
    if (origin == null) {
      return site.owner;
    }
    for (Class<?> type : Members.supertypes(origin)) {
      if (type.isAssignableFrom(origin)
          && library(type.getName()).equals(library(site.owner))
          && methods.getOrDefault(type.getName(), Set.of()).contains(site.method)) {
        origin = type;
      }
    }
    return origin.getName();
  }

  /** Returns a subtype whose own method serves nearly all the implementations, or else the type. */
  String narrowed(String type, String method, Collection<Class<?>> implementations) {
    Map<String, Integer> counts = new HashMap<>();
    for (Class<?> each : implementations) {
      Class<?> declaring = each;
      while (declaring != null
          && !methods.getOrDefault(declaring.getName(), Set.of()).contains(method)) {
        declaring = declaring.getSuperclass();
      }
      counts.merge(declaring == null ? type : declaring.getName(), 1, Integer::sum);
    }
    return counts.entrySet().stream()
        .filter(each -> each.getValue() >= NEARLY_ALL * implementations.size())
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(type);
  }

  /** Returns the first two names of a class's package. */
  static String library(String className) {
    int first = className.indexOf('.');
    int second = className.indexOf('.', first + 1);
    return className.substring(0, Math.max(0, Math.max(first, second)));
  }
}

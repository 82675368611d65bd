package dev.flipbook.hosts.agent.hook;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Which classes extend which, in one loader. It reads class files, because loading a class while
 * another is being rewritten would let that one slip past the agent.
 */
final class Hierarchy {
  private final Map<String, Set<String>> supertypes = new ConcurrentHashMap<>();

  /** Takes in the class that is being loaded, which may have no file. */
  void learn(ClassLoader loader, ClassReader defined) {
    supertypes.put(defined.getClassName(), collect(loader, defined));
  }

  /** Returns a class and all that it extends or implements, by the names in class files. */
  Set<String> supertypesOf(ClassLoader loader, String name) {
    Set<String> known = supertypes.get(name);
    if (known == null) {
      ClassReader reader = read(loader, name);
      known = reader == null ? Set.of(name) : collect(loader, reader);
      supertypes.put(name, known);
    }
    return known;
  }

  /**
   * Returns the methods that the class being loaded declares, and then those that it inherits, or
   * null if a supertype can't be read.
   */
  @Nullable Set<String> methodsOf(ClassLoader loader, ClassReader defined) {
    Set<String> found = new LinkedHashSet<>();
    for (String type : collect(loader, defined)) {
      ClassReader reader = type.equals(defined.getClassName()) ? defined : read(loader, type);
      if (reader == null) {
        return null;
      }
      reader.accept(
          new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] exceptions) {
              if (!name.startsWith("<")) {
                found.add(name);
              }
              return null;
            }
          },
          ClassReader.SKIP_CODE);
    }
    return found;
  }

  private Set<String> collect(ClassLoader loader, ClassReader reader) {
    Set<String> all = new LinkedHashSet<>(List.of(reader.getClassName()));
    if (reader.getSuperName() != null) {
      all.addAll(supertypesOf(loader, reader.getSuperName()));
    }
    for (String each : reader.getInterfaces()) {
      all.addAll(supertypesOf(loader, each));
    }
    return all;
  }

  private static @Nullable ClassReader read(ClassLoader loader, String name) {
    try (InputStream in = loader.getResourceAsStream(name + ".class")) {
      return in == null ? null : new ClassReader(in);
    } catch (IOException | IllegalArgumentException unreadable) {
      return null;
    }
  }
}

package dev.flipbook.frontend;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class whose members can be looked up: one from the source, or one of the JDK's. */
sealed interface JavaClass permits SourceClass, JdkClass {
  /** Returns the name with its package, and dots before nested classes. */
  String qualifiedName();

  String packageName();

  /** Returns the field that this class itself declares. */
  @Nullable JavaField field(String name);

  /** Returns the methods that this class itself declares. */
  List<JavaMethod> methods(String name);

  /** Returns the class that this class itself declares. */
  @Nullable JavaClass member(String name);

  boolean isInterface();

  /** Returns the name of a class in a package, which may be the default one, or in a class. */
  static String join(String container, String name) {
    return container.isEmpty() ? name : container + "." + name;
  }
}

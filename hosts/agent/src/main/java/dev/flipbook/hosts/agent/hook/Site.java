package dev.flipbook.hosts.agent.hook;

import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * What is known of a hooked call from its instruction. Its types are only names, since the program
 * may lack their classes, or have no access to them, and still make the call.
 *
 * @param hooks those that it may be meant for. The first that fits its receiver gets it.
 */
record Site(
    List<Hook> hooks,
    boolean isStatic,
    String method,
    String descriptor,
    List<Type> parameters,
    Type result) {
  /** Returns whether the code in the caller can hand on this value as the call's result. */
  boolean canReturn(@Nullable Object value, @Nullable Object[] values, Class<?> caller) {
    if (result.getSort() < Type.ARRAY) {
      return value != null && Type.getType(value.getClass()).equals(boxOf(result));
    }
    for (int i = 0; i < parameters.size(); i++) {
      if (value == values[i + 1] && parameters.get(i).equals(result)) {
        return true;
      }
    }
    return value == null || canCast(value, caller);
  }

  /** The rules of access are those of JVMS 5.4.4. */
  private boolean canCast(Object value, Class<?> caller) {
    Class<?> type;
    try {
      type =
          Class.forName(result.getInternalName().replace('/', '.'), false, caller.getClassLoader());
    } catch (ClassNotFoundException | LinkageError missing) {
      return false;
    }
    boolean samePackage =
        type.getClassLoader() == caller.getClassLoader()
            && type.getPackageName().equals(caller.getPackageName());
    boolean exported =
        (type.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
            && caller.getModule().canRead(type.getModule())
            && type.getModule().isExported(type.getPackageName(), caller.getModule());
    return type.isInstance(value) && (samePackage || exported);
  }

  static Type boxOf(Type primitive) {
    String name =
        switch (primitive.getSort()) {
          case Type.VOID -> "Void";
          case Type.BOOLEAN -> "Boolean";
          case Type.CHAR -> "Character";
          case Type.BYTE -> "Byte";
          case Type.SHORT -> "Short";
          case Type.INT -> "Integer";
          case Type.FLOAT -> "Float";
          case Type.LONG -> "Long";
          case Type.DOUBLE -> "Double";
          default -> throw new IllegalArgumentException(primitive + " is not primitive");
        };
    return Type.getObjectType("java/lang/" + name);
  }
}

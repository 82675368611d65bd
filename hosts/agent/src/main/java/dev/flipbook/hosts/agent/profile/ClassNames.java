package dev.flipbook.hosts.agent.profile;

import dev.flipbook.hosts.agent.boot.Bridge;

/** Names a pass for its class. */
public final class ClassNames {
  private ClassNames() {}

  /**
   * The JVM numbers the classes of lambdas anew in each run, so those are named for where they are
   * written. A method reference is named for its method.
   */
  public static String ofPass(Class<?> type) {
    String name = type.getName().substring(type.getName().lastIndexOf('.') + 1);
    if (name.contains("$$Lambda")) {
      String method = Bridge.nameOf(type);
      return method.isEmpty() ? name.substring(0, name.indexOf("$$Lambda")) + ".lambda" : method;
    }
    String simple = type.isAnonymousClass() ? name : type.getSimpleName();
    return simple.length() > 1 && simple.endsWith("$")
        ? simple.substring(0, simple.length() - 1)
        : simple;
  }
}

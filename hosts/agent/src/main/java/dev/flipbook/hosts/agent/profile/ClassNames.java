package dev.flipbook.hosts.agent.profile;

/** Names a pass for its class. */
public final class ClassNames {
  private ClassNames() {}

  /**
   * The JVM numbers the classes of lambdas anew in each run, so those are named for where they are
   * written.
   */
  public static String ofPass(Class<?> type) {
    String name = type.getName().substring(type.getName().lastIndexOf('.') + 1);
    if (name.contains("$$Lambda")) {
      return name.substring(0, name.indexOf("$$Lambda")) + ".lambda";
    }
    String simple = type.isAnonymousClass() ? name : type.getSimpleName();
    return simple.length() > 1 && simple.endsWith("$")
        ? simple.substring(0, simple.length() - 1)
        : simple;
  }
}

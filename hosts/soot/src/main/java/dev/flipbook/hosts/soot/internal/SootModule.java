package dev.flipbook.hosts.soot.internal;

/**
 * Soot's jar declares no module name, so this module can't require one that will last. It finds
 * Soot at run time instead, on the class path or the module path.
 */
public final class SootModule {
  private SootModule() {}

  /** Lets this module read Soot's. Call it before any class of Soot is named. */
  public static void read() {
    try {
      Class<?> soot = Class.forName("soot.Body", false, SootModule.class.getClassLoader());
      SootModule.class.getModule().addReads(soot.getModule());
    } catch (ClassNotFoundException e) {
      throw new NoClassDefFoundError("flipbook-soot needs Soot (org.soot-oss:soot) beside it");
    }
  }
}

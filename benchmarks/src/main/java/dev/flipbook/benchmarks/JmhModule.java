package dev.flipbook.benchmarks;

import dev.flipbook.benchmarks.internal.StepBenchmark;
import java.util.List;

/**
 * JMH's jar declares no module name, so this module can't require one that will last. It finds JMH
 * at run time instead, on the class path or the module path.
 */
final class JmhModule {
  private static final Module OWN = JmhModule.class.getModule();

  private JmhModule() {}

  /** Lets this module read JMH's. Call it before any class of JMH is named. */
  static void read() {
    OWN.addReads(find());
  }

  /** Returns what a fork needs beside the class path, which is all that JMH passes on. */
  static List<String> forkArguments() {
    String modulePath = System.getProperty("jdk.module.path");
    if (modulePath == null) {
      return List.of();
    }
    String jmh = find().isNamed() ? find().getName() : "ALL-UNNAMED";
    String generated = StepBenchmark.class.getPackageName() + ".jmh_generated";
    return List.of(
        "--module-path=" + modulePath,
        "--add-modules=ALL-MODULE-PATH",
        "--add-reads=dev.flipbook.benchmarks=" + jmh,
        "--add-exports=dev.flipbook.benchmarks/" + generated + "=" + jmh);
  }

  private static Module find() {
    try {
      return Class.forName("org.openjdk.jmh.runner.Runner", false, OWN.getClassLoader())
          .getModule();
    } catch (ClassNotFoundException e) {
      throw new NoClassDefFoundError("flipbook-benchmarks needs JMH (jmh-core) beside it");
    }
  }
}

package dev.flipbook.hosts.soot;

import com.google.common.math.IntMath;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import soot.Body;
import soot.PackManager;
import soot.Scene;
import soot.ValueBox;
import soot.jimple.StaticInvokeExpr;

/** Optimizes with a faulty transform, runs the result, and exits 1 if its answer is wrong. */
final class Miscompiler {
  private Miscompiler() {}

  public static void main(String[] arguments) throws Exception {
    Path output = Path.of(arguments[0]);
    Guava.configure(
        output, List.of(IntMath.class.getName(), "com.google.common.primitives.SignedBytes"));
    Guava.plant(Miscompiler::spoil);
    SootWatcher.attach();
    Guava.optimize();
    PackManager.v().writeOutput();
    URL[] path = {
      output.toUri().toURL(), IntMath.class.getProtectionDomain().getCodeSource().getLocation()
    };
    try (URLClassLoader loader = new URLClassLoader(path, null)) {
      Object answer =
          loader
              .loadClass(IntMath.class.getName())
              .getMethod("mod", int.class, int.class)
              .invoke(null, 17, 5);
      System.exit(answer.equals(2) ? 0 : 1);
    }
  }

  static void spoil(Body body) {
    for (ValueBox box : body.getUseBoxes()) {
      if (box.getValue() instanceof StaticInvokeExpr call) {
        call.setMethodRef(Scene.v().getMethod("<java.lang.Math: int floorDiv(int,int)>").makeRef());
      }
    }
  }
}

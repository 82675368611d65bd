package dev.flipbook.hosts.soot;

import com.google.common.math.IntMath;
import dev.flipbook.pipeline.Flags;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import soot.Body;
import soot.BodyTransformer;
import soot.G;
import soot.PackManager;
import soot.Scene;
import soot.SootClass;
import soot.SootMethod;
import soot.Transform;
import soot.options.Options;
import soot.tagkit.VisibilityParameterAnnotationTag;

/** Optimizes classes of Guava on two threads. */
final class Guava {
  static final List<String> FEW =
      List.of(
          "com.google.common.math.IntMath",
          "com.google.common.base.Ascii",
          "com.google.common.primitives.SignedBytes");

  private Guava() {}

  /** Sets Soot up for these classes or, if there are none, for the whole jar. */
  static void configure(Path output, List<String> classes) {
    G.reset();
    List<String> arguments =
        new ArrayList<>(List.of("-O", "-allow-phantom-refs", "-pp", "-num-threads", "2"));
    arguments.addAll(List.of("-cp", jar(), "-d", output.toString()));
    arguments.addAll(classes.isEmpty() ? List.of("-process-dir", jar()) : classes);
    if (!Options.v().parse(arguments.toArray(String[]::new))) {
      throw new IllegalArgumentException(arguments.toString());
    }
  }

  static void optimize() {
    Scene.v().loadNecessaryClasses();
    PackManager.v().runPacks();
  }

  /** Adds a transform that acts on {@code IntMath.mod} alone. */
  static void plant(Consumer<Body> action) {
    BodyTransformer transformer =
        new BodyTransformer() {
          @Override
          protected void internalTransform(Body body, String phase, Map<String, String> options) {
            if (body.getMethod().getName().equals("mod")) {
              action.accept(body);
            }
          }
        };
    PackManager.v()
        .getPack("jop")
        .insertAfter(new Transform("jop.planted", transformer), "jop.cpf");
  }

  private static String jar() {
    try {
      return Path.of(IntMath.class.getProtectionDomain().getCodeSource().getLocation().toURI())
          .toString();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Writes the whole jar's classes to a directory, watched if {@code FLIPBOOK} is set. */
  public static void main(String[] arguments) {
    configure(Path.of(arguments[0]), List.of());
    if (!Flags.fromOutside().isEmpty()) {
      SootWatcher.attach();
    }
    optimize();
    // Soot's class writer crashes on some of Guava's parameter annotations, watched or not.
    for (SootClass type : Scene.v().getApplicationClasses()) {
      for (SootMethod method : type.getMethods()) {
        method.getTags().removeIf(VisibilityParameterAnnotationTag.class::isInstance);
      }
    }
    PackManager.v().writeOutput();
  }
}

package dev.flipbook.hosts.soot;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.PassContext;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import soot.Pack;
import soot.PackManager;
import soot.Scene;
import soot.SootClass;
import soot.SootMethod;
import soot.Transform;
import soot.options.Options;

/** One timed run of Soot's packs. Loading and writing are left out: they would hide the cost. */
public final class Packs implements Consumer<String> {
  private final Map<Transform, Pack> originals = new HashMap<>();
  private PassContext context;

  /** Loads the classes once. */
  public Packs() {
    Guava.configure(Path.of("unused"), Guava.FEW);
    Options.v().set_drop_bodies_after_load(false);
    Scene.v().loadNecessaryClasses();
    for (Pack pack : PackManager.v().allPacks()) {
      pack.forEach(transform -> originals.put(transform, pack));
    }
  }

  @Override
  public void accept(String flags) {
    originals.forEach(
        (transform, pack) -> {
          pack.insertAfter(transform, transform.getPhaseName());
          pack.remove(transform.getPhaseName());
        });
    if (!flags.isEmpty()) {
      if (context == null) {
        context = PassContext.builder().flags(Flags.parse(flags, "flags")).closeAtExit().build();
      }
      context.wrap(Runnable::run).execute(SootWatcher::attach);
    }
    for (SootClass type : Scene.v().getApplicationClasses()) {
      type.getMethods().forEach(SootMethod::releaseActiveBody);
    }
    PackManager.v().runPacks();
  }
}

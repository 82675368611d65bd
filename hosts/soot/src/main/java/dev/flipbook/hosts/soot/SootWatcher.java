package dev.flipbook.hosts.soot;

import dev.flipbook.hosts.soot.internal.SootModule;
import dev.flipbook.pipeline.PassContext;
import java.util.LinkedHashSet;
import java.util.Set;
import soot.Pack;
import soot.PackManager;
import soot.Transform;

/**
 * Makes each of Soot's transforms, on each method body, a step. The unit is the method's signature.
 * A whole-program transform is a step with no IR.
 *
 * <p>Attach after adding your own transforms and before the packs run. {@code G.reset()} detaches.
 */
public final class SootWatcher {
  private SootWatcher() {}

  /**
   * Watches in the thread's current context, instead of any earlier one. With none entered, that is
   * the one with the options of {@code FLIPBOOK}. Soot's workers need no binding.
   */
  public static void attach() {
    SootModule.read();
    PassContext context = PassContext.current();
    for (Pack pack : PackManager.v().allPacks()) {
      Set<String> names = new LinkedHashSet<>();
      pack.forEach(transform -> names.add(transform.getPhaseName()));
      for (String name : names) {
        Transform watched = WatchedTransform.of(pack.get(name), pack.getPhaseName(), context);
        // A pack has no way to replace, and remove takes the first of that name.
        pack.insertAfter(watched, name);
        pack.remove(name);
      }
    }
  }
}

package dev.flipbook.hosts.soot;

import static java.util.Objects.requireNonNull;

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

  /** Watches in the thread's current context, which has the options of {@code FLIPBOOK}. */
  public static void attach() {
    attach(PassContext.current());
  }

  /** Watches in this context, instead of any earlier one. Soot's workers need no binding. */
  public static void attach(PassContext context) {
    requireNonNull(context);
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

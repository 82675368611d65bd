package dev.flipbook.hosts.soot;

import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.StepHandle;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import soot.Body;
import soot.BodyTransformer;
import soot.SceneTransformer;
import soot.Transform;
import soot.Transformer;

/** Stands in for a transform in its pack. One that Soot's own options turn off makes no step. */
final class WatchedTransform extends Transform {
  /** The packs that build a body or the call graph, without which there is nothing to work on. */
  private static final Set<String> CONSTRUCTION = Set.of("jb", "jj", "cg", "shimple", "db");

  private final Transform original;

  private WatchedTransform(Transform original, Transformer watcher) {
    super(original.getPhaseName(), watcher);
    this.original = original;
  }

  static Transform of(Transform transform, String pack, PassContext context) {
    Transform original =
        transform instanceof WatchedTransform earlier ? earlier.original : transform;
    PassInfo optional = PassInfo.of(original.getPhaseName());
    PassInfo info = CONSTRUCTION.contains(pack) ? optional.asMandatory() : optional;
    if (original.getTransformer() instanceof BodyTransformer) {
      return new WatchedTransform(original, onBody(original, info, context));
    }
    return original.getTransformer() instanceof SceneTransformer
        ? new WatchedTransform(original, onScene(original, info, context))
        : original;
  }

  @Override
  public Transformer getTransformer() {
    return original.getTransformer();
  }

  @Override
  public String getDeclaredOptions() {
    return original.getDeclaredOptions();
  }

  @Override
  public String getDefaultOptions() {
    return original.getDefaultOptions();
  }

  @Override
  public void setDeclaredOptions(String options) {
    original.setDeclaredOptions(options);
  }

  @Override
  public void setDefaultOptions(String options) {
    original.setDefaultOptions(options);
  }

  /** Soot files phase options under the transform object, so this must find the original's. */
  @Override
  public boolean equals(@Nullable Object other) {
    return original.equals(other instanceof WatchedTransform watched ? watched.original : other);
  }

  @Override
  public int hashCode() {
    return original.hashCode();
  }

  private static Transformer onBody(Transform original, PassInfo info, PassContext context) {
    return new BodyTransformer() {
      @Override
      protected void internalTransform(Body body, String phase, Map<String, String> options) {
        Supplier<Body> ir = () -> body;
        StepHandle step = context.ask(info, body.getMethod().getSignature(), null, ir);
        if (!step.isAllowed()) {
          return;
        }
        // Transform.apply parses the options anew, which costs more than the step. Only a subclass
        // can do anything else there.
        if (original.getClass() == Transform.class) {
          BodyTransformer transformer = (BodyTransformer) original.getTransformer();
          step.run(ir, () -> transformer.transform(body, phase, options));
        } else {
          step.run(ir, () -> original.apply(body));
        }
      }
    };
  }

  private static Transformer onScene(Transform original, PassInfo info, PassContext context) {
    return new SceneTransformer() {
      @Override
      protected void internalTransform(String phase, Map<String, String> options) {
        StepHandle step = context.ask(info, "", null, () -> null);
        if (step.isAllowed()) {
          step.run(() -> null, original::apply);
        }
      }
    };
  }
}

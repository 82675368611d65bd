package dev.flipbook.pipeline.internal.context;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.PassContext;
import org.jspecify.annotations.Nullable;

/**
 * The context of passes that run in no other, and the watch that {@code FLIPBOOK} asks for. Both
 * last for the process.
 */
record DefaultContext(Context context, @Nullable Watch watch) {
  private static volatile @Nullable DefaultContext instance;

  static DefaultContext get() {
    DefaultContext known = instance;
    return known != null ? known : create();
  }

  static boolean isOfProcess(@Nullable Watch watch) {
    DefaultContext known = instance;
    return known != null && known.watch == watch;
  }

  // Not a static initializer: a bad option must stay one clear error, however often it is met.
  private static synchronized DefaultContext create() {
    DefaultContext created = instance;
    if (created == null) {
      Flags flags = Flags.fromOutside();
      Watch watch = flags.isEmpty() ? null : watch(flags);
      created = new DefaultContext(Context.withDefaults(watch), watch);
      instance = created;
    }
    return created;
  }

  private static @Nullable Watch watch(Flags flags) {
    PassContext.Builder builder = PassContext.builder().watchInnerContexts().closeAtExit();
    return ((Context) builder.warnings(Warnings::toRealStandardError).flags(flags).build())
        .outside();
  }
}

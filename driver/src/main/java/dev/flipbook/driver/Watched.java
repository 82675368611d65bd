package dev.flipbook.driver;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.InstrumentException;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Step;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs work in a context with the watching flags, and words the failure of a step. */
public final class Watched {
  private Watched() {}

  /** Runs work in a context that {@link #withFlags} has set up. */
  public static <R> R run(
      PassContext.Builder builder, WatchingFlags watching, Function<PassContext, R> work) {
    return run(withFlags(builder, watching), work);
  }

  /**
   * The command line's flags and those from outside make one list, so that each may qualify the
   * other.
   */
  public static PassContext.Builder withFlags(PassContext.Builder builder, WatchingFlags watching) {
    return withFlags(builder, inThisJvm(watching));
  }

  /**
   * Like {@link #withFlags(PassContext.Builder, WatchingFlags)}, for flags that the caller has
   * added to.
   */
  public static PassContext.Builder withFlags(PassContext.Builder builder, Flags flags) {
    return builder.ignoreOutsideFlags().flags(Flags.fromOutside().and(flags)).closeAtExit();
  }

  /** Returns the flags that were given, and refuses those that are for another process. */
  public static Flags inThisJvm(WatchingFlags watching) {
    Flags flags = watching.flags();
    if (flags.has("attach")) {
      throw new InputException("--attach is for watch and bisect, which run another program");
    }
    return flags;
  }

  static <R> R run(PassContext.Builder builder, Function<PassContext, R> work) {
    try (PassContext context = builder.enter()) {
      try {
        return work.apply(context);
      } catch (FlipbookException e) {
        throw e;
      } catch (Throwable e) {
        Step step = context.lastFailedStep().orElse(null);
        if (step == null || e instanceof OutOfMemoryError) {
          throw e;
        }
        FlipbookException failure = new FlipbookException(step + " failed: " + e + place(e), e);
        Stream.of(e.getSuppressed())
            .filter(InstrumentException.class::isInstance)
            .forEach(failure::addSuppressed);
        throw failure;
      }
    }
  }

  private static String place(Throwable failure) {
    return Stream.of(failure.getStackTrace())
        .filter(frame -> frame.getModuleName() == null && frame.getFileName() != null)
        .findFirst()
        .map(frame -> " (thrown at " + frame.getFileName() + ":" + frame.getLineNumber() + ")")
        .orElse("");
  }
}

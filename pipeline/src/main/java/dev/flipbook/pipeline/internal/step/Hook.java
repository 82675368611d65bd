package dev.flipbook.pipeline.internal.step;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.AnalysisUse;
import dev.flipbook.pipeline.Group;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.PipelineRun;
import dev.flipbook.pipeline.Rewrite;
import dev.flipbook.pipeline.SkipReason;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepRejectedException;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of {@link PassInstrument}, so that one piece of code can call any of them. */
enum Hook {
  ENTER_CONTEXT("enterContext"),
  NEEDS("needs"),
  PASS_NAMES("passNames"),
  ALLOWS_THREADS("allowsThreads"),
  SHOULD_RUN("shouldRun"),
  REASON_FOR_VETO("reasonForVeto"),
  SHOULD_REWRITE("shouldRewrite"),
  PASS_SKIPPED("passSkipped"),
  BEFORE_GROUP("beforeGroup"),
  BEFORE_PASS("beforePass"),
  AFTER_ANALYSIS("afterAnalysis"),
  AFTER_PASS("afterPass"),
  PASS_FAILED("passFailed"),
  PASS_REJECTED("passRejected"),
  AFTER_GROUP("afterGroup"),
  GROUP_FAILED("groupFailed"),
  AFTER_RUN("afterRun"),
  EXIT_CONTEXT("exitContext");

  /** For a class of instruments, the bits of the hooks that it overrides. */
  private static final ClassValue<Integer> OVERRIDDEN =
      new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
          int bits = 0;
          for (Method method : type.getMethods()) {
            for (Hook hook : values()) {
              boolean own = method.getDeclaringClass() != PassInstrument.class;
              bits |= own && hook.method.equals(method.getName()) ? hook.bit() : 0;
            }
          }
          return bits;
        }
      };

  private final String method;

  Hook(String method) {
    this.method = method;
  }

  static int overriddenBy(PassInstrument instrument) {
    return OVERRIDDEN.get(instrument.getClass());
  }

  @SuppressWarnings("EnumOrdinal") // A set of hooks is tested at each step, and never stored.
  int bit() {
    return 1 << ordinal();
  }

  String method() {
    return method;
  }

  /**
   * Calls this hook, and returns its answer if it has one.
   *
   * @param subject the step or the group, if the hook takes one
   * @param argument what the hook takes beside that
   */
  @SuppressWarnings("NullAway") // Each hook gets what it takes.
  @Nullable Object call(PassInstrument on, @Nullable Object subject, @Nullable Object argument) {
    // The switch is too large for the JIT to inline, and this is the one hook of a timed step.
    if (this != AFTER_PASS) {
      return callOther(on, subject, argument);
    }
    on.afterPass((Step) subject, (IrView) argument);
    return null;
  }

  @SuppressWarnings("NullAway") // Each hook gets what it takes.
  private @Nullable Object callOther(
      PassInstrument on, @Nullable Object subject, @Nullable Object argument) {
    switch (this) {
      case NEEDS -> {
        return requireNonNull(on.needs(), "it returned null");
      }
      case PASS_NAMES -> {
        return List.copyOf(requireNonNull(on.passNames(), "it returned null"));
      }
      case ALLOWS_THREADS -> {
        return on.allowsThreads((IrView) argument);
      }
      case SHOULD_RUN -> {
        return on.shouldRun((Step) subject, (IrView) argument);
      }
      case REASON_FOR_VETO -> {
        return on.reasonForVeto((Step) subject).orElse(null);
      }
      case SHOULD_REWRITE -> {
        return on.shouldRewrite((Step) subject, (Rewrite) argument);
      }
      case ENTER_CONTEXT -> on.enterContext((PassContext) argument);
      case PASS_SKIPPED -> on.passSkipped((Step) subject, (SkipReason) argument);
      case BEFORE_GROUP -> on.beforeGroup((Group) subject, (IrView) argument);
      case BEFORE_PASS -> on.beforePass((Step) subject, (IrView) argument);
      case AFTER_ANALYSIS -> on.afterAnalysis((Step) subject, (AnalysisUse) argument);
      case AFTER_PASS -> call(on, subject, argument);
      case PASS_FAILED -> on.passFailed((Step) subject, (Throwable) argument);
      case PASS_REJECTED -> on.passRejected((Step) subject, (StepRejectedException) argument);
      case AFTER_GROUP -> on.afterGroup((Group) subject, (IrView) argument);
      case GROUP_FAILED -> on.groupFailed((Group) subject, (Throwable) argument);
      case AFTER_RUN -> on.afterRun((PipelineRun) argument);
      case EXIT_CONTEXT -> on.exitContext((PassContext) argument);
    }
    return null;
  }
}

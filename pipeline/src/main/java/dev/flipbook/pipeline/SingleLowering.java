package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.internal.selection.Decision;
import dev.flipbook.pipeline.internal.step.LiveStep;
import dev.flipbook.pipeline.internal.step.PassBody;
import dev.flipbook.pipeline.internal.step.Settings;
import dev.flipbook.pipeline.internal.step.StepContext;
import dev.flipbook.pipeline.internal.step.ThreadState;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A mandatory step that may change the IR's type. */
final class SingleLowering<A, B> extends Lowering<A, B> {
  private final PassBody<A, B> body;

  SingleLowering(PassBody<A, B> body) {
    this.body = body;
  }

  @Override
  public String name() {
    return body.info().name();
  }

  @Override
  B run(ThreadState thread, StepContext context, A ir, @Nullable Set<String> changers) {
    Settings settings = context.settings();
    Decision decision = settings.decide(body.info(), thread, null);
    return requireNonNull(LiveStep.run(thread, settings, body, decision, ir));
  }

  @Override
  void visit(BiConsumer<PassInfo, Boolean> visitor) {
    visitor.accept(body.info(), true);
  }
}

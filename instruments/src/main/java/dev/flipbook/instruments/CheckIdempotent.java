package dev.flipbook.instruments;

import dev.flipbook.listing.Mask;
import dev.flipbook.listing.syntax.Notation;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepRejectedException;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Runs each pass that says it is {@linkplain PassInfo#asIdempotent idempotent} a second time, on a
 * copy of its output, and rejects the step if that changes anything. A mutable IR needs an adapter
 * that is {@link IrAdapter.Copying} or {@link IrAdapter.Parsing}.
 */
public final class CheckIdempotent implements PassInstrument {
  static final String NAME = "check-idempotent";

  private final MissingAbility missing = new MissingAbility(NAME + " can't copy", "Copying");
  private volatile boolean sawAny;

  /** Makes the instrument. */
  public CheckIdempotent() {}

  @Override
  public Needs needs() {
    return Needs.NOTHING.exceptOccurrences();
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    if (!step.info().isIdempotent() || step.isFromHost()) {
      return;
    }
    sawAny = true;
    Optional<Supplier<Object>> copies = Rerun.copiesOf(ir);
    if (copies.isEmpty()) {
      missing.lackedBy(ir.as(Object.class).orElseThrow(), step);
      return;
    }
    missing.checked();
    Object copy = copies.get().get();
    String once = ir.adapter().print(copy);
    String twice = ir.adapter().print(Rerun.apply(step, ir.adapter(), copy));
    if (!once.equals(twice)) {
      String diff =
          Notation.of(ir.syntax())
              .diff(once, twice, "after " + step.label(), "after a second run", Mask.NONE, false);
      throw new StepRejectedException(
          NAME, step + " is not idempotent: a second run changed the IR\n" + diff.stripTrailing());
    }
  }

  @Override
  public void exitContext(PassContext context) {
    missing.exit(context);
    if (!sawAny) {
      context.warnOnce(
          NAME + " checked nothing: no pass that ran is declared with PassInfo.asIdempotent");
    }
  }
}

package dev.flipbook.instruments;

import static java.util.Objects.requireNonNull;

import dev.flipbook.listing.Mask;
import dev.flipbook.listing.syntax.Notation;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Labels;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Prints a unified diff for each step that changed the IR. */
public final class PrintChanged implements PassInstrument {
  private final Output out;
  private final UnitFilter filter;
  private final @Nullable Predicate<String> units;
  private final Mask mask;

  /** The chosen units of each open step's input. With a filter, nothing else is printed. */
  private final Map<Step, String> inputs = new ConcurrentHashMap<>();

  /** Prints to standard error, in colour on a terminal. */
  public PrintChanged() {
    this(Output.standardError(), null, Mask.NONE);
  }

  /** Prints to {@code out}. */
  public PrintChanged(Appendable out) {
    this(Output.to(out), null, Mask.NONE);
  }

  private PrintChanged(Output out, @Nullable Predicate<String> units, Mask mask) {
    this.out = out;
    this.units = units;
    this.mask = mask;
    this.filter = new UnitFilter(units);
  }

  /** Returns an instrument that compares only the units whose names the filter accepts. */
  public PrintChanged onlyUnits(Predicate<String> units) {
    return new PrintChanged(out, requireNonNull(units), mask);
  }

  /**
   * Returns an instrument that overlooks decoration, and a consistent renaming of values and
   * labels.
   */
  public PrintChanged ignoringRenames() {
    return new PrintChanged(out, units, Mask.RENAMES);
  }

  @Override
  public Needs needs() {
    return filter.isSet() ? Needs.NOTHING : Needs.CHANGED.and(Needs.INPUT);
  }

  @Override
  public void beforePass(Step step, IrView ir) {
    if (filter.isSet()) {
      inputs.put(step, filter.text(ir).orElse(""));
    }
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    String chosen = filter.isSet() ? inputs.remove(step) : null;
    if (!step.changed().orElse(true)) {
      return;
    }
    String after = filter.text(ir).orElse("");
    String before = chosen != null ? chosen : step.input().text();
    if (!before.equals(after) && ir.isPresent()) {
      String label = Labels.oneLine(step.toString());
      String diff =
          Notation.of(ir.syntax())
              .diff(before, after, "before " + label, "after " + label, mask, out.hasColour());
      boolean onlyLineEnds =
          diff.isEmpty() && before.lines().toList().equals(after.lines().toList());
      out.printColoured(onlyLineEnds ? "// " + label + " changed only line ends\n" : diff);
    }
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    inputs.remove(step);
  }

  @Override
  public void exitContext(PassContext context) {
    filter.warnIfUnmatched(context);
  }
}

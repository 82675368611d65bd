package dev.flipbook.instruments;

import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Prints the IR before or after the passes with the given names, or occurrences ({@code dce#2}).
 */
public final class PassPrintingInstrument implements PassInstrument {
  private final List<String> before;
  private final List<String> after;
  private final IrPrinter printer;

  /** Prints to standard error. */
  public PassPrintingInstrument(Collection<String> before, Collection<String> after) {
    this(before, after, new IrPrinter(Output.standardError(), null));
  }

  /** Prints to {@code out}. */
  public PassPrintingInstrument(
      Collection<String> before, Collection<String> after, Appendable out) {
    this(before, after, new IrPrinter(Output.to(out), null));
  }

  private PassPrintingInstrument(
      Collection<String> before, Collection<String> after, IrPrinter printer) {
    this.before = List.copyOf(before);
    this.after = List.copyOf(after);
    this.printer = printer;
  }

  /** Returns an instrument that prints only the units whose names the filter accepts. */
  public PassPrintingInstrument onlyUnits(Predicate<String> units) {
    return new PassPrintingInstrument(before, after, printer.onlyUnits(units));
  }

  @Override
  public void beforePass(Step step, IrView ir) {
    if (before.stream().anyMatch(step::matches)) {
      printer.print("before", step, ir);
    }
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    if (after.stream().anyMatch(step::matches)) {
      printer.print("after", step, ir);
    }
  }

  @Override
  public void exitContext(PassContext context) {
    printer.exit(context);
  }

  @Override
  public Collection<String> passNames() {
    return Stream.concat(before.stream(), after.stream()).toList();
  }
}

package dev.flipbook.instruments;

import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import java.util.function.Predicate;

/** Prints the metadata and the output of every pass that runs. */
public final class PrintAfterAll implements PassInstrument {
  private final IrPrinter printer;

  /** Prints to standard error. */
  public PrintAfterAll() {
    this(new IrPrinter(Output.standardError(), null));
  }

  /** Prints to {@code out}. */
  public PrintAfterAll(Appendable out) {
    this(new IrPrinter(Output.to(out), null));
  }

  private PrintAfterAll(IrPrinter printer) {
    this.printer = printer;
  }

  /** Returns an instrument that prints only the units whose names the filter accepts. */
  public PrintAfterAll onlyUnits(Predicate<String> units) {
    return new PrintAfterAll(printer.onlyUnits(units));
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    printer.print("after", step, ir);
  }

  @Override
  public void exitContext(PassContext context) {
    printer.exit(context);
  }
}

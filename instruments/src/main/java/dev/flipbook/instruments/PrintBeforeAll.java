package dev.flipbook.instruments;

import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import java.util.function.Predicate;

/** Prints the metadata and the input of every pass that runs. */
public final class PrintBeforeAll implements PassInstrument {
  private final IrPrinter printer;

  /** Prints to standard error. */
  public PrintBeforeAll() {
    this(new IrPrinter(Output.standardError(), null));
  }

  /** Prints to {@code out}. */
  public PrintBeforeAll(Appendable out) {
    this(new IrPrinter(Output.to(out), null));
  }

  private PrintBeforeAll(IrPrinter printer) {
    this.printer = printer;
  }

  /** Returns an instrument that prints only the units whose names the filter accepts. */
  public PrintBeforeAll onlyUnits(Predicate<String> units) {
    return new PrintBeforeAll(printer.onlyUnits(units));
  }

  @Override
  public void beforePass(Step step, IrView ir) {
    printer.print("before", step, ir);
  }

  @Override
  public void exitContext(PassContext context) {
    printer.exit(context);
  }
}

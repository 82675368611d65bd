package dev.flipbook.instruments;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Json;
import dev.flipbook.text.Labels;
import java.util.function.Predicate;

/** Prints what passes {@linkplain dev.flipbook.pipeline.Scope#remark said}, as each step ends. */
public final class PrintRemarks implements PassInstrument {
  private final Output out;
  private final Predicate<String> units;
  private final boolean json;

  /** Prints to standard error. */
  public PrintRemarks() {
    this(Output.standardError(), unit -> true, false);
  }

  /** Prints to {@code out}. */
  public PrintRemarks(Appendable out) {
    this(Output.to(out), unit -> true, false);
  }

  private PrintRemarks(Output out, Predicate<String> units, boolean json) {
    this.out = out;
    this.units = units;
    this.json = json;
  }

  /** Returns an instrument that prints only the remarks on units that the filter accepts. */
  public PrintRemarks onlyUnits(Predicate<String> units) {
    return new PrintRemarks(out, requireNonNull(units), json);
  }

  /** Returns an instrument that prints each remark as a line of JSON. */
  public PrintRemarks asJson() {
    return new PrintRemarks(out, units, true);
  }

  @Override
  public Needs needs() {
    return Needs.REMARKS.exceptOccurrences();
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    print(step);
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    print(step);
  }

  private void print(Step step) {
    for (Remark remark : step.remarks()) {
      if (units.test(remark.unit())) {
        out.print(
            (json
                    ? Json.write(
                        Json.object(
                            "step",
                            step.number(),
                            "pass",
                            step.name(),
                            "unit",
                            remark.unit(),
                            "message",
                            remark.message(),
                            "location",
                            remark.location().map(String::valueOf).orElse(null)))
                    : Labels.oneLine("remark: " + step.label() + ": " + remark))
                + "\n");
      }
    }
  }
}

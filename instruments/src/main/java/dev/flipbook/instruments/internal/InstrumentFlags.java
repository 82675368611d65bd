package dev.flipbook.instruments.internal;

import dev.flipbook.instruments.CheckEach;
import dev.flipbook.instruments.CheckIdempotent;
import dev.flipbook.instruments.Deadline;
import dev.flipbook.instruments.PassPrintingInstrument;
import dev.flipbook.instruments.PassStatistics;
import dev.flipbook.instruments.PassTimingInstrument;
import dev.flipbook.instruments.PrintAfterAll;
import dev.flipbook.instruments.PrintBeforeAll;
import dev.flipbook.instruments.PrintChanged;
import dev.flipbook.instruments.PrintRemarks;
import dev.flipbook.instruments.StepLimit;
import dev.flipbook.instruments.TimeSummary;
import dev.flipbook.instruments.VerifyEach;
import dev.flipbook.instruments.Watchdog;
import dev.flipbook.pipeline.Flag;
import dev.flipbook.pipeline.FlagProvider;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.SkipReason;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Durations;
import dev.flipbook.text.WatchLog;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The table of this module's watching flags. */
public final class InstrumentFlags implements FlagProvider {
  private static final String IGNORE_RENAMES = "ignore-renames";

  /** A flag, and how it adds its instrument. */
  private record Row(Flag flag, BiConsumer<Flags, PassContext.Builder> add) {}

  // Checks come first, so that their afterPass runs last: the printers have then shown the fault.
  private static List<Row> table() {
    return List.of(
        one(
            Flag.of(
                "check-each",
                "Run the program after each step, and stop at the first that changes what it does."),
            flags -> {
              CheckEach check =
                  new CheckEach(flags.value("check-seed", InstrumentFlags::seed).orElse(0L));
              return flags.has(IGNORE_RENAMES) ? check.ignoringRenames() : check;
            }),
        modifier(Flag.of("check-seed", "N", "Draw other inputs for check-each.")),
        one(
            Flag.of(
                "check-idempotent",
                "Run each pass that says it is idempotent twice, and stop if that changes the IR."),
            flags -> new CheckIdempotent()),
        one(
            Flag.of("verify-each", "Run the IR's verifier after each step."),
            flags -> new VerifyEach()),
        one(
            Flag.of("limit", "N", "Skip every optional step numbered N or higher."),
            flags -> new StepLimit(flags.value("limit", InstrumentFlags::number).orElseThrow())),
        one(
            Flag.of(
                "deadline",
                "TIME",
                "Skip the optional passes that start after a run has taken this long."),
            flags -> new Deadline(flags.value("deadline", Durations::parse).orElseThrow())),
        modifier(
            Flag.of(
                ReportWriter.KEY,
                "FILE",
                "Add the timing and statistics to FILE, not to standard error.")),
        one(
            Flag.of(
                "watchdog", "TIME", "Report a step that has run this long (30s), while it runs."),
            flags -> new Watchdog(flags.value("watchdog", Durations::parse).orElseThrow())),
        report(
            Flag.of("pass-stats", "Show what passes counted."),
            PassStatistics::new,
            PassStatistics::render,
            PassStatistics::toJson),
        report(
            Flag.of("time-summary", "Show runs, changes, time and allocation by pass."),
            TimeSummary::new,
            TimeSummary::render,
            TimeSummary::toJson),
        report(
            Flag.of("time", "Show the timing tree."),
            PassTimingInstrument::new,
            PassTimingInstrument::render,
            PassTimingInstrument::toJson),
        printer(
            Flag.of("remarks", "Show what passes said they did or declined to do."),
            flags -> flags.has("json") ? new PrintRemarks().asJson() : new PrintRemarks(),
            PrintRemarks::onlyUnits),
        printer(
            Flag.of("print-before", "PASS", "Print the IR before this pass."),
            flags -> new PassPrintingInstrument(flags.values("print-before"), List.of()),
            PassPrintingInstrument::onlyUnits),
        printer(
            Flag.of("print-after", "PASS", "Print the IR after this pass."),
            flags -> new PassPrintingInstrument(List.of(), flags.values("print-after")),
            PassPrintingInstrument::onlyUnits),
        printer(
            Flag.of("print-before-all", "Print the IR before every pass."),
            flags -> new PrintBeforeAll(),
            PrintBeforeAll::onlyUnits),
        printer(
            Flag.of("print-after-all", "Print the IR after every pass."),
            flags -> new PrintAfterAll(),
            PrintAfterAll::onlyUnits),
        printer(
            Flag.of("print-changed", "Print a diff for each step that changed the IR."),
            flags ->
                flags.has(IGNORE_RENAMES)
                    ? new PrintChanged().ignoringRenames()
                    : new PrintChanged(),
            PrintChanged::onlyUnits),
        modifier(
            Flag.of(
                IGNORE_RENAMES,
                "In the diffs of print-changed and check-each, overlook values and labels that were only renamed.")));
  }

  @Override
  public List<Flag> flags() {
    return table().stream().map(Row::flag).toList();
  }

  @Override
  public void configure(Flags flags, PassContext.Builder context) {
    if (flags.has("check-seed") && !flags.has("check-each")) {
      throw new InputException("check-seed has no effect without check-each");
    }

    if (flags.has(ReportWriter.KEY)
        && Stream.of("time", "time-summary", "pass-stats").noneMatch(flags::has)) {
      throw new InputException("report has no effect without time, time-summary or pass-stats");
    }
    // Instruments exit in reverse order, so this line follows the tree.
    if (flags.has("attach") && flags.has("time")) {
      context.instruments(new TimeInNoStep(flags));
    }
    for (Row row : table()) {
      if (flags.has(row.flag.name())) {
        row.add.accept(flags, context);
      }
    }
    if (flags.has(WatchLog.KEY)) {
      context.instruments(new SignOfLife());
    }
  }

  private static Row one(Flag flag, Function<Flags, PassInstrument> instrument) {
    return new Row(flag, (flags, context) -> context.instruments(instrument.apply(flags)));
  }

  private static Row modifier(Flag flag) {
    return new Row(flag, (flags, context) -> {});
  }

  private static <I extends PassInstrument> Row printer(
      Flag flag, Function<Flags, I> instrument, BiFunction<I, Predicate<String>, I> narrow) {
    return one(
        flag,
        flags -> {
          I whole = instrument.apply(flags);
          return flags.units().map(units -> narrow.apply(whole, units)).orElse(whole);
        });
  }

  private static <I extends PassInstrument> Row report(
      Flag flag, Supplier<I> instrument, Function<I, String> text, Function<I, String> json) {
    return new Row(
        flag,
        (flags, context) -> {
          AtomicBoolean anyNamedRun = new AtomicBoolean();
          Function<I, String> form = flags.has("json") ? json : text;
          context.instrumentPerRun(
              () -> {
                I collector = instrument.get();
                return new ReportWriter(
                    flag.name(), flags, collector, () -> form.apply(collector), anyNamedRun);
              });
        });
  }

  private static long seed(String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("expected a whole number", e);
    }
  }

  private static long number(String text) {
    if (!text.matches("[0-9]{1,18}")) {
      throw new IllegalArgumentException("expected a whole number, 0 or more");
    }
    return Long.parseLong(text);
  }

  /** Tells {@code flipbook watch} that a pass was reached. */
  private static final class SignOfLife implements PassInstrument {
    private volatile boolean given;

    @Override
    public Needs needs() {
      return Needs.NOTHING.sumsOnly();
    }

    @Override
    public void passSkipped(Step step, SkipReason reason) {
      give();
    }

    @Override
    public void beforePass(Step step, IrView ir) {
      give();
    }

    private void give() {
      if (!given) {
        given = true;
        WatchLog.add(WatchLog.WATCHED, null);
      }
    }
  }
}

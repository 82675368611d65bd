package dev.flipbook.dump.internal.flags;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.dump.SaveReproducer;
import dev.flipbook.pipeline.Flag;
import dev.flipbook.pipeline.FlagProvider;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.text.Durations;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The watching flags that ask for a {@link DumpIR} or a {@link SaveReproducer}. */
public final class DumpFlags implements FlagProvider {
  private static final List<String> MODIFIERS =
      List.of(
          "refresh",
          "dump-changed",
          "dump-pass",
          "dump-budget",
          "dump-if-failed",
          "dump-if-slower",
          "dump-memory");

  @Override
  public List<Flag> flags() {
    return List.of(
        Flag.of(
            "dump",
            "DIR",
            "Write the IR after each step to a numbered file in DIR, which may hold {name} and {pid}."),
        Flag.of("refresh", "First remove the dumps that earlier runs wrote in the directory."),
        Flag.of("dump-changed", "Dump only the steps that changed the IR."),
        Flag.of("dump-pass", "PASS", "Dump only this pass, or one occurrence such as dce#2."),
        Flag.of("dump-budget", "SIZE", "Stop dumping at this size, such as 500k, 20M or 1G."),
        Flag.of("dump-if-failed", "Hold each run in memory, and dump it only if it fails."),
        Flag.of(
            "dump-if-slower",
            "TIME",
            "Hold each run in memory, and dump it only if it takes longer than this."),
        Flag.of("dump-memory", "SIZE", "How much of each run those two hold (64M)."),
        Flag.of("reproducer", "DIR", "On a failure, save what replays it."));
  }

  @Override
  public void configure(Flags flags, PassContext.Builder context) {
    configureDump(flags, context);
    Optional<SaveReproducer> reproducer =
        flags.value("reproducer", Path::of).map(SaveReproducer::new);
    if (reproducer.isPresent() && flags.isFromOutside("reproducer")) {
      context.instrumentPerRun(reproducer.get()::keepingOtherRuns);
    } else {
      reproducer.ifPresent(context::instruments);
    }
  }

  private static void configureDump(Flags flags, PassContext.Builder context) {
    if (!flags.has("dump")) {
      for (String modifier : MODIFIERS) {
        if (flags.has(modifier)) {
          throw new InputException(modifier + " has no effect without dump");
        }
      }
      return;
    }
    DumpIR.Builder dump =
        DumpIR.builder(flags.value("dump", DumpFlags::directory).orElseThrow())
            .onlyPasses(flags.values("dump-pass").toArray(new String[0]));
    if (flags.has("refresh")) {
      dump.refresh();
    }
    if (flags.has("dump-changed")) {
      dump.onlyChanged();
    }
    flags.units().ifPresent(dump::onlyUnits);
    flags.value("dump-budget", DumpFlags::bytes).ifPresent(dump::budget);
    if (flags.has("dump-if-failed")) {
      dump.onlyIfFailed();
    }
    flags.value("dump-if-slower", Durations::parse).ifPresent(dump::onlyIfSlower);
    flags.value("dump-memory", DumpFlags::bytes).ifPresent(dump::memory);
    if (flags.has("dump-memory") && !flags.has("dump-if-failed") && !flags.has("dump-if-slower")) {
      throw new InputException(
          "dump-memory has no effect without dump-if-failed or dump-if-slower");
    }
    if (flags.isFromOutside("dump")) {
      dump.keepOtherRuns();
    }
    context.instrumentPerRun(dump::build);
  }

  private static Path directory(String text) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException("expected a directory");
    }
    return Path.of(text);
  }

  private static long bytes(String text) {
    Matcher size =
        Pattern.compile("(\\d+(?:\\.\\d+)?) ?(?:([kmgt])i?)?b?")
            .matcher(text.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new IllegalArgumentException("expected a size such as 4096, 500k, 20M or 1G");
    }
    int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) + 1;
    return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
  }
}

package dev.flipbook.dump.internal;

import dev.flipbook.pipeline.Flag;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The table of a dump's options. A row makes the flag, its help, its check and its default, and the
 * code that writes the dump asks for the row's value.
 *
 * @param <T> the type of the value
 */
public final class DumpOption<T> {
  private static final List<DumpOption<?>> ALL = new ArrayList<>();

  public static final DumpOption<Boolean> REFRESH =
      toggle("refresh", "First remove the dumps that earlier runs wrote in the directory.");
  public static final DumpOption<Boolean> ONLY_CHANGED =
      toggle("dump-changed", "Dump only the steps that changed the IR.");
  public static final DumpOption<List<String>> PASSES =
      repeated("dump-pass", "PASS", "Dump only this pass, or one occurrence such as dce#2.");
  public static final DumpOption<Long> BUDGET =
      size("dump-budget", "Stop dumping at this size, such as 500k, 20M or 1G.", Long.MAX_VALUE);
  public static final DumpOption<Boolean> IF_FAILED =
      toggle("dump-if-failed", "Hold each run in memory, and dump it only if it fails.");
  public static final DumpOption<Optional<Duration>> IF_SLOWER =
      time(
          "dump-if-slower",
          "Hold each run in memory, and dump it only if it takes longer than this.");
  public static final DumpOption<Long> MEMORY =
      size(
          "dump-memory",
          "How much of each run those two hold (64M).",
          64 << 20,
          IF_FAILED,
          IF_SLOWER);

  private final Flag flag;
  private final T initial;
  private final Function<Flags, Optional<T>> reader;

  /** It has an effect only beside one of these, if there are any. */
  private final List<DumpOption<?>> needs;

  private DumpOption(
      Flag flag, T initial, Function<Flags, Optional<T>> reader, DumpOption<?>... needs) {
    this.flag = flag;
    this.initial = initial;
    this.reader = reader;
    this.needs = List.of(needs);
    ALL.add(this);
  }

  public static List<DumpOption<?>> all() {
    return List.copyOf(ALL);
  }

  public Flag flag() {
    return flag;
  }

  /** Returns the value that it has unless it is given. */
  public T initial() {
    return initial;
  }

  /**
   * Returns the value that some flags give it, if they do.
   *
   * @throws InputException if the value is bad, or would have no effect
   */
  public Optional<T> read(Flags flags) {
    Optional<T> value = flags.has(flag.name()) ? reader.apply(flags) : Optional.empty();
    List<String> others = needs.stream().map(other -> other.flag.name()).toList();
    if (value.isPresent() && !others.isEmpty() && others.stream().noneMatch(flags::has)) {
      throw new InputException(
          flag.name() + " has no effect without " + String.join(" or ", others));
    }
    return value;
  }

  private static DumpOption<Boolean> toggle(String name, String help) {
    return new DumpOption<>(Flag.of(name, help), false, flags -> Optional.of(true));
  }

  private static DumpOption<List<String>> repeated(String name, String label, String help) {
    return new DumpOption<>(
        Flag.of(name, label, help), List.of(), flags -> Optional.of(flags.values(name)));
  }

  private static DumpOption<Optional<Duration>> time(String name, String help) {
    return new DumpOption<>(
        Flag.of(name, "TIME", help),
        Optional.empty(),
        flags -> Optional.of(flags.value(name, Durations::parse)));
  }

  private static DumpOption<Long> size(
      String name, String help, long initial, DumpOption<?>... needs) {
    return new DumpOption<>(
        Flag.of(name, "SIZE", help), initial, flags -> flags.value(name, DumpOption::bytes), needs);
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

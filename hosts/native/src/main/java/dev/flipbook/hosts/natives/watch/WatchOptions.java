package dev.flipbook.hosts.natives.watch;

import dev.flipbook.pipeline.Flag;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The watching flags that a native compiler can follow.
 *
 * @param traces the directory for a trace, if one is wanted
 * @param report the file that the times are added to, or null for standard error
 */
record WatchOptions(
    @Nullable Path dump,
    boolean refresh,
    boolean time,
    boolean remarks,
    @Nullable Path traces,
    boolean json,
    @Nullable Path report,
    Predicate<String> runs,
    @Nullable Predicate<String> units) {
  private static final List<String> KNOWN =
      List.of(
          "dump",
          "refresh",
          "dump-changed",
          "time",
          "time-summary",
          "remarks",
          "trace",
          "output-dir",
          "output-format",
          "report",
          "json",
          "run",
          "unit",
          "attach");

  /**
   * Reads flags.
   *
   * @param sourceName gives the name that a symbol has in the source
   */
  static WatchOptions of(Flags flags, UnaryOperator<String> sourceName) {
    String attached = "--attach " + String.join(" and ", flags.values("attach"));
    for (Flag flag : Flags.known()) {
      if (flags.has(flag.name()) && !KNOWN.contains(flag.name())) {
        throw new InputException(
            "--"
                + flag.name()
                + " does not work with "
                + attached
                + ", which takes --dump, --time, --remarks, --trace, --run and --unit");
      }
    }
    if (!flags.values("output-format").stream().allMatch("json"::equals)) {
      throw new InputException("with " + attached + ", the only --output-format is json");
    }
    List<Pattern> runs =
        flags.values("run").stream()
            .map(
                regex -> Flags.NONE.with("run", regex).value("run", Pattern::compile).orElseThrow())
            .toList();
    WatchOptions options =
        new WatchOptions(
            flags.value("dump", WatchOptions::directory).orElse(null),
            flags.has("refresh"),
            flags.has("time") || flags.has("time-summary"),
            flags.has("remarks"),
            flags.has("trace") || flags.has("output-format")
                ? flags.value("output-dir", WatchOptions::directory).orElse(Path.of(""))
                : null,
            flags.has("json"),
            flags.value("report", Path::of).orElse(null),
            name ->
                runs.isEmpty() || runs.stream().anyMatch(regex -> regex.matcher(name).matches()),
            flags
                .units()
                .map(units -> units.or(symbol -> units.test(sourceName.apply(symbol))))
                .orElse(null));
    if (!options.prints() && !options.times()) {
      throw new InputException(
          attached + " needs something to do: give --dump, --time, --remarks or --trace");
    }
    if (options.units != null && !options.prints()) {
      throw new InputException("--unit has no effect without --dump or --remarks");
    }
    return options;
  }

  private static Path directory(String text) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException("expected a directory");
    }
    return Path.of(text);
  }

  boolean prints() {
    return dump != null || remarks;
  }

  boolean times() {
    return time || traces != null;
  }
}

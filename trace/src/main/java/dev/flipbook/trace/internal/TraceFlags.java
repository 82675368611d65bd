package dev.flipbook.trace.internal;

import dev.flipbook.pipeline.Flag;
import dev.flipbook.pipeline.FlagProvider;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.trace.JfrInstrument;
import dev.flipbook.trace.TraceInstrument;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringTokenizer;

/** The watching flags of this module, for {@link java.util.ServiceLoader}. */
public final class TraceFlags implements FlagProvider {
  /** Makes the provider. */
  public TraceFlags() {}

  @Override
  public List<Flag> flags() {
    return List.of(
        Flag.of("trace", "Write every step and task to trace files."),
        Flag.of("stats", "Write the statistics of each pass, task and domain."),
        Flag.of("kernel-trace", "Trace the kernels that run on devices too."),
        Flag.of("counters", "NAMES", "Record counters for each step, such as CPU_TIME,IR_SIZE."),
        Flag.of("output-format", "FORMATS", "Any of csv (the default), json, pftrace and jfr."),
        Flag.of("output-dir", "DIR", "Where trace files go. The default is the current directory."),
        Flag.of("jfr", "Send steps and tasks to a flight recording that you start yourself."));
  }

  @Override
  public void configure(Flags flags, PassContext.Builder context) {
    if (flags.toString().matches("(.*,)?output-format=\\w+,json(,.*)?")) {
      throw new InputException(
          "json after output-format is a key of its own: quote a list of formats, as in output-format='csv,json', or put the key first");
    }
    boolean summary = flags.has("stats") || flags.has("counters");
    boolean trace =
        flags.has("trace")
            || flags.has("kernel-trace")
            || flags.has("output-format")
            || (flags.has("output-dir") && !summary);
    if (trace || summary) {
      context.instruments(instrument(flags, trace));
    }
    if (flags.has("jfr")
        && Arrays.stream(words(flags, "output-format")).noneMatch("jfr"::equalsIgnoreCase)) {
      context.instruments(new JfrInstrument());
    }
  }

  private static PassInstrument instrument(Flags flags, boolean trace) {
    TraceInstrument.Builder builder =
        TraceInstrument.builder(flags.value("output-dir", Path::of).orElse(Path.of(".")));
    if (flags.has("output-format") || !trace) {
      builder.formats(words(flags, "output-format"));
    }
    if (flags.has("stats")) {
      builder.statistics();
    }
    if (flags.has("kernel-trace")) {
      builder.kernels();
    }
    return builder.counters(words(flags, "counters")).build();
  }

  /** Splits every value of a key at commas and blanks. */
  private static String[] words(Flags flags, String key) {
    List<String> words = new ArrayList<>();
    for (String value : flags.values(key)) {
      StringTokenizer tokens = new StringTokenizer(value, ", \t");
      if (!tokens.hasMoreTokens()) {
        throw new InputException("bad value '" + value + "' for " + key + ": expected a name");
      }
      while (tokens.hasMoreTokens()) {
        words.add(tokens.nextToken());
      }
    }
    return words.toArray(new String[0]);
  }
}

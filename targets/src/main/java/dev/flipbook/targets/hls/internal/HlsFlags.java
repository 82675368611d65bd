package dev.flipbook.targets.hls.internal;

import dev.flipbook.pipeline.Flag;
import dev.flipbook.pipeline.FlagProvider;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.targets.hls.HlsInstrument;
import dev.flipbook.targets.hls.Profiler;
import dev.flipbook.targets.hls.SynthesisConfig;
import dev.flipbook.targets.hls.Synthesizer;
import dev.flipbook.text.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;

/** The watching flag {@code hls}, and those that qualify it. */
public final class HlsFlags implements FlagProvider {
  /** For {@link ServiceLoader}. */
  public HlsFlags() {}

  @Override
  public List<Flag> flags() {
    return List.of(
        Flag.of("hls", "Show each task's cycles and resources after each step that changed it."),
        Flag.of("hls-synthesizer", "NAME", "For hls: estimate, the default, or vitis."),
        Flag.of("hls-part", "PART", "For hls: the chip."),
        Flag.of("hls-clock", "NS", "For hls: the clock period."),
        Flag.of("hls-work-dir", "DIR", "For hls: where each task gets a directory."));
  }

  @Override
  public void configure(Flags flags, PassContext.Builder context) {
    if (!flags.has("hls")) {
      for (Flag flag : flags()) {
        if (flags.has(flag.name())) {
          throw new InputException(flag.name() + " has no effect without hls");
        }
      }
      return;
    }
    SynthesisConfig defaults = new SynthesisConfig();
    SynthesisConfig config =
        defaults
            .withPart(flags.value("hls-part", part -> part).orElse(defaults.part()))
            .withClock(flags.value("hls-clock", HlsFlags::period).orElse(defaults.clock()));
    Synthesizer synthesizer =
        flags.value("hls-synthesizer", Synthesizer::named).orElseGet(Synthesizer::estimate);
    HlsInstrument instrument =
        new HlsInstrument(
            new Profiler(synthesizer),
            flags.value("hls-work-dir", Path::of).orElse(null),
            config,
            flags.units().orElse(name -> true));
    context.instruments(
        instrument,
        new PassInstrument() {
          @Override
          public Needs needs() {
            return instrument.needs();
          }

          @Override
          public void exitContext(PassContext closing) {
            Terminal.ERR.print(
                flags.has("json") ? instrument.toJson() + "\n" : instrument.render());
          }
        });
  }

  private static double period(String text) {
    if (!text.matches("[0-9]+(\\.[0-9]+)?")) {
      throw new IllegalArgumentException("expected nanoseconds, such as 3.33");
    }
    return Double.parseDouble(text);
  }
}

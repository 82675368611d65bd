package dev.flipbook.dump.internal.flags;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.dump.SaveReproducer;
import dev.flipbook.dump.internal.DumpOption;
import dev.flipbook.pipeline.Flag;
import dev.flipbook.pipeline.FlagProvider;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.PassContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The watching flags that ask for a {@link DumpIR} or a {@link SaveReproducer}. */
public final class DumpFlags implements FlagProvider {

  @Override
  public List<Flag> flags() {
    List<Flag> flags = new ArrayList<>();
    flags.add(
        Flag.of(
            "dump",
            "DIR",
            "Write the IR after each step to a numbered file in DIR, which may hold {name} and {pid}."));
    DumpOption.all().forEach(option -> flags.add(option.flag()));
    flags.add(Flag.of("reproducer", "DIR", "On a failure, save what replays it."));
    return flags;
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
      for (DumpOption<?> option : DumpOption.all()) {
        if (flags.has(option.flag().name())) {
          throw new InputException(option.flag().name() + " has no effect without dump");
        }
      }
      return;
    }
    DumpIR.Builder dump =
        DumpIR.builder(flags.value("dump", DumpFlags::directory).orElseThrow()).flags(flags);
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
}

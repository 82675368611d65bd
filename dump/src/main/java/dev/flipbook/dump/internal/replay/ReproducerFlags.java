package dev.flipbook.dump.internal.replay;

import dev.flipbook.dump.SaveReproducer;
import dev.flipbook.pipeline.Flag;
import dev.flipbook.pipeline.FlagProvider;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.PassContext;
import java.nio.file.Path;
import java.util.List;

/** The watching flag that asks for a {@link SaveReproducer}. */
public final class ReproducerFlags implements FlagProvider {
  @Override
  public List<Flag> flags() {
    return List.of(Flag.of("reproducer", "DIR", "On a failure, save what replays it."));
  }

  @Override
  public void configure(Flags flags, PassContext.Builder context) {
    flags.value("reproducer", Path::of).map(SaveReproducer::new).ifPresent(context::instruments);
  }
}

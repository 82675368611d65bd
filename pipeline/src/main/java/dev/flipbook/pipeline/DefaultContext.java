package dev.flipbook.pipeline;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The context of passes that run in no other, and the instruments from outside: those that {@code
 * FLIPBOOK} asks for. Both last for the process.
 */
final class DefaultContext {
  private static volatile @Nullable DefaultContext instance;

  private final PassContext context;

  /** The context that holds the instruments and names from outside, if there are any. */
  private final @Nullable PassContext outside;

  private final List<Supplier<? extends PassInstrument>> perRun;
  private final @Nullable RunPicker picker;

  /** A server's every run would say the same, as when the disk is full. */
  private final Set<Class<?>> warnedOf = ConcurrentHashMap.newKeySet();

  private DefaultContext(Flags flags) {
    PassContext.Builder builder = PassContext.builder().asOutside();
    this.picker = flags.has(RunPicker.KEY) ? new RunPicker(flags) : null;
    if (picker != null) {
      builder.instruments(picker);
    }
    builder.flags(flags);
    this.perRun = builder.perRunFactories();
    if (picker != null) {
      builder.removePerRunInstruments();
    }
    this.outside = flags.isEmpty() ? null : builder.closeAtExit().build();
    // It is not the outside context itself, so that the program can't reach those instruments.
    this.context =
        PassContext.builder().clock(System::nanoTime).openUnder(picker == null ? outside : null);
  }

  static PassContext get() {
    return instance().context;
  }

  /** Returns the context from which an unnamed one gets the instruments from outside, if any. */
  static @Nullable PassContext outside() {
    DefaultContext known = instance();
    return known.picker == null ? known.outside : null;
  }

  /** Opens the context that holds a named run's own instruments from outside, if it gets any. */
  static @Nullable PassContext openOutsideOf(String name, LongSupplier clock) {
    DefaultContext known = instance();
    if (known.outside == null || (known.picker != null && !known.picker.picks(name))) {
      return null;
    }
    PassContext.Builder builder = PassContext.builder().asOutside().name(name).clock(clock);
    known.perRun.forEach(builder::instrumentPerRun);
    return builder.openUnder(known.outside);
  }

  /** Returns true the first time that an instrument of this class is dropped. */
  static boolean isFirstDrop(PassInstrument instrument) {
    DefaultContext known = instance;
    return known == null || known.warnedOf.add(instrument.getClass());
  }

  private static DefaultContext instance() {
    DefaultContext known = instance;
    return known != null ? known : create();
  }

  // Not a static initializer: a bad option must stay one clear error, however often it is met.
  private static synchronized DefaultContext create() {
    DefaultContext created = instance;
    if (created == null) {
      created = new DefaultContext(Flags.fromOutside());
      instance = created;
    }
    return created;
  }
}

package dev.flipbook.pipeline.internal.context;

import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.internal.selection.PassFilter;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link PassContext.Builder} was told. What is null comes from the parent, or is the
 * default.
 *
 * @param picker chooses the named runs that a context which watches inner ones is to watch
 */
public record ContextOptions(
    List<Given> instruments,
    List<IrAdapter<?>> adapters,
    PassFilter filter,
    @Nullable Integer optLevel,
    @Nullable Integer threads,
    @Nullable LongSupplier clock,
    @Nullable Consumer<String> warnings,
    @Nullable String name,
    @Nullable RunPicker picker,
    Set<Switch> switches) {

  /** The builder's methods that take no argument. */
  public enum Switch {
    CHECK_INSTRUMENTS,
    INHERIT,
    IGNORE_OUTSIDE_FLAGS,
    WATCH_INNER_CONTEXTS,
    CLOSE_AT_EXIT
  }

  /**
   * An instrument as the builder got it.
   *
   * @param perRun makes the one that takes its place in each named run, if there is to be one
   * @param droppable whether the program must go on if it fails
   */
  public record Given(
      PassInstrument instrument,
      @Nullable Supplier<? extends PassInstrument> perRun,
      boolean droppable) {}

  static ContextOptions defaults() {
    return new ContextOptions(
        List.of(), List.of(), PassFilter.none(), null, null, null, null, null, null, Set.of());
  }

  boolean has(Switch wanted) {
    return switches.contains(wanted);
  }
}

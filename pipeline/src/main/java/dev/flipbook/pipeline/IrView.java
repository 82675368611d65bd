package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.step.LiveView;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The IR as an instrument sees it. Its text is made on demand, once per event, and shared by all
 * instruments. A view is valid only during the hook that received it.
 */
public abstract sealed class IrView permits LiveView {
  /** Called by the pass manager. */
  protected IrView() {}

  /**
   * If this is a unit of a {@link ForEach}, returns the IR around it, such as a function's module,
   * with this unit as it is now. An instrument that reads it must not {@linkplain
   * PassInstrument#allowsThreads allow threads}, which would be changing the other units.
   */
  public abstract Optional<IrView> enclosing();

  /** Returns whether there is an IR. A host may have none yet, or none any more. */
  public abstract boolean isPresent();

  /** Returns whether there is an IR and {@link #text} can print it. */
  public abstract boolean isPrintable();

  /**
   * Returns the IR's text, which is empty if there is no IR.
   *
   * @throws FlipbookException if the IR has no adapter, and its fields are too many or closed
   */
  public abstract String text();

  /**
   * Returns the text of the units whose names the filter accepts, or nothing if it accepts none.
   * Only those are printed. A step that has a unit counts as that unit. An IR that can't be split
   * is given whole, with one warning.
   */
  public abstract Optional<String> text(Predicate<String> units);

  /** Returns the SHA-256 of the text, in hexadecimal. */
  public abstract String fingerprint();

  /** Returns the IR itself, to read, if it is of this type. */
  public abstract <T> Optional<T> as(Class<T> type);

  /**
   * Returns the IR's adapter, which accepts the object that {@link #as} gives. An absent IR has the
   * adapter of an empty text.
   */
  public abstract IrAdapter<Object> adapter();

  /**
   * Returns the adapter that says how the text is spelt: its extension, its names and so on. For a
   * unit whose own adapter says none of that, it is the adapter of the IR around the unit.
   */
  public abstract IrAdapter<?> syntax();

  /**
   * Returns a view that stays valid after the hook, and that later changes to the IR don't reach.
   * Of an immutable IR it holds the object. A mutable one is printed now, and only its text is
   * left.
   */
  public abstract IrView keep();
}

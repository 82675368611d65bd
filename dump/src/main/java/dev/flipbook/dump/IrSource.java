package dev.flipbook.dump;

import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Step;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A step's input or output, from which a {@link Recording} takes as little as it needs. */
interface IrSource {
  /**
   * Returns the IR if it never changes, so that meeting the same object again needs no printing.
   */
  @Nullable Object immutable();

  IrAdapter<Object> adapter();

  IrAdapter<?> syntax();

  /** Returns the class of the IR. */
  Class<?> type();

  /** Returns the text of the units that are dumped, or nothing if the filter accepts none. */
  Optional<String> text();

  /** Returns the {@link UnitIndex} of that text, if it needs one. */
  @Nullable String index(String text);

  /** Reads from a view, which must still be valid. Returns null if there is no IR. */
  static @Nullable IrSource of(Step step, IrView view, @Nullable Predicate<String> units) {
    if (!view.isPresent()) {
      return null;
    }
    IrSource ir = new Viewed(step, view, units);
    return view.isPrintable()
        ? ir
        : new Unprintable(ir.adapter(), ir.type(), "its fields can't be printed");
  }

  /** Returns this IR with its text at hand, or as {@link Unprintable} if its printer fails. */
  default IrSource print() {
    return this;
  }

  /** An IR that is printed on demand. */
  record Viewed(Step step, IrView view, @Nullable Predicate<String> units) implements IrSource {
    @Override
    public @Nullable Object immutable() {
      return adapter().isImmutable() ? view.as(Object.class).orElse(null) : null;
    }

    @Override
    public IrAdapter<Object> adapter() {
      return view.adapter();
    }

    @Override
    public IrAdapter<?> syntax() {
      return view.syntax();
    }

    @Override
    public Class<?> type() {
      return view.as(Object.class).<Class<?>>map(Object::getClass).orElse(Object.class);
    }

    @Override
    public IrSource print() {
      try {
        return new Printed(adapter(), syntax(), type(), immutable(), text(), this::index);
      } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
        // Not the message, which may differ at each step and would then be warned of at each.
        return new Unprintable(adapter(), type(), "printing it threw " + e.getClass().getName());
      }
    }

    @Override
    public Optional<String> text() {
      return units == null ? Optional.of(view.text()) : view.text(units);
    }

    @Override
    public @Nullable String index(String text) {
      try {
        return UnitIndex.of(view, step.unitPath().isWhole(), units, text);
      } catch (RuntimeException
          | AssertionError
          | StackOverflowError
              e) { // The IR that an adapter trips over is the very one that the user wants to see.
        step.context()
            .warnOnce(
                "some dumps can't be read unit by unit, or lack their locations: printUnits or locate threw "
                    + e.getClass().getName());
        return null;
      }
    }
  }

  /** An IR that has been printed. */
  record Printed(
      IrAdapter<Object> adapter,
      IrAdapter<?> syntax,
      Class<?> type,
      @Nullable Object immutable,
      Optional<String> text,
      Function<String, @Nullable String> indexer)
      implements IrSource {
    @Override
    public @Nullable String index(String text) {
      return indexer.apply(text);
    }
  }

  /** An IR that has no text, and why. */
  record Unprintable(IrAdapter<Object> adapter, Class<?> type, String reason) implements IrSource {
    @Override
    public IrAdapter<?> syntax() {
      return adapter;
    }

    @Override
    public @Nullable Object immutable() {
      return null;
    }

    @Override
    public Optional<String> text() {
      return Optional.empty();
    }

    @Override
    public @Nullable String index(String text) {
      return null;
    }
  }
}

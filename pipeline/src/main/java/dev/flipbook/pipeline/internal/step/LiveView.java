package dev.flipbook.pipeline.internal.step;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.pipeline.internal.ir.Adapters;
import dev.flipbook.pipeline.internal.ir.Content;
import dev.flipbook.pipeline.internal.ir.DefaultAdapter;
import dev.flipbook.pipeline.internal.ir.Identities;
import dev.flipbook.pipeline.internal.structure.Unprintable;
import dev.flipbook.pipeline.internal.unit.UnitList;
import dev.flipbook.pipeline.internal.unit.UnitState;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The IR of one event, or a snapshot of it. */
public final class LiveView extends IrView {
  private final PassContext context;
  private final UnitPath unit;

  /** If the IR is a unit of a {@link ForEach}, the state of the worker that has it. */
  private final @Nullable UnitState place;

  private @Nullable Supplier<?> supplier;
  private @Nullable Object ir;
  private @Nullable IrAdapter<Object> adapter;
  private @Nullable IrAdapter<?> syntax;
  private @Nullable String text;
  private @Nullable Unprintable unprintable;
  private @Nullable String fingerprint;
  private @Nullable LiveView enclosing;
  private boolean expired;

  /**
   * Makes a view of an IR that is either given or fetched on demand.
   *
   * @param state the thread's, if this is the IR of a step that starts or ends there now
   */
  LiveView(
      PassContext context,
      UnitPath unit,
      @Nullable Object ir,
      @Nullable Supplier<?> supplier,
      @Nullable UnitState state) {
    this.context = context;
    this.unit = unit;
    this.ir = ir;
    this.supplier = supplier;
    this.place = state != null && state.listOfStep() != null ? state : null;
  }

  @Override
  public Optional<IrView> enclosing() {
    Object present = resolve();
    UnitList<?, ?> list = place == null ? null : place.listOfStep();
    if (enclosing == null && list != null && present != null) {
      Object whole = list.with(requireNonNull(place).index(), present);
      enclosing = new LiveView(context, list.outer().path(), whole, null, list.outer());
    }
    return Optional.ofNullable(enclosing);
  }

  @Override
  public boolean isPresent() {
    return resolve() != null || text != null;
  }

  @Override
  public boolean isPrintable() {
    if (text == null
        && unprintable == null
        && isPresent()
        && adapter() == DefaultAdapter.BY_FIELDS) {
      try {
        text();
      } catch (Unprintable e) {
        unprintable = e;
        context.warnOnce(
            "can't tell what steps did to "
                + requireNonNull(ir).getClass().getName()
                + ": "
                + e.getMessage());
      }
    }
    return isPresent() && unprintable == null;
  }

  @Override
  public String text() {
    Object present = resolve();
    if (unprintable != null) {
      throw unprintable;
    }
    if (text == null && present != null) {
      text = print(present);
    }
    return text == null ? "" : text;
  }

  private String print(Object present) {
    return place != null && adapter() instanceof DefaultAdapter fallback
        ? fallback.print(present, place::isBeyond)
        : adapter().print(present);
  }

  @Override
  public Optional<String> text(Predicate<String> units) {
    if (!unit.isWhole()) {
      return units.test(unit.toString()) ? Optional.of(text()) : Optional.empty();
    }
    Object present = resolve();
    if (present != null && adapter() instanceof IrAdapter.Splitting<Object> splitting) {
      Collection<String> texts = splitting.printUnits(present, units).values();
      return texts.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", texts));
    }
    if (present != null) {
      context.warnOnce(
          present.getClass().getName()
              + " is shown whole: choosing units needs an adapter that implements IrAdapter.Splitting");
    }
    return Optional.of(text());
  }

  @Override
  public String fingerprint() {
    String content = text();
    try {
      if (fingerprint == null) {
        byte[] digest = MessageDigest.getInstance("SHA-256").digest(content.getBytes(UTF_8));
        fingerprint = HexFormat.of().formatHex(digest);
      }
      return fingerprint;
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  @Override
  public <T> Optional<T> as(Class<T> type) {
    Object present = resolve();
    return type.isInstance(present) ? Optional.of(type.cast(present)) : Optional.empty();
  }

  @Override
  public IrAdapter<Object> adapter() {
    Object present = resolve();
    if (adapter == null) {
      adapter = context.adapterFor(present == null ? "" : present);
    }
    return adapter;
  }

  @Override
  public IrAdapter<?> syntax() {
    if (syntax == null) {
      IrAdapter<?> found = adapter();
      for (UnitList<?, ?> list = place == null ? null : place.listOfStep();
          list != null;
          list = list.outer().listOfStep()) {
        found = Adapters.syntaxOf(found, context.adapterFor(list.container()));
      }
      syntax = found;
    }
    return syntax;
  }

  @Override
  public LiveView keep() {
    boolean printable = isPrintable();
    Object kept = printable && adapter().isImmutable() ? ir : null;
    LiveView snapshot = new LiveView(context, unit, kept, null, null);
    if (printable) {
      snapshot.adapter = adapter;
      snapshot.syntax = syntax();
      snapshot.text = kept == null ? text() : text;
    }
    return snapshot;
  }

  private @Nullable Object resolve() {
    if (expired) {
      throw new IllegalStateException(
          "an IrView is valid only during its hook, and not with Needs.sumsOnly; keep its text instead");
    }
    if (supplier != null) {
      ir = supplier.get();
      supplier = null;
    }
    return ir;
  }

  /** Compares with a snapshot. Returns null if the texts can't tell, or there are none. */
  @Nullable Boolean differsFrom(LiveView before) {
    if (before.ir != null && before.ir == resolve()) {
      return false;
    }
    if (!before.isPrintable() || !isPrintable()) {
      return null;
    }
    if (before.ir != null && ir != null) {
      return !Content.same(before.adapter(), before.ir, adapter(), ir, other -> false);
    }
    if (ir != null && Identities.hideChanges(context, ir.getClass(), before.text(), text())) {
      return null;
    }
    return !before.text().equals(text());
  }

  /** Prints the IR anew, for the checking mode. */
  String reprint() {
    Object present = resolve();
    try {
      return present != null && isPrintable() ? print(present) : "";
    } catch (RuntimeException | StackOverflowError e) {
      // The instrument whose hook is being checked is not to blame.
      context.warnOnce(
          "check-instruments can't print the IR at some steps: " + e.getClass().getName());
      return "";
    }
  }

  /** It writes nothing to a view that has expired, since threads share the one that none reads. */
  void expire() {
    if (!expired) {
      expired = true;
      supplier = null;
      ir = null;
      text = null;
      if (enclosing != null) {
        enclosing.expire();
      }
    }
  }
}

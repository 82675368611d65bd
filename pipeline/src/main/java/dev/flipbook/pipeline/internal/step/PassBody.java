package dev.flipbook.pipeline.internal.step;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.Option;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Scope;
import dev.flipbook.pipeline.internal.unit.UnitState;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The function of a pass, with its options. Immutable. */
public final class PassBody<A, B> {
  private static final AtomicInteger MADE = new AtomicInteger();

  private final int serial = MADE.getAndIncrement();
  private final PassInfo info;
  private final @Nullable Function<A, B> plain;
  private final @Nullable BiFunction<A, Scope, B> scoped;

  /** The options that were set, as they were written and as they were parsed. */
  private final Map<String, String> options;

  private final Map<Option<?>, Object> values;

  /** For a pass that covers all units in one step: the names of those that it leaves alone. */
  private final Set<String> skipped;

  /** For a pass that runs again outside its ForEach: where {@link Scope#outer} finds results. */
  private final @Nullable UnitState origin;

  private PassBody(
      PassInfo info,
      @Nullable Function<A, B> plain,
      @Nullable BiFunction<A, Scope, B> scoped,
      Map<String, String> options,
      Map<Option<?>, Object> values,
      Set<String> skipped,
      @Nullable UnitState origin) {
    this.info = requireNonNull(info);
    this.plain = plain;
    this.scoped = scoped;
    this.options = options;
    this.values = values;
    this.skipped = skipped;
    this.origin = origin;
  }

  public static <A, B> PassBody<A, B> of(PassInfo info, Function<A, B> function) {
    return new PassBody<>(info, requireNonNull(function), null, Map.of(), Map.of(), Set.of(), null);
  }

  public static <A, B> PassBody<A, B> withScope(PassInfo info, BiFunction<A, Scope, B> function) {
    return new PassBody<>(info, null, requireNonNull(function), Map.of(), Map.of(), Set.of(), null);
  }

  /** Returns another function under this one's name and options. */
  public <M> PassBody<M, M> withFunction(BiFunction<M, Scope, M> function) {
    return new PassBody<>(info, null, function, options, values, skipped, origin);
  }

  /** Returns this as something that always runs, with the enclosing results that a unit has. */
  public PassBody<A, B> asMandatory(@Nullable UnitState unit) {
    UnitState inside = unit != null && unit.isInsideForEach() ? unit : origin;
    return new PassBody<>(info.asMandatory(), plain, scoped, options, values, skipped, inside);
  }

  public PassBody<A, B> skipping(Set<String> units) {
    return new PassBody<>(info, plain, scoped, options, values, units, origin);
  }

  public PassBody<A, B> with(String name, String text) {
    for (Option<?> option : info.options()) {
      if (option.name().equals(name)) {
        Map<Option<?>, Object> parsed = new HashMap<>(values);
        try {
          parsed.put(option, option.parse(text));
        } catch (IllegalArgumentException e) {
          throw new InputException(
              "bad value '" + text + "' for " + name + " of " + info.name() + ": " + e.getMessage(),
              e);
        }
        Map<String, String> written = new TreeMap<>(options);
        written.put(name, text);
        return new PassBody<>(
            info, plain, scoped, Collections.unmodifiableMap(written), parsed, skipped, origin);
      }
    }
    List<String> known = info.options().stream().map(Option::name).toList();
    throw new InputException(
        info.name()
            + " has no option '"
            + name
            + "'; it takes "
            + (known.isEmpty() ? "none" : String.join(", ", known)));
  }

  public PassInfo info() {
    return info;
  }

  public Map<String, String> options() {
    return options;
  }

  @SuppressWarnings("unchecked") // The value came from this option's parser.
  <V> V valueOf(Option<V> option) {
    return (V) values.getOrDefault(option, option.defaultValue());
  }

  boolean skips(UnitState unit) {
    return !skipped.isEmpty() && skipped.contains(unit.path().name());
  }

  @Nullable UnitState origin() {
    return origin;
  }

  /** Returns a number that differs from those of the passes that were made about the same time. */
  int serial() {
    return serial;
  }

  public boolean takesScope() {
    return plain == null;
  }

  public Function<A, B> plain() {
    return requireNonNull(plain);
  }

  BiFunction<A, Scope, B> scoped() {
    return requireNonNull(scoped);
  }

  B checked(@Nullable B result) {
    if (result == null) {
      throw new NullPointerException(info.name() + " returned null instead of an IR");
    }
    return result;
  }
}

package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The function of a pass with its settings, and the two ways to run it: watched or not. */
final class PassBody<A, B> {
  final PassInfo info;
  final Map<String, String> options;
  private final Map<Option<?>, Object> values;
  private final @Nullable Function<A, B> plain;
  private final @Nullable BiFunction<A, Scope, B> scoped;

  // Kept so that an unwatched run allocates nothing. Scope is immutable, so a race is harmless.
  private @Nullable Scope lastUnwatchedScope;

  private PassBody(
      PassInfo info,
      Map<String, String> options,
      Map<Option<?>, Object> values,
      @Nullable Function<A, B> plain,
      @Nullable BiFunction<A, Scope, B> scoped) {
    this.info = requireNonNull(info);
    this.options = options;
    this.values = values;
    this.plain = plain;
    this.scoped = scoped;
  }

  static <A, B> PassBody<A, B> of(PassInfo info, Function<A, B> function) {
    return new PassBody<>(info, Map.of(), Map.of(), requireNonNull(function), null);
  }

  static <A, B> PassBody<A, B> withScope(PassInfo info, BiFunction<A, Scope, B> function) {
    return new PassBody<>(info, Map.of(), Map.of(), null, requireNonNull(function));
  }

  /** Returns this alone, as something that always runs. */
  Lowering<A, B> asLowering() {
    return new SingleLowering<>(new PassBody<>(info.asMandatory(), options, values, plain, scoped));
  }

  PassBody<A, B> with(String name, String text) {
    for (Option<?> option : info.options()) {
      if (option.name().equals(name)) {
        Map<Option<?>, Object> moreValues = new HashMap<>(values);
        try {
          moreValues.put(option, option.parse(text));
        } catch (IllegalArgumentException e) {
          throw new InputException(
              "bad value '" + text + "' for " + name + " of " + info.name() + ": " + e.getMessage(),
              e);
        }
        Map<String, String> moreOptions = new TreeMap<>(options);
        moreOptions.put(name, text);
        return new PassBody<>(
            info, Collections.unmodifiableMap(moreOptions), moreValues, plain, scoped);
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

  /** Runs a pass that is on. Returns null if an instrument vetoed it. */
  @Nullable B run(Lane lane, PassContext context, long occurrence, Demand demand, A ir) {
    Audience audience = context.lineage.audience;
    if (audience.isEmpty()) {
      return runUnwatched(context, ir);
    }
    Step step =
        step(
            lane,
            context,
            audience,
            context.numbering.next(),
            occurrence,
            demand == Demand.OPTIONAL);
    if (!StepEvents.start(lane, step, ir)) {
      return null;
    }
    B result;
    try {
      result = call(ir, scoped == null ? null : new Scope(context, values, step));
    } catch (Throwable cause) {
      StepEvents.fail(lane, step, cause);
      throw cause;
    }
    StepEvents.end(lane, step, result);
    return result;
  }

  B runUnwatched(PassContext context, A ir) {
    long number = context.numbering.next();
    try {
      return call(ir, scoped == null ? null : unwatchedScope(context));
    } catch (Throwable cause) {
      context.lineage.blame(
          new Step(context, Audience.NONE, info, this, "", number, 0, false, null, null), cause);
      throw cause;
    }
  }

  void skip(Lane lane, PassContext context, long occurrence, Demand demand) {
    if (!context.lineage.audience.isEmpty()) {
      skip(lane, context, occurrence, demand.reason(info, context), false);
    }
  }

  void skip(Lane lane, PassContext context, long occurrence, SkipReason reason, boolean numbered) {
    long number = numbered ? context.numbering.next() : Step.NO_NUMBER;
    StepEvents.skip(
        lane, step(lane, context, context.lineage.audience, number, occurrence, false), reason);
  }

  private Step step(
      Lane lane,
      PassContext context,
      Audience audience,
      long number,
      long occurrence,
      boolean optional) {
    Step parent = lane.parentIn(context);
    return new Step(
        context,
        audience,
        info,
        this,
        "",
        number,
        occurrence,
        optional,
        parent,
        lane.groupIn(context, parent));
  }

  private Scope unwatchedScope(PassContext context) {
    Scope scope = lastUnwatchedScope;
    if (scope == null || scope.context() != context) {
      scope = new Scope(context, values, null);
      lastUnwatchedScope = scope;
    }
    return scope;
  }

  private B call(A ir, @Nullable Scope scope) {
    B result = plain != null ? plain.apply(ir) : requireNonNull(scoped).apply(ir, scope);
    if (result == null) {
      throw new NullPointerException(info.name() + " returned null instead of an IR");
    }
    return result;
  }
}

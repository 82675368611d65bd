package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.internal.selection.Decision;
import java.util.ArrayList;
import java.util.List;

/** What the manager knows about a pass apart from its body. Immutable. */
public final class PassInfo {
  private final String name;
  private final int optLevel;
  private final Decision firmness;
  private final String description;
  private final List<Option<?>> options;
  private final Promises promises;

  /** What a pass says of its own effects. */
  private record Promises(
      List<Analysis<?, ?>> preserved, boolean reportsChanges, boolean idempotent) {}

  private PassInfo(
      String name,
      int optLevel,
      Decision firmness,
      String description,
      List<Option<?>> options,
      Promises promises) {
    this.name = name;
    this.optLevel = optLevel;
    this.firmness = firmness;
    this.description = description;
    this.options = options;
    this.promises = promises;
  }

  /** Describes an optional pass of level 0. */
  public static PassInfo of(String name) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a pass needs a name");
    }
    return new PassInfo(
        name, 0, Decision.OPTIONAL, "", List.of(), new Promises(List.of(), false, false));
  }

  /** Returns a copy that is on only in contexts of at least this level. */
  public PassInfo withOptLevel(int optLevel) {
    if (optLevel < 0) {
      throw new IllegalArgumentException("the opt level of " + name + " is negative: " + optLevel);
    }
    return new PassInfo(name, optLevel, firmness, description, options, promises);
  }

  /** Returns a copy that always runs: nothing can veto it, and disabling it is an error. */
  public PassInfo asMandatory() {
    return isMandatory()
        ? this
        : new PassInfo(name, optLevel, Decision.MANDATORY, description, options, promises);
  }

  /**
   * Returns a copy that no instrument can veto, so that {@code limit} and bisection leave it on. It
   * can still be disabled by name. This suits one of several ways to do a job that must be done.
   */
  public PassInfo asEssential() {
    return isMandatory()
        ? this
        : new PassInfo(name, optLevel, Decision.ESSENTIAL, description, options, promises);
  }

  /** Returns a copy with one line that says what the pass does. */
  public PassInfo withDescription(String description) {
    return new PassInfo(name, optLevel, firmness, requireNonNull(description), options, promises);
  }

  /** Returns a copy that takes these options. */
  public PassInfo withOptions(Option<?>... options) {
    return new PassInfo(name, optLevel, firmness, description, List.of(options), promises);
  }

  /** Returns a copy that leaves the results of these analyses true, so that they are kept. */
  public PassInfo preserving(Analysis<?, ?>... analyses) {
    List<Analysis<?, ?>> all = new ArrayList<>(promises.preserved);
    all.addAll(List.of(analyses));
    return with(new Promises(List.copyOf(all), promises.reportsChanges, promises.idempotent));
  }

  /**
   * Returns a copy that has changed the IR unless it calls {@link Scope#unchanged}. A {@link
   * Fixpoint} of only such passes need not print the IR.
   */
  public PassInfo reportingChanges() {
    return with(new Promises(promises.preserved, true, promises.idempotent));
  }

  /**
   * Returns a copy that says a second run changes nothing. The key {@code check-idempotent} tries
   * it.
   */
  public PassInfo asIdempotent() {
    return with(new Promises(promises.preserved, promises.reportsChanges, true));
  }

  private PassInfo with(Promises other) {
    return new PassInfo(name, optLevel, firmness, description, options, other);
  }

  /** Returns the analyses that the pass preserves. */
  public List<Analysis<?, ?>> preserved() {
    return promises.preserved;
  }

  /** Returns whether the pass has changed the IR unless it calls {@link Scope#unchanged}. */
  public boolean reportsChanges() {
    return promises.reportsChanges;
  }

  /** Returns whether a second run of the pass should change nothing. */
  public boolean isIdempotent() {
    return promises.idempotent;
  }

  /** Returns the name of the pass. */
  public String name() {
    return name;
  }

  /** Returns the lowest level of context in which the pass is on. */
  public int optLevel() {
    return optLevel;
  }

  /** Returns whether the pass always runs. */
  public boolean isMandatory() {
    return firmness == Decision.MANDATORY;
  }

  /** Returns whether instruments can't veto the pass: it is essential or mandatory. */
  public boolean isEssential() {
    return firmness != Decision.OPTIONAL;
  }

  /** Returns what the pass does, or the empty string. */
  public String description() {
    return description;
  }

  /** Returns the options that the pass takes. */
  public List<Option<?>> options() {
    return options;
  }

  @Override
  public String toString() {
    String kind = isMandatory() ? ", mandatory" : isEssential() ? ", essential" : "";
    return name + " (opt level " + optLevel + kind + ")";
  }
}

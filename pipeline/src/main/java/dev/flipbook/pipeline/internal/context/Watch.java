package dev.flipbook.pipeline.internal.context;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.internal.context.ContextOptions.Given;
import dev.flipbook.pipeline.internal.selection.PassFilter;
import dev.flipbook.pipeline.internal.step.Caller;
import dev.flipbook.pipeline.internal.step.EnteredInstrument;
import dev.flipbook.pipeline.internal.step.Numbering;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The instruments and pass names that one {@link Caller} gave, and its count of steps. A context
 * has one for the program, and may have one from outside: that of {@code FLIPBOOK}, of a test that
 * watches inner contexts, or of a named run beneath either.
 */
final class Watch {
  /** The context that the instruments enter, and whose closing exits them. */
  private final Context owner;

  private final @Nullable Watch parent;
  private final Caller caller;
  private final Numbering numbering;
  private final PassFilter filter;
  private final Warnings warnings;
  private final boolean checksInstruments;

  /** The other contexts that this watches. A program need not close them, so they are weak. */
  private final Map<Context, Boolean> watched = Collections.synchronizedMap(new WeakHashMap<>(2));

  private volatile List<Given> given = List.of();
  private volatile List<EnteredInstrument> instruments = List.of();

  Watch(
      Context owner,
      @Nullable Watch parent,
      Caller caller,
      Numbering numbering,
      PassFilter filter,
      Warnings warnings,
      boolean checksInstruments) {
    this.owner = owner;
    this.parent = parent;
    this.caller = caller;
    this.numbering = numbering;
    this.filter = filter;
    this.warnings = warnings;
    this.checksInstruments = checksInstruments || (parent != null && parent.checksInstruments);
  }

  /** Makes the watch of a named run beneath this one. It counts its steps from 0. */
  Watch forRun(Context run) {
    return new Watch(run, this, caller, new Numbering(), new PassFilter(filter), warnings, false);
  }

  /** Enters a new instrument in the place of each of the parent's that is made per run. */
  void enterPerRun() {
    List<Given> fresh = new ArrayList<>();
    for (Given each : requireNonNull(parent).given) {
      if (each.perRun() != null) {
        fresh.add(new Given(each.perRun().get(), null, true));
      }
    }
    enter(fresh, true);
  }

  /**
   * Enters instruments, of which there must be none yet.
   *
   * @param withPerRun false if only named runs are watched, which bring their own
   */
  synchronized void enter(List<Given> all, boolean withPerRun) {
    List<EnteredInstrument> entering = new ArrayList<>();
    for (Given each : all) {
      if (withPerRun || each.perRun() == null) {
        boolean droppable = each.droppable() || caller == Caller.OUTSIDE;
        entering.add(
            new EnteredInstrument(
                each.instrument(), caller, droppable ? why -> dropped(each, why) : null));
      }
    }
    EnteredInstrument.enterAll(entering, owner);
    entering.forEach(each -> filter.mention(each.passNames()));
    given = all;
    instruments = entering;
    changed();
  }

  /** Exits the instruments in reverse, and returns the first failure. */
  synchronized @Nullable FlipbookException exit() {
    List<EnteredInstrument> leaving = instruments;
    if (leaving.isEmpty()) {
      return null;
    }
    instruments = List.of();
    changed();
    return EnteredInstrument.exitAll(leaving, owner);
  }

  /** A server's every run would say the same, as when the disk is full, so one warning is all. */
  private void dropped(Given which, String reason) {
    changed();
    warnings.sayOnce(
        which.instrument().getClass().getName(), reason + "; the program goes on without it");
  }

  private void changed() {
    contexts().forEach(Context::takeNewSettings);
  }

  /** Adds the instruments and filters of this watch and those above it, the outermost first. */
  void addTo(List<EnteredInstrument> all, List<PassFilter> filters) {
    if (parent != null && caller == Caller.PROGRAM) {
      parent.addTo(all, filters);
    } else if (parent != null) {
      // A named run has its own filter, and its own instruments of those that are made per run.
      parent.instruments.stream().filter(each -> !parent.isPerRun(each)).forEach(all::add);
    }
    all.addAll(instruments);
    all.removeIf(EnteredInstrument::isDropped);
    if (!filter.isEmpty()) {
      filters.add(filter);
    }
  }

  private boolean isPerRun(EnteredInstrument entered) {
    return given.stream()
        .anyMatch(each -> each.perRun() != null && each.instrument() == entered.instrument());
  }

  /** Lets a context follow the changes to this watch and to those above it, or ends that. */
  void setWatched(Context context, boolean isWatched) {
    for (Watch each = this; each != null; each = each.parent) {
      if (each.owner != context) {
        each.watched.compute(context, (key, old) -> isWatched ? true : null);
      }
    }
  }

  /** Returns the owner, and the open contexts that this watches. */
  Set<Context> contexts() {
    Set<Context> all = new LinkedHashSet<>(List.of(owner));
    synchronized (watched) {
      all.addAll(watched.keySet());
    }
    return all;
  }

  Watch outermost() {
    return parent == null ? this : parent.outermost();
  }

  Context owner() {
    return owner;
  }

  List<EnteredInstrument> instruments() {
    return instruments;
  }

  Numbering numbering() {
    return numbering;
  }

  PassFilter filter() {
    return filter;
  }

  Warnings warnings() {
    return warnings;
  }

  boolean checksInstruments() {
    return checksInstruments;
  }
}

package dev.flipbook.dump.read;

import dev.flipbook.pipeline.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A recorded run of a compiler: a dump directory of Flipbook, TVM, LLVM or MLIR, or a print log of
 * LLVM or MLIR. The IR stays on disk and is read when it is asked for.
 *
 * <pre>{@code
 * try (Run run = Run.open(Path.of("pass_ir"))) {
 *   RunStep step = run.select("dce#2").get(0);
 *   run.change(step).ifPresent(change -> System.out.print(change.unified("before", "after", false)));
 * }
 * }</pre>
 *
 * <p>Any method throws {@link InputException} if a file of the run can't be read.
 */
public final class Run implements AutoCloseable {
  final Path path;
  final History history;
  final @Nullable Predicate<String> units;
  final Consumer<String> progress;
  private final List<RunStep> steps;
  private final Closeable resource;

  private Run(
      Path path,
      History history,
      @Nullable Predicate<String> units,
      Consumer<String> progress,
      Closeable resource) {
    this.path = path;
    this.history = history;
    this.units = units;
    this.progress = progress;
    this.resource = resource;
    this.steps =
        units == null
            ? Collections.unmodifiableList(history.steps())
            : history.steps().stream().filter(step -> concerns(step, units)).toList();
  }

  /**
   * Opens a run, which is recognised by its content. One that was killed, is cut off or is still
   * being written is read up to its last whole step, and {@link #notices} says so.
   *
   * @throws InputException if it is missing, damaged or no run at all
   */
  public static Run open(Path path) {
    return open(path, status -> {});
  }

  /** Like {@link #open(Path)}. Long work on the run reports how far it is, in a few words. */
  public static Run open(Path path, Consumer<String> progress) {
    try {
      if (Files.isDirectory(path)) {
        return new Run(path, Readers.readDirectory(path, progress), null, progress, () -> {});
      }
      LogReader reader = new LogReader(path, progress);
      FileChannel channel = reader.open();
      try {
        return new Run(path, reader.read(channel), null, progress, channel);
      } catch (IOException | RuntimeException e) {
        channel.close();
        throw e;
      }
    } catch (IOException e) {
      throw Source.unreadable(path, e);
    }
  }

  /**
   * Returns this run as far as it concerns the functions or units that a filter accepts. Closing
   * either run closes both.
   */
  public Run onlyUnits(Predicate<String> filter) {
    return new Run(path, history, units == null ? filter : units.and(filter), progress, resource);
  }

  /** Returns the steps in start order, with the passes that were skipped. */
  public List<RunStep> steps() {
    return steps;
  }

  /** Returns what a user should be told about this run, such as that it is cut off. */
  public List<String> notices() {
    return List.copyOf(history.notices());
  }

  /** Returns the names of the functions or units as they first appear. The stream is lazy. */
  public Stream<String> units() {
    return steps.stream()
        .flatMap(step -> Stream.of(step.before, step.after))
        .filter(Objects::nonNull)
        .flatMap(listing -> listing.sections(units).stream())
        .map(Section::unit)
        .filter(unit -> !unit.isEmpty())
        .distinct();
  }

  /**
   * Returns the steps that a selector names: {@code 7}, {@code 007_dce}, {@code dce} or {@code
   * dce#2}. If some of them ran, the skipped ones are left out.
   *
   * @throws InputException if it names none
   */
  public List<RunStep> select(String selector) {
    return StepSelector.select(this, selector);
  }

  /** Returns what a step was given, if the run holds that. */
  public Optional<String> textBefore(RunStep step) {
    return Optional.ofNullable(step.before).map(listing -> text(listing, step.position - 1));
  }

  /**
   * Returns the IR after a step, if the run holds it. After a step on one unit it is that unit's
   * text, and after a skipped step it is the IR as it then was.
   */
  public Optional<String> textAfter(RunStep step) {
    if (step.after == null && leftIrAlone(step)) {
      return Optional.of(Listing.join(stateAt(step.position, scopeOf(step, step))))
          .filter(text -> !text.isEmpty());
    }
    return Optional.ofNullable(step.after).map(listing -> text(listing, step.position));
  }

  /** Returns what a step did, if the run holds both its input and its output. */
  public Optional<Change> change(RunStep step) {
    return change(step, history.noise());
  }

  /** Returns whether a step changed the IR, or nothing if that is unknown. */
  public Optional<Boolean> changed(RunStep step) {
    boolean recorded = leftIrAlone(step) || (step.changed != null && units == null);
    return changed(step, recorded ? null : change(step).orElse(null));
  }

  Optional<Boolean> changed(RunStep step, @Nullable Change change) {
    if (leftIrAlone(step)) {
      return Optional.of(false);
    }
    if (step.changed != null && units == null) {
      return Optional.of(step.changed);
    }
    return Optional.ofNullable(change)
        .map(c -> !c.isEmpty())
        .filter(any -> any || !step.partlyKnown);
  }

  /**
   * Returns the difference between the IR after one step and after another, if the run holds both.
   * Steps on different units are compared by the last text of every unit.
   */
  public Optional<Change> between(RunStep first, RunStep second) {
    if (Stream.of(first, second).anyMatch(step -> step.after == null && !leftIrAlone(step))) {
      return Optional.empty();
    }
    Predicate<String> scope = scopeOf(first, second);
    boolean alike =
        first.after != null
            && second.after != null
            && first.after.extent() == second.after.extent();
    boolean direct = alike && first.unit().equals(second.unit());
    return Optional.of(
        new Change(
            direct ? sections(first.after) : stateAt(first.position, scope),
            direct ? sections(second.after) : stateAt(second.position, scope),
            history.noise()));
  }

  /**
   * Returns the steps at which lines that hold a match appeared or vanished. A line that only moved
   * within its unit did neither. Steps come in the order of their endings, and what a child step
   * did is not blamed on its parent too. The stream is lazy and sequential.
   */
  public Stream<Finding> find(Pattern pattern) {
    Search search = new Search(this, pattern);
    return steps.stream()
        .sorted(Comparator.comparingInt(step -> step.position))
        .flatMap(step -> search.at(step).stream());
  }

  /**
   * Finds the first step at which this run and another differ.
   *
   * @param ignored the parts of lines to overlook, such as addresses
   */
  public Comparison compare(Run other, List<Pattern> ignored) {
    return new Comparer(this, other, history.noise().and(ignored)).compare();
  }

  /**
   * Returns the viewer: one HTML page that holds the run and needs no network. Save it as UTF-8.
   */
  public String toHtml() {
    return Page.of(this);
  }

  @Override
  public void close() {
    try {
      resource.close();
    } catch (IOException e) {
      throw Source.unreadable(path, e);
    }
  }

  Optional<Change> change(RunStep step, Mask mask) {
    if (step.before == null || step.after == null) {
      return leftIrAlone(step)
          ? Optional.of(new Change(List.of(), List.of(), mask))
          : Optional.empty();
    }
    return Optional.of(new Change(sections(step.before), sections(step.after), mask));
  }

  List<Section> sections(@Nullable Listing listing) {
    return listing == null ? List.of() : listing.sections(units);
  }

  /** Tells the user how far a pass over the steps is. */
  void report(String activity, int done) {
    if (done % Math.max(1, steps.size() / 200) == 0) {
      progress.accept(activity + " step " + done + " of " + steps.size());
    }
  }

  private static boolean leftIrAlone(RunStep step) {
    return step.skipReason().isPresent() || Boolean.FALSE.equals(step.changed);
  }

  private static boolean concerns(RunStep step, Predicate<String> units) {
    return step.unit().isEmpty()
        || units.test(step.unit())
        || Header.functionsOf(step.unit()).stream().anyMatch(units);
  }

  private String text(Listing listing, int position) {
    if (units == null) {
      return listing.text();
    }
    List<Section> own = listing.sections(units);
    boolean elsewhere = own.isEmpty() && listing.extent() != Listing.Extent.WHOLE;
    return Listing.join(elsewhere ? stateAt(position, units) : own);
  }

  /** Returns the units that two steps share as their subject; null stands for the whole IR. */
  private @Nullable Predicate<String> scopeOf(RunStep first, RunStep second) {
    List<String> functions = Header.functionsOf(first.unit());
    return units == null
            && !functions.isEmpty()
            && functions.equals(Header.functionsOf(second.unit()))
        ? unit -> functions.contains(unit) || unit.equals(first.unit())
        : units;
  }

  private List<Section> stateAt(int position, @Nullable Predicate<String> scope) {
    List<RunStep> ended = new ArrayList<>(history.steps());
    ended.sort(Comparator.comparingInt(step -> step.position));
    Deque<Listing> listings = new ArrayDeque<>();
    for (int i = position; i >= 0 && !startsWhole(listings); i--) {
      for (Listing listing : Arrays.asList(ended.get(i).after, ended.get(i).before)) {
        if (listing != null && !startsWhole(listings)) {
          listings.addFirst(listing);
        }
      }
    }
    IrState state = new IrState();
    // A unit that no step has reached yet is as the first step on it will find it.
    Set<String> reached = new HashSet<>();
    for (RunStep step : startsWhole(listings) ? List.<RunStep>of() : ended) {
      boolean first = reached.add(step.unit());
      Listing input = step.before;
      if (input != null && (first || listings.isEmpty())) {
        boolean whole = input.extent() == Listing.Extent.WHOLE;
        if (!whole || (listings.isEmpty() && state.sections().isEmpty())) {
          state.apply(input.extent(), input.sections(scope));
        }
      }
    }
    listings.forEach(listing -> state.apply(listing.extent(), listing.sections(scope)));
    return state.sections();
  }

  private static boolean startsWhole(Deque<Listing> listings) {
    return !listings.isEmpty() && listings.getFirst().extent() == Listing.Extent.WHOLE;
  }
}

package dev.flipbook.dump.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.flipbook.dump.read.format.LogFormat;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.format.RemarkFile;
import dev.flipbook.dump.read.internal.format.RemarkPlacer;
import dev.flipbook.dump.read.internal.format.flipbook.RunWriter;
import dev.flipbook.dump.read.internal.format.plain.PatternFormat;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.PassRemark;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.Blame;
import dev.flipbook.dump.read.internal.query.Comparer;
import dev.flipbook.dump.read.internal.query.Flows;
import dev.flipbook.dump.read.internal.query.Locations;
import dev.flipbook.dump.read.internal.query.RunAccess;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.dump.read.internal.query.Search;
import dev.flipbook.dump.read.internal.query.StepSelector;
import dev.flipbook.dump.read.internal.query.ValueTrace;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.SourceLine;
import dev.flipbook.pipeline.InputException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A recorded run of a compiler: a dump directory of Flipbook, LLVM, MLIR, TVM or GCC, or a print
 * log. The IR stays on disk and is read when it is asked for.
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
  static {
    RunAccess.grant(run -> ((Run) run).view);
  }

  private final RunView view;
  private final Input input;
  private final Locations locations;

  private Run(RunView view, Input input) {
    this.locations = new Locations(view);
    this.view = view;
    this.input = input;
  }

  /**
   * Opens a run, which is recognised by its content. One that was killed, is cut off or is still
   * being written is read up to its last whole step, and {@link #notices} says so.
   *
   * @throws InputException if it is missing, damaged or no run at all
   */
  public static Run open(Path path) {
    return builder(path).open();
  }

  /** Like {@link #open(Path)}. Long work on the run reports how far it is, in a few words. */
  public static Run open(Path path, Consumer<String> progress) {
    return builder(path).progress(progress).open();
  }

  /**
   * Returns the dump directories below a directory, or none if it is a run itself or no directory.
   */
  public static List<Path> runsIn(Path directory) {
    return Formats.runsIn(directory);
  }

  /** Removes those dumps. A file that Flipbook did not write, or that was edited, stays. */
  public static void removeRunsIn(Path directory) {
    runsIn(directory).forEach(RunWriter::remove);
  }

  /** Starts to say how a run is to be read. */
  public static Builder builder(Path path) {
    return new Builder(path);
  }

  /**
   * Returns this run as far as it concerns the functions or units that a filter accepts. A unit
   * inside another is offered by its path, as in {@code module/f}, and by each part of it. Closing
   * either run closes both.
   */
  public Run onlyUnits(Predicate<String> filter) {
    return new Run(view.onlyUnits(filter), input);
  }

  /**
   * Returns this run with changes, searches and comparisons that overlook decoration and a
   * consistent, one-to-one renaming of values and labels. Closing either run closes both.
   */
  public Run ignoringRenames() {
    return new Run(view.with(view.mask().and(Mask.RENAMES)), input);
  }

  /**
   * Returns this run with changes and comparisons that overlook whatever these match, such as
   * addresses. A line of which nothing is left is overlooked whole. Closing either run closes both.
   */
  public Run ignoring(List<Pattern> patterns) {
    return new Run(view.with(view.mask().and(new Mask(patterns, false))), input);
  }

  /**
   * Returns this run as far as it concerns one line of the source: texts, changes, blame and
   * remarks hold only what comes from that line, or was inlined at it. Renames are overlooked.
   * Closing either run closes both.
   *
   * @param file a path, or the end of one
   */
  public Run onlySource(String file, int line) {
    return new Run(
        view.with(view.mask().and(new Mask(List.of(), true, new SourceLine(file, line), false))),
        input);
  }

  /** Returns how to make the compiler print locations, if a step's IR has none. */
  public Optional<String> missingLocations(RunStep step) {
    return step.step.after() == null || locations.isLocated(step.step)
        ? Optional.empty()
        : Optional.of(locations.optionFor(step.step));
  }

  /** Returns how to make the compiler print remarks, if the run has none. */
  public Optional<String> missingRemarks() {
    return remarks().findAny().isPresent()
        ? Optional.empty()
        : Optional.of(
            switch (view.history().origin()) {
              case "Flipbook" -> "a pass makes one with scope.remark";
              case "GCC" -> "dump with -fdump-tree-all-lineno-optimized-missed";
              case "LLVM" ->
                  "give clang -Rpass=.* -Rpass-missed=.* -Rpass-analysis=.*, opt -pass-remarks=.* -pass-remarks-missed=.*, or rustc -Cremark=all";
              case "MLIR" -> "a pass makes one with emitRemark";
              default -> "if the compiler can write them to a file, add it with --remarks-from";
            });
  }

  /**
   * Returns how many instructions a step took the location of, or made without one, if the run
   * tells.
   */
  public OptionalInt lostLocations(RunStep step) {
    return locations.lostAt(step.step);
  }

  /**
   * Returns the remarks of all steps in order, and then those of which the run does not tell the
   * step.
   */
  public Stream<RunRemark> remarks() {
    return Stream.concat(
        steps().stream().flatMap(step -> remarks(step).stream()),
        view.history().remarks().stream()
            .filter(said -> view.accepts(said.remark()))
            .map(said -> new RunRemark(null, said.pass(), said.remark())));
  }

  /** Returns the remarks of a step that this run's filters let through. */
  public List<RunRemark> remarks(RunStep step) {
    return step.remarks().stream()
        .filter(view::accepts)
        .map(remark -> new RunRemark(step, step.name(), remark))
        .toList();
  }

  /** Returns the name that the run was given, if it was. */
  public Optional<String> name() {
    return Optional.of(view.history().name()).filter(name -> !name.isEmpty());
  }

  /** Returns whether a step failed, or the host said that the run did. */
  public boolean hasFailed() {
    return view.history().failed() || steps().stream().anyMatch(step -> step.failure().isPresent());
  }

  /** Returns whether this is a dump directory whose run was killed, or is still going. */
  public boolean isUnfinished() {
    return view.history().running() != null;
  }

  /** Returns the steps that an unfinished run was in. They are not among its {@link #steps}. */
  public List<RunStep> unfinishedSteps() {
    List<RecordedStep> running = view.history().running();
    return running == null ? List.of() : running.stream().map(RunStep::new).toList();
  }

  /** Returns the steps in start order, with the passes that were skipped. */
  public List<RunStep> steps() {
    return Collections.unmodifiableList(Lists.transform(view.steps(), RunStep::new));
  }

  /** Returns what a user should be told about this run, such as that it is cut off. */
  public List<String> notices() {
    return view.notices();
  }

  /** Returns the names of the functions or units as they first appear. The stream is lazy. */
  public Stream<String> units() {
    return view.units();
  }

  /**
   * Returns the steps that a selector names: {@code 7}, {@code 007_dce}, {@code dce}, {@code dce#2}
   * or {@code dce#2@f}. If some of them ran, the skipped ones are left out.
   *
   * @throws InputException if it names none
   */
  public List<RunStep> select(String selector) {
    return StepSelector.select(view, selector).stream().map(RunStep::new).toList();
  }

  /** Returns what a step was given, if the run holds that. */
  public Optional<String> textBefore(RunStep step) {
    return view.textBefore(step.step);
  }

  /**
   * Returns the IR after a step, if the run holds it. After a step on one unit it is that unit's
   * text, and after a skipped step it is the IR as it then was.
   */
  public Optional<String> textAfter(RunStep step) {
    return view.textAfter(step.step);
  }

  /** Returns what a step did, if the run holds both its input and its output. */
  public Optional<Change> change(RunStep step) {
    return view.change(step.step).map(Change::new);
  }

  /** Returns whether a step changed the IR, or nothing if that is unknown. */
  public Optional<Boolean> changed(RunStep step) {
    return view.changed(step.step);
  }

  /**
   * Returns whether a step added or removed a block or an edge, or nothing if that is unknown, as
   * it is for an IR whose blocks Flipbook can't tell.
   */
  public Optional<Boolean> flowChanged(RunStep step) {
    return new Flows(view).changed(step.step);
  }

  /**
   * Returns what a step did to the control flow of each unit in its input or output, by the unit's
   * name. A unit that has no blocks, or whose blocks Flipbook can't tell, is left out.
   */
  public Map<String, FlowGraph> graphs(RunStep step) {
    Map<String, FlowGraph> graphs = new LinkedHashMap<>();
    new Flows(view)
        .of(step.step)
        .forEach((unit, diff) -> graphs.put(unit.toString(), new FlowGraph(diff)));
    return graphs;
  }

  /**
   * Returns why a step whose input and output look alike may have changed the IR all the same, and
   * how to find out.
   */
  public Optional<String> blindSpot(RunStep step) {
    return view.blindSpot(step.step);
  }

  /**
   * Returns the difference between the IR after one step and after another, if the run holds both.
   * Steps on different units are compared by the last text of every unit. There is no result if a
   * step whose work the run does not show, such as one that was not dumped, leaves a part of it
   * unknown.
   */
  public Optional<Change> between(RunStep first, RunStep second) {
    return view.between(first.step, second.step).map(Change::new);
  }

  /**
   * Returns the steps at which lines that hold a match appeared or vanished. A line that only moved
   * within its unit did neither. Steps come in the order of their endings, and what a child step
   * did is not blamed on its parent too. The stream is lazy and sequential.
   */
  public Stream<Finding> find(Pattern pattern) {
    Search search = new Search(view, pattern);
    return view.ended().flatMap(step -> search.at(step).stream()).map(Finding::new);
  }

  /**
   * Returns each line of the last text of every unit, with the step that last really changed it.
   * Renaming a line does not change it, and nor does moving its whole block.
   */
  public List<BlamedLine> blame() {
    return Blame.of(view, null).stream().map(BlamedLine::new).toList();
  }

  /** Like {@link #blame()}, for the IR after a step. After a step on one unit it is that unit's. */
  public List<BlamedLine> blame(RunStep step) {
    return Blame.of(view, step.step).stream().map(BlamedLine::new).toList();
  }

  /** Like {@link #history(RunStep, String)}, for a value that {@link #blame()} shows. */
  public List<ValueEvent> history(String name) {
    return ValueTrace.of(view, null, name).stream().map(ValueEvent::new).toList();
  }

  /**
   * Returns all that happened to a value in the whole run, under whatever names it had.
   *
   * @param name the value's name after the step, such as {@code %12}
   * @throws InputException unless exactly one unit then has such a value
   */
  public List<ValueEvent> history(RunStep step, String name) {
    return ValueTrace.of(view, step.step, name).stream().map(ValueEvent::new).toList();
  }

  /**
   * Finds the first step at which this run and another differ.
   *
   * @param ignored the parts of lines to overlook, such as addresses
   */
  public Comparison compare(Run other, List<Pattern> ignored) {
    return new Comparison(
        new Comparer(
            view, other.view, view.mask().and(other.view.mask()).and(new Mask(ignored, false))));
  }

  /** Compares what the passes did to two units of this run, as if each had a run of its own. */
  public Comparison compareUnits(String first, String second) {
    Pattern names =
        Pattern.compile(
            "(?<![\\w.$])(?:"
                + Pattern.quote(first)
                + "|"
                + Pattern.quote(second)
                + ")(?![\\w.$])");
    return onlyUnits(first::equals).compare(onlyUnits(second::equals), List.of(names));
  }

  /**
   * Writes another compiler's run as a named dump directory, which reads as this run does. It takes
   * the place of an earlier dump of the same name.
   *
   * @param nanos gives the time of a step, or -1 if that is unknown
   * @return false, with nothing written, if the directory holds a run of another name
   */
  public boolean saveAs(Path directory, String name, ToLongFunction<RunStep> nanos) {
    if (view.history().origin().equals("Flipbook")) {
      throw new IllegalStateException("the run is a dump directory already");
    }
    return new RunWriter(
            view.history(),
            view.steps(),
            view.filter(),
            step -> nanos.applyAsLong(new RunStep(step)))
        .write(directory, name, view.notices());
  }

  @Override
  public void close() {
    input.close();
  }

  /** How a run is to be read. */
  public static final class Builder {
    private final Path path;
    private Charset charset = UTF_8;
    private Consumer<String> progress = status -> {};

    private @Nullable LogFormat format;

    private @Nullable Boolean before;
    private final List<Path> records = new ArrayList<>();

    private Builder(Path path) {
      this.path = path;
    }

    /** Gives the encoding of other compilers' files that have no byte order mark. */
    public Builder charset(Charset charset) {
      this.charset = charset;
      return this;
    }

    /** Reads the log in this format, instead of recognising one. */
    public Builder format(LogFormat format) {
      this.format = format;

      return this;
    }

    /**
     * Reads any compiler's log. A line with a match starts the dump after a pass, and the groups
     * {@code pass} and, if there is one, {@code unit} name it. If a group {@code before} matches,
     * the dump precedes its pass.
     */
    public Builder header(Pattern header) {
      format = new PatternFormat(header, false, null);
      return this;
    }

    /**
     * Reads any compiler's directory. A file whose path has a match is a dump. The groups are those
     * of {@link #header}, and {@code number} gives the order if the names do not.
     */
    public Builder files(Pattern name) {
      format = new PatternFormat(name, true, null);
      return this;
    }

    /**
     * Says whether the dumps of {@link #header} or {@link #files} precede their passes, or follow
     * them.
     */
    public Builder dumpsBefore(boolean before) {
      this.before = before;
      return this;
    }

    /**
     * Adds the remarks of a file: an optimization record of LLVM, or what GCC's {@code -fopt-info}
     * wrote.
     */
    public Builder remarks(Path file) {
      records.add(file);
      return this;
    }

    /** Has long work on the run report how far it is, in a few words. */
    public Builder progress(Consumer<String> progress) {
      this.progress = progress;
      return this;
    }

    /** Opens the run, as {@link Run#open(Path)} does. */
    public Run open() {
      Input input = new Input(path, charset, progress);
      try {
        History history =
            new Formats(
                    input,
                    format instanceof PatternFormat pattern ? pattern.withSide(before) : format)
                .read();
        for (Path file : records) {
          List<PassRemark> remarks = RemarkFile.read(input.log(file), input);
          history =
              history.withRemarks(
                  RemarkPlacer.place(RemarkFile.without(remarks, history), history.steps()));
        }
        return new Run(new RunView(path, history, input.notices(), progress), input);
      } catch (RuntimeException e) {
        input.close();
        throw e;
      }
    }
  }
}

package dev.flipbook.dump.read.internal.format.llvm;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.flipbook.dump.read.internal.format.Header;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.format.LogHistory;
import dev.flipbook.dump.read.internal.format.RemarkPlacer;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.PassRemark;
import dev.flipbook.dump.read.internal.model.Playback;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.model.StepUnit;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Lines;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.syntax.LlvmSyntax;
import dev.flipbook.pipeline.UnitPath;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the dumps of an LLVM log, and knows what a dump of one function leaves out. */
final class LlvmHistory extends LogHistory {
  /** The passes that follow an analysis which is never printed, but edits the machine code. */
  private static final Set<String> AFTER_ANALYSES =
      Set.of("register-coalescer", "greedy", "regallocbasic");

  private static final Mask ANALYSES_EDITS =
      new Mask(List.of(Pattern.compile("\\b(?:killed|dead) |, TracksDebugUserValues")), false);

  private static final Pattern CHATTER =
      Pattern.compile(
          " ?(?:Running|Skipping) (?:pass|analysis)\\b.*|Invalidating analysis: .*|Clearing all .*|BISECT: .*| ?\\((?:function|loop|scc): .*|declare .*|Printing <null>.*|; Function Attrs:.*");

  private static final Pattern LOOP_PASS = Pattern.compile("Loop|LICM|IndVar");

  private final LoopHistory loops = new LoopHistory();
  private final UnprintedWork unprinted = new UnprintedWork();
  private @Nullable LlvmDiffs diffs;
  private UnitPath lastFunction = Section.unitNamed("?");
  private String module = "";

  /** Whether the last dump showed less than the module, as none does with module scope. */
  private boolean showedPart;

  /** Whether the last loop pass printed more than its loop. */
  private boolean showsFunctions;

  private boolean verbose;
  private boolean nextIsCommented;
  private boolean commented;

  /** The step that just ended, until a second option has had its say on it. */
  private @Nullable RecordedStep ended;

  private boolean endedAsChange;

  /** How many dumps, from this one on, another thread has written into. */
  private int garbled;

  /** Whether {@code -filter-print-funcs} is seen to leave functions out. */
  private boolean filtered;

  /** Whether a loop pass's diff is being recorded, after which the next pass has the same loop. */
  private boolean inDiff;

  private long unreadable;
  private boolean endsOnDump;

  LlvmHistory(Input input) {
    super("LLVM", input);
  }

  @Override
  protected @Nullable Header header(LineCursor line) {
    Header header = LlvmHeaders.of(line);
    nextIsCommented = header == null ? nextIsCommented : line.at(0) != '*';
    return header;
  }

  @Override
  protected Splitter splitter(Header header, Source source) {
    commented = nextIsCommented;
    return new LlvmSplitter(
        source, functionOf(header), !commented && header.kind() == Header.Kind.AFTER);
  }

  @Override
  protected StepUnit describe(UnitPath unit) {
    return LlvmUnits.describe(unit);
  }

  @Override
  protected boolean isChatter(String line) {
    return CHATTER.matcher(line).matches();
  }

  /**
   * Only {@code -print-changed} prints every pass, but for the code generator's on the IR.
   * Otherwise the remark's own pass may have no dump.
   */
  @Override
  protected boolean isOwn(PassRemark remark, RecordedStep step) {
    boolean quiet = !commented && step.details().title().isEmpty();
    return (verbose && !step.name().endsWith("-isel"))
        || (remark.pass().isEmpty()
            ? !quiet
            : RemarkPlacer.fits(remark.pass(), step.name()) && (!quiet || remark.reportsChange()));
  }

  @Override
  protected void inspect(LineCursor line) {
    super.inspect(line);
    boolean halfHeader = line.has(line.length() - 4, " ***") || line.has(2, "*** IR ");
    if (halfHeader && line.toString().contains("*** IR Dump ")) {
      garbled = 2;
    }
  }

  @Override
  protected void accept(Header header, Splitter splitter) {
    LlvmSplitter dump = (LlvmSplitter) splitter;
    endsOnDump = header.hasBody();
    if (header.kind() == Header.Kind.IGNORED
        || (header.kind() == Header.Kind.DELETED && header.pass().contains("PassManager<"))) {
      return;
    }
    if ((dump.isInFunction() && !dump.isBodiless()) || header.unit().contains("*** IR ")) {
      garbled = 2;
    }
    if (garbled > 0) {
      garbled--;
      input.notice(
          "threads wrote to it at once, so some dumps are lost; compile on one thread, as with rustc -C codegen-units=1");
      forget();
      loops.forget();
      record(header, LlvmUnits.named(header), null).annotate("another thread wrote into its dump");
      return;
    }
    boolean whole = dump.extent() == Extent.WHOLE;
    boolean started = header.kind() == Header.Kind.START;
    if ((started && verbose) || (whole && !module.isEmpty() && !module.equals(dump.module()))) {
      restart();
    }
    module = whole ? dump.module() : module;
    verbose |= started || header.kind() == Header.Kind.UNCHANGED;
    if (!dump.diff().isEmpty()) {
      addDiff(header, dump.diff());
      return;
    }
    if (whole && header.pass().startsWith("machine-")) {
      // Such a pass works on the machine code of the whole module, but prints the IR.
      add(header, null, false);
      return;
    }
    boolean legacy = !header.title().isEmpty();
    Listing listing =
        header.hasBody()
            ? share(dump.extent(), whole && legacy ? withMachineCode(dump.finish()) : dump.finish())
            : null;
    if (listing == null && header.hasBody() && !dump.isBodiless()) {
      unreadable += diffs == null ? 1 : 0;
    }
    if (started) {
      Optional.ofNullable(listing).ifPresent(this::observe);
    } else if (!repeatsLastStep(header, listing)) {
      add(header, listing, dump.isBodiless());
    }
  }

  /**
   * The code generator finishes one function before it starts on the next. A dump of the module
   * still has the IR of those that are done, which is no longer their text.
   */
  private List<Section> withMachineCode(List<Section> module) {
    return module.stream()
        .flatMap(
            section -> {
              List<Section> known =
                  section.unit().isWhole() ? List.of() : state.get(section.unit());
              return isMachineCode(known) ? known.stream() : Stream.of(section);
            })
        .toList();
  }

  private void addDiff(Header header, List<String> diff) {
    if (diffs == null) {
      diffs = new LlvmDiffs(input);
      diffs.learn(state.sections());
      forget();
    }
    UnitPath unit = LlvmUnits.named(header);
    LlvmDiffs.Sides sides =
        diffs.read(diff, LlvmUnits.isLoop(header.unit()) ? functionOf(header) : unit);
    Listing before = share(sides.extent(), sides.before());
    Listing after = share(sides.extent(), sides.after());
    if (repeatsLastStep(header, null)) {
      return;
    }
    inDiff = LlvmUnits.isLoop(header.unit());
    RecordedStep step = record(header, unit, before, after);
    inDiff = false;
    step.setChanged(true);
    step.setPartlyKnown(true);
    step.setOrigin(RecordedStep.Origin.PIECES);
    if (Section.same(sides.before(), sides.after())) {
      step.annotate("a diff shows neither signatures nor globals, nor the order of blocks");
    }
    ended = step;
    endedAsChange = true;
  }

  private void add(Header header, @Nullable Listing listing, boolean bodiless) {
    RecordedStep previous = Iterables.getLast(steps, null);
    boolean before = header.kind() == Header.Kind.BEFORE;
    // A pass may rename its loop or its component, but no other pass runs meanwhile.
    boolean resumes =
        !before && previous != null && previous.equals(openStep(previous.unit(), header.pass()));
    UnitPath unit = previous != null && resumes ? previous.unit() : unitOf(header, listing);
    boolean ofLoop = LlvmUnits.isLoop(unit.name());
    UnitPath function = ofLoop ? LlvmUnits.functionOf(unit.name()) : UnitPath.WHOLE;
    boolean sameLoop = ofLoop && !resumes && loops.reach(function, header.pass());
    if (ofLoop
        && !commented
        && !verbose
        && LlvmUnits.namesFunction(header.unit())
        && !(previous != null && previous.unit().equals(unit) && previous.isOnNamedPart())) {
      // With -print-changed=quiet most passes go unprinted, so the first of them marks nothing.
      loops.loseLoop();
    }
    // With no dump after it, the step before gets its output from this dump.
    RecordedStep running =
        before && previous != null && previous.equals(openStep(previous.unit(), previous.name()))
            ? previous
            : null;
    if (running != null) {
      findUnprintedWork(running, listing);
      unprinted.ended(running, false);
    }
    if (before
        && listing != null
        && isMachineCode(listing.sections())
        && !isMachineCode(state.get(unit))) {
      // Instruction selection starts on an empty machine function, which no pass has made.
      loseOutput(unit);
    }
    RecordedStep step = record(header, unit, listing);
    if (running != null && AFTER_ANALYSES.contains(header.pass())) {
      doubtLivenessFlags(running, running.after(), "after");
      running.setLateOutput(running.isDoubted());
    }
    filtered |=
        header.kind() == Header.Kind.FILTERED
            || (unit.isWhole()
                && !header.unit().isEmpty()
                && listing != null
                && listing.extent() == Extent.UNITS);
    if (before
        && sameLoop
        && previous != null
        && previous.after() == null
        && previous.unit().equals(unit)) {
      previous.setAfter(listing);
    }
    if (verbose && saysWhetherChanged(header) && header.kind() == Header.Kind.AFTER) {
      step.setChanged(true);
    }
    ended = before ? null : step;
    endedAsChange = saysWhetherChanged(header);
    if (!bodiless || listing != null) {
      doubtWhatIsNotShown(step, function, before);
    }
  }

  private static boolean isMachineCode(List<Section> sections) {
    return sections.stream().anyMatch(section -> section.syntax().equals(LlvmSyntax.MACHINE));
  }

  /** Marks what a step may have changed, though its dump can't show it. */
  private void doubtWhatIsNotShown(RecordedStep step, UnitPath loopFunction, boolean begun) {
    Listing before = step.before();
    Listing after = step.after();
    Listing shown = begun ? before : after;
    boolean idle =
        Boolean.FALSE.equals(step.changed())
            || (before != null
                && after != null
                && Section.same(before.sections(), after.sections()));
    // With -print-loop-func-scope, a loop pass prints its whole function.
    boolean inPart = shown == null ? !(idle && showsFunctions) : shown.extent() == Extent.FRAGMENT;
    boolean stale = !loopFunction.isWhole() && (begun || loops.end(step)) && inPart;
    if (!loopFunction.isWhole() && shown != null) {
      showsFunctions = shown.extent() != Extent.FRAGMENT;
    }
    if (!begun) {
      unprinted.ended(step, idle);
    }
    if (shown != null && shown.extent() == Extent.WHOLE) {
      return;
    }
    if (stale) {
      doubt(
          loopFunction,
          begun
              ? "includes the work of the loop passes next to it"
              : "includes the work of the loop passes before it");
    }
    if (!idle) {
      doubt(UnitPath.WHOLE, "earlier passes on single functions may have changed the declarations");

      if (shown == null && loopFunction.isWhole()) {
        (step.unit().isWhole() ? Lists.transform(state.sections(), Section::unit) : step.units())
            .forEach(unit -> doubt(unit, Playback.NOT_PRINTED));
      }
    }
  }

  /** Merges the two reports that {@code -print-changed} and {@code -print-after} make of a pass. */
  private boolean repeatsLastStep(Header header, @Nullable Listing listing) {
    RecordedStep step = ended;
    boolean asChange = saysWhetherChanged(header);
    if (step == null
        || asChange == endedAsChange
        || header.kind() == Header.Kind.BEFORE
        || !step.name().equals(header.pass())) {
      return false;
    }
    ended = null;
    if (asChange && header.kind() != Header.Kind.FILTERED) {
      step.setChanged(header.kind() != Header.Kind.UNCHANGED);
    }
    if (listing != null && step.after() == null) {
      step.setAfter(listing);
      observe(listing);
    }
    if (Boolean.FALSE.equals(step.changed())) {
      step.setBefore(step.after());
      step.doubt(Set.of(), "");
    }
    return true;
  }

  /** Only {@code -print-changed} names the unit on a line that is no comment. */
  private boolean saysWhetherChanged(Header header) {
    return !commented
        && (header.title().isEmpty()
            || !header.unit().isEmpty()
            || header.kind() == Header.Kind.UNCHANGED);
  }

  @Override
  protected void findInput(RecordedStep step, Listing output) {
    List<UnitPath> functions = step.units();
    if (output.extent() == Extent.FRAGMENT) {
      loops.findInput(step, output, state.get(output.sections().get(0).unit()));
      return;
    }
    if (output.extent() == Extent.WHOLE && showedPart && !functions.isEmpty()) {
      // A pass that deletes its loop prints the module, but has changed one function at most.
      List<Section> own =
          output.sections().stream().filter(s -> functions.contains(s.unit())).toList();
      super.findInput(step, Listing.of(Extent.UNITS, own));
      Listing known = step.before();
      Map<UnitPath, Section> old =
          known == null ? Map.of() : Maps.uniqueIndex(known.sections(), Section::unit);
      step.setBefore(
          known == null
              ? null
              : Listing.of(
                  Extent.WHOLE,
                  Lists.transform(output.sections(), s -> old.getOrDefault(s.unit(), s))));
      step.setChanged(true);
      return;
    }
    findUnprintedWork(step, output);
    super.findInput(step, output);
    Listing known = step.before();
    if (AFTER_ANALYSES.contains(step.name()) && !verbose) {
      doubtLivenessFlags(step, output, "before");
    }
    if (step.name().equals("ArgumentPromotionPass")
        && (known == null || !Section.same(known.sections(), output.sections()))) {
      state
          .sections()
          .forEach(s -> doubt(s.unit(), "argument promotion may have changed its calls earlier"));
    }
  }

  private void findUnprintedWork(RecordedStep step, @Nullable Listing next) {
    if (next != null && next.extent() == Extent.WHOLE) {
      unprinted.find(step, state.sections(), next.sections(), commented, this::doubt);
    }
  }

  private static void doubtLivenessFlags(RecordedStep step, @Nullable Listing after, String when) {
    Listing before = step.before();
    if (before != null
        && after != null
        && !new Difference(before.sections(), after.sections(), Mask.NONE).isEmpty()) {
      step.doubt(
          RecordedStep.ALL_UNITS,
          "an analysis " + when + " it may have changed flags or debug values");
      String rest =
          new Difference(before.sections(), after.sections(), ANALYSES_EDITS)
              .unified("", "", false);
      boolean proven =
          rest.lines().skip(2).anyMatch(line -> line.matches("[-+].*") && !line.contains("DBG_"));
      step.setChanged(proven ? true : null);
    }
  }

  @Override
  protected void observe(Listing listing) {
    super.observe(listing);
    if (inDiff) {
      return;
    }
    showedPart = listing.extent() != Extent.WHOLE;

    if (listing.extent() != Extent.FRAGMENT) {
      loops.forget();
      lastFunction = showedPart ? listing.sections().get(0).unit() : lastFunction;
    }
  }

  @Override
  protected History finish() {
    if (unreadable > 0) {
      input.notice(unreadable + " dumps hold no IR that can be read");
    }
    if (filtered || diffs != null) {
      steps.forEach(this::doubtWhatWasNotCompared);
    }
    if (ended != null && endsOnDump) {
      doubtMissingEnd(ended);
    }
    return super.finish();
  }

  /**
   * Nothing marks the end of a loop's dump, nor of a module that has no attributes and no metadata.
   */
  private static void doubtMissingEnd(RecordedStep last) {
    Listing before = last.before();
    Listing after = last.after();
    if (before == null
        || after == null
        || after.extent() == Extent.UNITS
        || after.sections().get(0).syntax().context() != 0) {
      return;
    }
    Lines old = new Lines(before.sections());
    Lines now = new Lines(after.sections());
    boolean shorter =
        after.extent() == Extent.WHOLE
            ? after.sections().stream().map(Section::unit).noneMatch(lastFunctionOf(before)::equals)
                && !lastFunctionOf(before).isWhole()
            : now.size() < old.size() && now.equals(old.subList(0, now.size()));
    if (shorter) {
      last.doubt(RecordedStep.ALL_UNITS, "the log ends here, and may be cut off inside this dump");
    }
  }

  private static UnitPath lastFunctionOf(Listing module) {
    return module.sections().stream()
        .map(Section::unit)
        .reduce(UnitPath.WHOLE, (last, next) -> next.isWhole() ? last : next);
  }

  /** Returns the function of a loop. Older versions and the legacy manager name none. */
  private UnitPath functionOf(Header header) {
    return LlvmUnits.isLoop(header.unit()) ? LlvmUnits.functionOf(header.unit()) : lastFunction;
  }

  private UnitPath unitOf(Header header, @Nullable Listing listing) {
    String named = header.unit();
    RecordedStep last = Iterables.getLast(steps, null);
    if (header.kind() == Header.Kind.DELETED
        && named.isEmpty()
        && last != null
        && last.units().size() == 1
        && LOOP_PASS.matcher(header.pass()).find()) {
      // The loop is gone, and is not named. It was in the function of the step before.
      return LlvmUnits.loop("", last.units().get(0));
    }
    if (named.contains("Loop at depth ")
        && last != null
        && last.units().size() == 1
        && (listing == null || listing.extent() != Extent.FRAGMENT)) {
      // Older versions name a loop by its blocks alone.
      return LlvmUnits.loop(named, last.units().get(0));
    }
    if (listing != null && listing.extent() == Extent.FRAGMENT && !LlvmUnits.isLoop(named)) {
      return LlvmUnits.loop(named, listing.sections().get(0).unit());
    }
    if (!named.isEmpty() || listing == null || listing.extent() == Extent.WHOLE) {
      return LlvmUnits.named(header);
    }
    return LlvmUnits.component(Lists.transform(listing.sections(), Section::unit));
  }

  /**
   * LLVM compares only what it would print, while a pass on the module or on a component may change
   * more.
   */
  private void doubtWhatWasNotCompared(RecordedStep step) {
    Listing before = step.before();
    Listing after = step.after();
    boolean idle =
        Boolean.FALSE.equals(step.changed())
            || (step.changed() == null
                && before != null
                && after != null
                && after.extent() != Extent.WHOLE
                && Section.same(before.sections(), after.sections()));
    if (idle && (step.unit().isWhole() || LlvmUnits.isComponent(step.unit().name()))) {
      if (step.leftIrAlone()) {
        step.setOrigin(RecordedStep.Origin.LAST_TEXT);
      }
      step.setChanged(null);
      step.setPartlyKnown(true);
      step.annotate(
          filtered
              ? "only the functions of -filter-print-funcs were compared"
              : "-print-changed=diff compares only blocks; -print-changed compares all");
    }
  }
}

package dev.flipbook.dump.read.internal.format.mlir;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import dev.flipbook.dump.read.internal.format.Header;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.format.LogHistory;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.PassRemark;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.syntax.MlirSyntax;
import dev.flipbook.pipeline.UnitPath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the dumps of an MLIR log. A unit is its path, which a dump does not give: it is found by
 * the operation's name, or among several of one name by its text, and otherwise stays unknown.
 */
final class MlirHistory extends LogHistory {
  private static final Pattern HEADER =
      Pattern.compile(
          "// (?:-----//|\\*\\*\\*) IR Dump (Before|After) (.*?)( Failed)?"
              + "(?: \\(([\\w-]+)\\)|: ([\\w-]+)(?:\\{.*\\})?)?( Failed)?"
              + "(?: \\('([^']*)' operation(?:: @\"?(.*?)\"?)?\\))? (?://-----|\\*\\*\\*).*");
  private static final Pattern FOLDER = Pattern.compile("([^_]+)_([^_]+)_(.+)");
  private static final String INLINE = "inline";
  private static final String CANONICALIZE = "canonicalize";
  private static final String IN_INLINER =
      "it may have run inside the inliner, and include its work";
  private static final String UNPLACED =
      "may include the work of passes on an operation that the log does not identify";

  private final List<MlirDump> dumps = new ArrayList<>();
  private final Map<List<Object>, Section> sections = new HashMap<>();

  /** By bare name, the paths that have been seen since the last dump of the whole module. */
  private final SetMultimap<String, UnitPath> paths = HashMultimap.create();

  /** How often each unit has been told from its namesakes by its text alone. */
  private final Multiset<UnitPath> recognised = HashMultiset.create();

  private final Map<UnitPath, String> firstPasses = new HashMap<>();
  private UnitPath place = UnitPath.WHOLE;
  private @Nullable UnitPath lastPath;

  MlirHistory(Input input) {
    super("MLIR", input);
  }

  static @Nullable Header headerOn(LineCursor line) {
    Matcher parts = line.startsWith("// ") ? HEADER.matcher(line.toString()) : null;
    if (parts == null || !parts.matches()) {
      return null;
    }
    String argument = parts.group(4) != null ? parts.group(4) : parts.group(5);
    Header.Kind kind = parts.group(1).equals("Before") ? Header.Kind.BEFORE : Header.Kind.AFTER;
    String unit = parts.group(8) != null ? parts.group(8) : Objects.toString(parts.group(7), "");
    return new Header(
        parts.group(3) != null || parts.group(6) != null ? Header.Kind.FAILED : kind,
        (argument == null ? parts.group(2) : argument).intern(),
        argument == null ? "" : parts.group(2).intern(),
        unit,
        line.length());
  }

  @Override
  protected @Nullable Header header(LineCursor line) {
    return headerOn(line);
  }

  /**
   * Threads hold their remarks back until all have ended, which is before the next pass on the
   * module.
   */
  @Override
  protected boolean isOwn(PassRemark remark, RecordedStep step) {
    return !step.unit().isWhole()
        || step.number() == 0
        || steps.get((int) step.number() - 1).unit().isWhole();
  }

  @Override
  protected Splitter splitter(Header header, Source source) {
    return new MlirSplitter(source, new MlirSyntax());
  }

  /** A tree has a folder for each operation, such as {@code func_func_f}, below the outermost. */
  @Override
  protected @Nullable Header enter(Path file) {
    List<String> parts = new ArrayList<>();
    Path relative = input.root().relativize(file);
    for (int i = 0; i < relative.getNameCount() - 1; i++) {
      Matcher folder = FOLDER.matcher(relative.getName(i).toString());
      if (folder.matches() && relative.getNameCount() - 1 - i < MlirFormat.counters(file).length) {
        parts.add(
            folder.group(3).equals("no-symbol-name")
                ? folder.group(1) + "." + folder.group(2)
                : folder.group(3));
      }
    }
    place = UnitPath.of(parts);
    return null;
  }

  @Override
  protected void accept(Header header, Splitter splitter) {
    MlirSplitter dump = (MlirSplitter) splitter;
    List<Section> shared =
        dump.finish().stream()
            .map(
                s ->
                    sections.computeIfAbsent(
                        List.of(s.unit(), s.hash(), s.indent(), s.syntax().context()), unused -> s))
            .toList();
    boolean readable = !dump.isCutOff(false);
    if (!readable) {
      input.notice("some dumps hold no IR that can be read");
    }
    dumps.add(
        new MlirDump(
            header,
            dump.root(),
            dump.isNamed(),
            dump.isModule(),
            readable ? shared : List.of(),
            header.unit().isEmpty() ? place : UnitPath.WHOLE,
            takeRemarks()));
  }

  @Override
  protected History finish() {
    sections.clear();
    MlirNesting nesting = new MlirNesting(dumps);
    boolean inTurn =
        IntStream.range(0, dumps.size())
            .allMatch(
                i ->
                    dumps.get(i).module()
                        || dumps.get(i).header().kind() == Header.Kind.BEFORE
                        || answers(i));
    for (int i = 0; i < dumps.size(); i++) {
      MlirDump dump = dumps.get(i);
      replayRemarks(dump.remarks());
      if (dump.sections().isEmpty()) {
        forget();
        record(dump.header(), Section.unitNamed(dump.header().unit()), null);
      } else if (nesting.isWhole(dump)) {
        addWhole(dump);
      } else {
        addNested(dump, nesting, inTurn && answers(i));
      }
    }
    dumps.clear();
    return super.finish();
  }

  /** Returns whether a dump follows the one from before the same pass on the same name. */
  private boolean answers(int index) {
    MlirDump dump = dumps.get(index);
    MlirDump last = dumps.get(Math.max(0, index - 1));
    return dump.header().kind() != Header.Kind.BEFORE
        && last.header().kind() == Header.Kind.BEFORE
        && last.header().pass().equals(dump.header().pass())
        && last.name().equals(dump.name());
  }

  private void addWhole(MlirDump dump) {
    Header header = dump.header();
    Set<UnitPath> known = Set.copyOf(paths.values());
    RecordedStep last = Iterables.getLast(steps, null);
    boolean again =
        last != null
            && (header.pass().equals(last.name()) || header.pass().equals(steps.get(0).name()));
    boolean resumes =
        openStep(UnitPath.WHOLE, header.pass()) != null && header.kind() != Header.Kind.BEFORE;
    if (again
        && !resumes
        && state.isWhole()
        && !known.isEmpty()
        && !dump.units().isEmpty()
        && Collections.disjoint(known, dump.units())) {
      restart();
    }
    // Namesakes go through the same passes, so one that was seen less often was taken for another.
    for (UnitPath path : recognised.elementSet()) {
      paths.get(MlirDump.bareName(path)).stream()
          .filter(other -> recognised.count(other) < recognised.count(path))
          .forEach(this::doubtAllOf);
    }
    recognised.clear();
    boolean workedInSteps =
        header.pass().equals(INLINE)
            && !resumes
            && header.kind() != Header.Kind.BEFORE
            && doubtStepsInInliner();
    List<Section> whole = Namesakes.keepNames(state.sections(), dump.at(UnitPath.WHOLE));
    paths.clear();
    whole.forEach(this::index);
    Set<UnitPath> own = paths.get(header.unit());
    boolean outermost =
        header.unit().equals(MlirSplitter.MODULE)
            || (own.isEmpty() && header.unit().equals(dump.name()));
    UnitPath unit =
        outermost
            ? UnitPath.WHOLE
            : own.size() == 1 ? own.iterator().next() : Section.unitNamed(header.unit());
    doubtInlining(header, unit);
    RecordedStep step = record(header, unit, share(Extent.WHOLE, whole));
    if (workedInSteps) {
      step.setPartlyKnown(true);
      step.annotate("some of its work may show in the steps just before it");
    }
    if (!outermost && own.size() > 1) {
      step.setCandidates(own);
      if (header.kind() != Header.Kind.BEFORE) {
        step.annotate("the log does not tell which " + header.unit() + " this is");
      }
    }
  }

  private void addNested(MlirDump dump, MlirNesting nesting, boolean answers) {
    Header header = dump.header();
    UnitPath alone = Section.unitNamed(dump.name());
    Set<UnitPath> candidates = new TreeSet<>(paths.get(dump.name()));
    candidates.removeIf(path -> state.get(path).isEmpty());
    if (!state.isWhole()) {
      candidates.addAll(nesting.pathsOf(dump.name()));
      candidates = nesting.withoutTails(candidates);
    }
    if (dump.named()
        && !dump.place().isWhole()
        && (candidates.isEmpty() || candidates.contains(dump.place()))) {
      candidates = Set.of(dump.place());
    } else if (dump.named() && candidates.isEmpty()) {
      candidates = Set.of(alone);
    }
    List<UnitPath> alike =
        candidates.size() < 2
            ? List.of()
            : candidates.stream()
                .filter(path -> Namesakes.areAlike(state.get(path), dump.at(path)))
                .toList();
    UnitPath path = answers ? lastPath : choose(dump, candidates, alike);
    lastPath = path;
    if (path == null) {
      Listing listing = Listing.of(Extent.FRAGMENT, dump.at(alone));
      RecordedStep step = record(header, alone, listing);
      step.setCandidates(candidates);
      if (header.kind() == Header.Kind.BEFORE) {
        candidates.forEach(this::doubtAllOf);
      } else if (!answers && alike.isEmpty()) {
        step.setBefore(null);
        step.annotate("the log does not tell which " + dump.name() + " this is");
        candidates.forEach(this::doubtAllOf);
      } else if (!answers) {
        step.setBefore(listing);
      }
      return;
    }
    List<Section> placed = dump.at(path);
    // With no module to go by, a pipeline that starts again on another signature has a new symbol.
    boolean namesake =
        header.pass().equals(firstPasses.putIfAbsent(path, header.pass()))
            && !state.isWhole()
            && !answers
            && header.kind() != Header.Kind.BEFORE
            && openStep(path, header.pass()) == null
            && !Namesakes.haveOneSignature(state.get(path), placed);
    placed.forEach(this::index);
    doubtInlining(header, path);
    RecordedStep step = record(header, path, share(Extent.UNITS, placed));
    if (namesake) {
      step.setBefore(null);
      step.annotate("its signature differs, so it may be another " + dump.name());
    }
  }

  /**
   * Marks the steps that may have run inside the inliner, and returns whether any did some work.
   */
  private boolean doubtStepsInInliner() {
    boolean worked = false;
    for (RecordedStep step : Lists.reverse(steps)) {
      if (!step.name().equals(CANONICALIZE) || step.unit().isWhole()) {
        break;
      }
      step.doubt(RecordedStep.ALL_UNITS, IN_INLINER);
      Listing before = step.before();
      Listing after = step.after();
      worked |=
          before == null || after == null || !Section.same(before.sections(), after.sections());
    }
    return worked;
  }

  /**
   * The inliner canonicalizes a function, inlines its calls, and canonicalizes it again. With no
   * dump after the first time, this dump is taken as its output.
   */
  private void doubtInlining(Header header, UnitPath unit) {
    RecordedStep inliner = openStep(UnitPath.WHOLE, INLINE);
    RecordedStep first = openStep(unit, CANONICALIZE);
    if (header.kind() == Header.Kind.BEFORE
        && header.pass().equals(CANONICALIZE)
        && inliner != null
        && first != null
        && first.number() > inliner.number()
        && steps.get(steps.size() - 1).name().equals(CANONICALIZE)) {
      doubt(unit, IN_INLINER);
    }
  }

  private @Nullable UnitPath choose(MlirDump dump, Set<UnitPath> candidates, List<UnitPath> alike) {
    if (candidates.size() < 2) {
      return Iterables.getFirst(candidates, null);
    }
    boolean allSeen = candidates.stream().noneMatch(path -> state.get(path).isEmpty());
    List<UnitPath> fitting =
        !alike.isEmpty() || !dump.named()
            ? alike
            : candidates.stream()
                .filter(path -> Namesakes.haveOneSignature(state.get(path), dump.at(path)))
                .toList();
    if (!allSeen || fitting.size() != 1) {
      return null;
    }
    recognised.add(fitting.get(0));
    return fitting.get(0);
  }

  private void index(Section section) {
    if (!section.unit().isWhole()) {
      paths.put(MlirDump.bareName(section.unit()), section.unit());
    }
  }

  private void doubtAllOf(UnitPath path) {
    state.get(path).forEach(section -> doubt(section.unit(), UNPLACED));
  }
}

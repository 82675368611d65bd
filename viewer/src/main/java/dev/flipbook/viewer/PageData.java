package dev.flipbook.viewer;

import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run as the viewer loads it: its steps, its texts, and what the library works out about them,
 * both exactly and with renames ignored. {@code model.js} reads what this writes.
 */
final class PageData {
  /** Of the units that steps changed, summed over the steps. A browser needs 20 bytes for each. */
  static final long MOST_LINES_FOR_HISTORY = 10_000_000;

  /** The members of a step that are left out when they say nothing. */
  private static final Map<String, Object> NOTHING =
      Map.ofEntries(
          Map.entry("title", ""),
          Map.entry("skipped", ""),
          Map.entry("groups", List.of()),
          Map.entry("remarks", List.of()),
          Map.entry("statistics", Map.of()),
          Map.entry("flows", Map.of()),
          Map.entry("parent", -1L),
          Map.entry("nanos", -1L),
          Map.entry("selfNanos", -1L),
          Map.entry("lateOutput", false),
          Map.entry("namedLoop", false),
          Map.entry("ownWork", false));

  private final Subject subject;
  private final RunView exact;
  private final RunView real;
  private final Texts texts;
  private final Identities identities;
  private final Graphs graphs;
  private final Places places;
  private final Marks marks;
  private final Diffs diffs;
  private final SharedAlignments alignments;

  private PageData(Subject subject, SharedAlignments alignments) {
    this.subject = subject;
    this.alignments = alignments;
    RunView run = subject.run().with(alignments);
    exact = run.with(run.mask().withRenames(false));
    real = run.with(run.mask().withRenames(true));
    texts = new Texts(exact);
    graphs = new Graphs(real, texts);
    places = new Places(texts);
    identities = new Identities(real, texts, List.of(graphs, places));
    marks = new Marks(identities);
    diffs = new Diffs(texts, marks);
  }

  /** Returns the gzipped parts by name. */
  static Map<String, byte[]> of(Subject subject, SourceFiles sources, long mostLinesForHistory) {
    try (SharedAlignments alignments = new SharedAlignments()) {
      return new PageData(subject, alignments).pack(sources, mostLinesForHistory);
    }
  }

  /** All questions are asked of one step before the next, so that they share its alignments. */
  private Map<String, byte[]> pack(SourceFiles sources, long mostLinesForHistory) {
    boolean oneRun = subject.pairing() == null;
    boolean withHistory =
        subject.sources().stream().mapToLong(PageData::changedLines).sum() <= mostLinesForHistory;
    Map<RecordedStep, String> described = new HashMap<>();
    Findings exactFindings = new Findings(exact, texts);
    Findings realFindings = new Findings(real, texts);
    Origins origins = new Origins();
    ValueHistories values = new ValueHistories(texts);
    Consumer<RecordedStep> questions = step -> described.put(step, Json.write(describe(step)));
    questions = questions.andThen(exactFindings::add).andThen(realFindings::add);
    Consumer<RecordedStep> blame = step -> {};
    if (withHistory && oneRun) {
      questions = questions.andThen(values.of(real, 0));
      blame = origins.of(real, 0);
    }
    alignments.visit(real, List.of(real.mask(), exact.mask()), questions, blame);
    for (int i = 0; withHistory && !oneRun && i < subject.sources().size(); i++) {
      RunView source = subject.sources().get(i).with(real.mask()).with(alignments);
      alignments.visit(source, List.of(real.mask()), values.of(source, i), origins.of(source, i));
    }

    Map<String, byte[]> parts = new TreeMap<>();
    Packed steps = new Packed();
    exact.steps().forEach(step -> steps.line(requireNonNull(described.get(step))));
    parts.put("steps", steps.finish());
    if (oneRun) {
      parts.putAll(KnownTexts.of(exact, texts, identities));
    }
    List<String> notices = new ArrayList<>(subject.notices());
    if (withHistory) {
      parts.putAll(origins.finish(texts));
      parts.putAll(values.finish());
    } else {
      notices.add(
          "the run is too large for the page to hold blame and the history of values;"
              + " flipbook blame has both");
    }
    parts.putAll(identities.finish());
    parts.putAll(graphs.finish());
    parts.put("exact", exactFindings.packed.finish());
    parts.put("real", realFindings.packed.finish());
    parts.put("about", about(notices));
    parts.putAll(places.finish(sources));
    parts.put("lines", texts.lines.finish());
    parts.put("spans", texts.spans.numbers.finish());
    parts.put("pieces", texts.pieces.numbers.finish());
    parts.put("texts", texts.texts.finish());
    parts.put("marks", marks.numbers.finish());
    parts.put("diffs", diffs.runs.finish());
    return parts;
  }

  private static long changedLines(RunView run) {
    return run.steps().stream()
        .flatMap(step -> run.change(step).stream())
        .flatMap(change -> change.parts().stream())
        .flatMap(part -> part.after().stream())
        .mapToLong(Section::lineCount)
        .sum();
  }

  private byte[] about(List<String> notices) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    members.put("name", exact.path().toAbsolutePath().normalize().getFileName());
    members.put("origin", exact.history().origin());
    members.put("notices", notices);
    members.put("remarks", subject.sources().stream().flatMap(this::remarksOfNoStep).toList());
    members.put("dropped", exact.history().dropped());
    members.put("filtered", exact.filter() != null);
    members.put("paths", texts.units.keySet().stream().map(Section::keyOf).toList());
    members.put("pieceUnits", texts.pieceUnits);
    members.put("pieceContents", texts.pieceContents);
    members.put("pieceTraits", texts.pieceTraits);
    Subject.Pairing pairing = subject.pairing();
    if (pairing != null) {
      members.put("pair", subject.sources().stream().map(run -> run.path().toString()).toList());
      members.put("opensAt", pairing.opensAt());
    }
    Packed about = new Packed();
    about.line(Json.write(members));
    return about.finish();
  }

  private Map<String, @Nullable Object> describe(RecordedStep step) {
    int before = texts.text(step.before());
    exact.change(step).ifPresent(change -> change.parts().forEach(texts::addEdited));
    identities.add(step);
    Listing shown = step.after() != null ? step.after() : step.before();
    RecordedStep.Details details = step.details();
    Map<String, @Nullable Object> entry = new LinkedHashMap<>();
    entry.put("number", step.number());
    entry.put("pass", step.name());
    entry.put("unit", step.unit().toString());
    entry.put("occurrence", step.occurrence());
    entry.put("position", step.position());
    entry.put("before", before);
    entry.put("after", texts.text(step.after()));
    entry.put("extent", shown == null ? null : shown.extent().name().toLowerCase(Locale.ROOT));
    entry.put("exact", diffs.describe(exact, step));
    entry.put("real", diffs.describe(real, step));
    entry.put("functions", step.units().stream().map(Section::keyOf).toList());
    entry.put("partlyKnown", step.isPartlyKnown());
    entry.put("lateOutput", step.hasLateOutput());
    entry.put("namedLoop", step.isOnNamedPart());
    entry.put("title", details.title());
    entry.put("skipped", details.skipped());
    entry.put("failure", step.failure().orElse(null));
    entry.put("note", step.note().orElse(null));
    entry.put("groups", details.groups());
    entry.put(
        "remarks",
        details.remarks().stream()
            .filter(remark -> isShown(step, remark))
            .map(this::describe)
            .toList());
    entry.put("flow", graphs.changed(step));
    entry.put("flows", graphs.describe(step));
    entry.put("selfNanos", details.selfNanos());
    Subject.Pairing pairing = subject.pairing();
    if (pairing != null) {
      Subject.Paired paired = pairing.steps().get(step.position());
      entry.put("numbers", paired.numbers());
      entry.put("positions", paired.positions());
      entry.put("ownWork", paired.ownWork());
    }
    entry.put("statistics", details.statistics());
    entry.put("parent", details.parent());
    entry.put("nanos", details.totalNanos());
    NOTHING.forEach(entry::remove);
    entry.values().removeIf(Objects::isNull);
    return entry;
  }

  /** A page of some units must not give away the source lines of the others. */
  private boolean isShown(RecordedStep step, Remark remark) {
    Predicate<UnitPath> filter = exact.filter();
    return filter == null
        || !step.unit().isWhole()
        || remark.unit().isEmpty()
        || filter.test(Section.unitNamed(remark.unit()));
  }

  private Stream<Map<String, @Nullable Object>> remarksOfNoStep(RunView run) {
    Predicate<UnitPath> filter = run.filter();
    return run.history().remarks().stream()
        .filter(own -> filter == null || filter.test(Section.unitNamed(own.remark().unit())))
        .map(
            own -> {
              Map<String, @Nullable Object> remark = describe(own.remark());
              remark.put("pass", own.pass());
              return remark;
            });
  }

  private Map<String, @Nullable Object> describe(Remark remark) {
    return Json.object(
        "unit", remark.unit(),
        "message", remark.message(),
        "place", places.of(remark.location().orElse(null)));
  }
}

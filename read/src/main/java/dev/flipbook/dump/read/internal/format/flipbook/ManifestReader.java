package dev.flipbook.dump.read.internal.format.flipbook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import dev.flipbook.dump.internal.Layout;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.PassRemark;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.model.StepUnit;
import dev.flipbook.listing.FileListing;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.syntax.FileSplitter;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.SourceLocation;
import dev.flipbook.pipeline.UnitPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a directory that {@code DumpIR} wrote, or is still writing. */
final class ManifestReader {

  private static final Pattern INPUT =
      Pattern.compile(Pattern.quote(Layout.INPUTS) + "/\\d+\\.[^/\\\\]*");

  /** More digits than a step's number has. */
  private static final int WIDEST = 19;

  private final Input input;
  private final Path root;
  private final Path manifest;
  private final Map<String, Syntax> syntaxes = new HashMap<>();
  private final Map<Integer, Syntax> variants = new HashMap<>();
  private final TreeSet<String> missing = new TreeSet<>();
  private JsonNode header = MissingNode.getInstance();
  private boolean failed;
  private final List<RecordedStep> steps = new ArrayList<>();
  private final Map<RecordedStep, Long> follows = new HashMap<>();
  private final Map<String, Listing> listings = new HashMap<>();
  private final StoredListings fromLog;
  private final List<PassRemark> looseRemarks = new ArrayList<>();
  private final Map<UnitPath, StepUnit> units = new HashMap<>();

  /** The paths of the steps' units that have a slash, by their texts. Of two, the shorter. */
  private final Map<String, UnitPath> paths = new HashMap<>();

  private @Nullable InferredPaths inferred;

  /** A step's line, but for the numbers that may be absent. */
  record Entry(
      String pass,
      String unit,
      List<String> unitNames,
      int occurrence,
      List<String> groups,
      Map<String, String> options,
      String input,
      String output,
      int inputVariant,
      int outputVariant,
      String opaque,
      String omitted,
      String skipped,
      String failed,
      Map<String, Long> statistics,
      List<Said> remarks) {}

  record Language(
      String syntax, List<String> renamable, List<String> decoration, List<String> controlFlow) {
    Syntax toSyntax() {
      return FileSplitter.syntaxOf(syntax, renamable, decoration, controlFlow);
    }
  }

  record Said(String unit, String message, String location) {
    Remark remark() {
      return Remark.of(unit, message).at(SourceLocation.parse(location).orElse(null));
    }
  }

  /** A remark that a log does not give to any step. */
  record Loose(String pass, boolean reportsChange, boolean late) {}

  ManifestReader(Input input) {
    this.input = input;
    this.root = input.root();
    this.manifest = root.resolve(Layout.MANIFEST);
    this.fromLog = new StoredListings(name -> input.dump(root.resolve(name)));
  }

  History read() {
    boolean unfinished = Files.exists(root.resolve(Layout.UNFINISHED));
    LineCursor line = new LineCursor(input.exact(manifest));
    while (line.advance()) {
      try {
        readLine(line);
      } catch (InputException | IllegalArgumentException e) {
        if (line.isTerminated() || line.number() == 1) {
          String cause = e instanceof InputException ? "not valid JSON" : e.getMessage();
          throw InputException.at(
              manifest.toString(), "", (int) line.number(), 1, "damaged manifest: " + cause);
        }
        unfinished = true;
      }
    }
    if (line.end() == 0) {
      throw new InputException(manifest + ": is empty");
    }
    List<RecordedStep> running = unfinished ? running() : List.of();
    if (unfinished) {
      String named = running.stream().map(String::valueOf).collect(Collectors.joining(", "));
      input.notice(
          "the run was killed or is still being written, or dumping it failed; read up to its last whole step"
              + (named.isEmpty() ? "" : "; it was in " + named));
    }
    if (!missing.isEmpty()) {
      input.notice(
          missing.first()
              + (missing.size() == 1
                  ? " is missing"
                  : " and " + (missing.size() - 1) + " more files are missing")
              + "; the other steps are read");
    }
    // A pass that was off has no number, and goes after the step that had last begun.
    steps.sort(
        Comparator.<RecordedStep>comparingLong(step -> follows.getOrDefault(step, step.number()))
            .thenComparing(follows::containsKey));
    long dropped = header.path("dropped_steps").asLong();
    if (dropped > 0) {
      input.notice("the first " + dropped + " steps were dropped; only the latest were kept");
    }
    return new History(
        header.path("origin").asText("Flipbook"),
        steps,
        header.path("name").asText(),
        dropped,
        failed,
        unfinished ? running : null,
        List.copyOf(looseRemarks));
  }

  /** Returns the steps that were running. A live run may be rewriting the file, so half is lost. */
  private List<RecordedStep> running() {
    List<RecordedStep> running = new ArrayList<>();
    Set<Long> ended = steps.stream().map(RecordedStep::number).collect(Collectors.toSet());
    for (String line : linesOfMarker()) {
      try {
        RecordedStep step = step(StoredJson.parse(line, manifest));
        if (ended.add(step.number())) {
          running.add(step);
        }
      } catch (InputException | IllegalArgumentException blankOrTorn) {
        // The other lines still name their steps.
      }
    }
    running.sort(Comparator.comparingLong(RecordedStep::number));
    return running;
  }

  private List<String> linesOfMarker() {
    try {
      return new String(Files.readAllBytes(root.resolve(Layout.UNFINISHED)), UTF_8)
          .lines()
          .toList();
    } catch (IOException runHasEnded) {
      return List.of();
    }
  }

  private void readLine(LineCursor line) {
    JsonNode entry = StoredJson.parse(line.toString().replace("\uFEFF{", "{"), manifest);
    if (line.number() == 1) {
      checkFormat(entry);
      header = entry;
      entry.path("notices").forEach(notice -> input.notice(notice.asText()));
    } else if (entry.has("remark")) {
      Loose loose = StoredJson.bind(entry, Loose.class);
      Said said = StoredJson.bind(entry.path("remark"), Said.class);
      looseRemarks.add(new PassRemark(loose.pass, loose.reportsChange, loose.late, said.remark()));
    } else if (entry.has("listing")) {
      checked(entry.path("listing").asText());
      fromLog.add(entry);
    } else if (entry.has("syntax")) {
      Language language = StoredJson.bind(entry, Language.class);
      syntaxes.put(FileSplitter.extension(language.syntax), language.toSyntax());
    } else if (entry.has("variant")) {
      Language language = StoredJson.bind(entry, Language.class);
      if (!(language.renamable.isEmpty()
          && language.decoration.isEmpty()
          && language.controlFlow.isEmpty())) {
        variants.put(entry.path("variant").asInt(), language.toSyntax());
      }
    } else if (entry.has("run_failed")) {
      failed = true;
    } else if (entry.has("amends")) {
      Lists.reverse(steps).stream()
          .filter(step -> step.number() == entry.path("amends").asLong())
          .findFirst()
          .ifPresent(step -> step.reject(entry.path("rejected").asText()));
    } else if (!entry.isMissingNode()) {
      steps.add(step(entry));
    }
  }

  private void checkFormat(JsonNode header) {
    if (!header.path("format").asText().equals(Layout.FORMAT)) {
      throw new IllegalArgumentException("expected the format \"" + Layout.FORMAT + "\"");
    }
    if (header.path("version").asLong() != Layout.VERSION) {
      throw new IllegalArgumentException(
          "has format version "
              + header.get("version")
              + ", and this Flipbook reads "
              + Layout.VERSION);
    }
  }

  private RecordedStep step(JsonNode json) {
    Entry entry = StoredJson.bind(json, Entry.class, "pass");
    StepUnit unit = units.computeIfAbsent(pathOf(entry), StepUnit::of);
    LogFacts facts =
        json.has(LogFacts.MEMBER)
            ? StoredJson.bind(json.path(LogFacts.MEMBER), LogFacts.class)
            : null;
    unit = facts == null ? unit : facts.ranOn(unit);
    RecordedStep.Details details =
        new RecordedStep.Details(
            facts == null ? "" : facts.title(),
            json.path("parent").asLong(-1),
            entry.groups.stream().map(String::intern).toList(),
            ImmutableSortedMap.copyOf(entry.options),
            json.path("total_ns").asLong(-1),
            json.path("self_ns").asLong(-1),
            entry.skipped,
            ImmutableSortedMap.copyOf(entry.statistics),
            entry.remarks.stream().map(Said::remark).toList());
    RecordedStep step =
        new RecordedStep(
            json.path("step").asLong(-1), entry.pass.intern(), unit, entry.occurrence, details);
    step.setPosition(steps.size());
    step.setChanged(json.hasNonNull("changed") ? json.path("changed").asBoolean() : null);
    step.setBefore(listing(entry.input, unit.path(), entry.inputVariant));
    step.setAfter(listing(entry.output, unit.path(), entry.outputVariant));
    step.fail(entry.failed);
    step.annotate(
        missing.contains(entry.output)
            ? "its file is missing"
            : missing.contains(entry.input)
                ? "the file of its input is missing"
                : omission(entry.omitted));
    step.setPartlyKnown(!entry.opaque.isEmpty());
    if (step.isPartlyKnown() && step.changed() == null) {
      step.doubt(
          RecordedStep.ALL_UNITS,
          "can't tell: the text shows a "
              + entry.opaque
              + " only by its identity; give the IR an adapter");
    }
    if (facts != null) {
      facts.addTo(step);
    }
    if (step.number() < 0) {
      follows.put(step, json.path("follows").asLong(-1));
    }
    return step;
  }

  private UnitPath pathOf(Entry entry) {
    if (!entry.unit.contains("/")) {
      return Section.unitNamed(entry.unit);
    }
    UnitPath path =
        entry.unitNames.isEmpty() ? inferred().of(entry.unit) : UnitPath.of(entry.unitNames);
    paths.merge(entry.unit, path, (a, b) -> a.names().size() <= b.names().size() ? a : b);
    return path;
  }

  private InferredPaths inferred() {
    if (inferred == null) {
      inferred = new InferredPaths(input.exact(manifest), manifest);
    }
    return inferred;
  }

  private static String omission(String cause) {
    return switch (cause) {
      case "" -> "";
      case "filter" -> "not dumped: left out by a filter";
      case "budget" -> "not dumped: the budget was reached";
      case "unprintable" -> "not dumped: the IR could not be printed";
      case "memory" -> "not dumped: the program needed the memory";
      case "error" -> "not dumped: printing or writing failed";
      default -> "not dumped: " + cause;
    };
  }

  private @Nullable Listing listing(String name, UnitPath unit, int variant) {
    if (name.isEmpty()) {
      return null;
    }
    checked(name);
    Syntax declared =
        variant > 0 ? variants.get(variant) : syntaxes.get(FileSplitter.extension(name));
    if (!listings.containsKey(name) && !Files.exists(locate(root, name))) {
      missing.add(name);
      return null;
    }
    Listing cut = fromLog.get(name);
    return listings.computeIfAbsent(
        name,
        unused -> cut != null ? cut : new FileListing(unit, () -> sections(name, unit, declared)));
  }

  private static String checked(String name) {
    if (!Layout.isDumpName(name) && !INPUT.matcher(name).matches()) {
      throw new IllegalArgumentException("'" + name + "' is not the name of a dump");
    }
    return name;
  }

  /** An adapter names a unit with one text, which is the path of the steps on that unit. */
  private List<Section> sections(String name, UnitPath unit, @Nullable Syntax declared) {
    List<Section> sections = splitter(name, unit, declared).split();
    return paths.isEmpty() || !unit.isWhole()
        ? sections
        : sections.stream()
            .map(s -> s.as(paths.getOrDefault(s.unit().toString(), s.unit()), s.shownIndent()))
            .toList();
  }

  private Splitter splitter(String name, UnitPath unit, @Nullable Syntax declared) {
    Source source = input.exact(locate(root, name));
    Syntax syntax = declared != null ? declared : FileSplitter.syntaxOf(name);
    Path file = root.resolve(Layout.indexName(name));
    if (!Files.exists(file)) {
      return FileSplitter.of(name, unit, source, syntax);
    }
    DumpIndex index = DumpIndex.read(file);
    Source located = index.locations().isEmpty() ? source : DumpIndex.located(source, file);
    return index.units().isEmpty()
        ? FileSplitter.of(name, unit, located, syntax)
        : index.splitter(located, syntax);
  }

  /** Finds a file whose number may have been widened since the manifest named it. */
  private static Path locate(Path root, String name) {
    for (int zeros = 0; zeros < WIDEST; zeros++) {
      Path file = root.resolve("0".repeat(zeros) + name);
      if (Files.exists(file)) {
        return file;
      }
    }
    return root.resolve(name);
  }
}

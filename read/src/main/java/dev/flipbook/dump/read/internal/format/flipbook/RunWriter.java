package dev.flipbook.dump.read.internal.format.flipbook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.internal.EarlierRun;
import dev.flipbook.dump.internal.Layout;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.PassRemark;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.text.Json;
import dev.flipbook.text.LockFile;
import dev.flipbook.text.TextFiles;
import dev.flipbook.text.WrittenFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes what a reader found in another compiler's log as a dump directory, which {@link
 * ManifestReader} reads as the same steps. Each text is written once, under the name of the first
 * step that had it.
 */
public final class RunWriter {
  private final History history;
  private final List<RecordedStep> ended;
  private final @Nullable Predicate<UnitPath> units;
  private final ToLongFunction<RecordedStep> nanos;

  private final Map<Content, Text> texts = new HashMap<>();
  private final IdentityHashMap<Listing, Optional<Text>> seen = new IdentityHashMap<>();

  /** By their hash, the first file that holds some definitions. */
  private final Map<Long, String> definitions = new HashMap<>();

  private final Set<String> written = new HashSet<>();

  private record Text(String file, Extent extent, List<Section> sections) {}

  private record Content(Extent extent, List<Shape> sections) {}

  private record Shape(
      UnitPath unit, long hash, int lines, int indent, String language, long context) {}

  /**
   * Prepares to write some steps of a run.
   *
   * @param units those whose text is kept, or null for all
   * @param nanos gives the time of a step, or -1
   */
  public RunWriter(
      History history,
      List<RecordedStep> steps,
      @Nullable Predicate<UnitPath> units,
      ToLongFunction<RecordedStep> nanos) {
    this.history = history;
    this.ended = steps.stream().sorted(RecordedStep.BY_ENDING).toList();
    this.units = units;
    this.nanos = nanos;
  }

  /**
   * Takes the place of an earlier dump of the same name. Returns false, and writes nothing, if the
   * directory holds a run of another name or one that is being written.
   */
  public boolean write(Path root, String name, List<String> notices) {
    try {
      Path own = root.resolve(Layout.PRIVATE);
      if (Files.isSymbolicLink(own)) {
        throw new InputException(own + ": can't write: it is a link");
      }
      try (LockFile lock = LockFile.tryIn(Files.createDirectories(own))) {
        if (lock == null || EarlierRun.hasOtherName(root, Optional.of(name))) {
          return false;
        }
        try (WrittenFiles record = EarlierRun.clear(root, /* refresh= */ true, unused -> {})) {
          Files.createDirectories(root.resolve(Layout.INPUTS));
          Files.createFile(root.resolve(Layout.UNFINISHED));
          nameTexts(record);
          writeSteps(root, record, header(name, notices));
          Files.delete(root.resolve(Layout.UNFINISHED));
        }
      }
      return true;
    } catch (IOException e) {
      throw new InputException(root + ": can't write: " + TextFiles.reason(e), e);
    }
  }

  /** Removes what Flipbook wrote in a dump directory, if it is one. */
  public static void remove(Path root) {
    try {
      EarlierRun.remove(root);
    } catch (IOException e) {
      throw new InputException(root + ": can't remove: " + TextFiles.reason(e), e);
    }
  }

  private Map<String, @Nullable Object> header(String name, List<String> notices) {
    return Json.object(
        "format",
        Layout.FORMAT,
        "version",
        Layout.VERSION,
        "origin",
        history.origin(),
        "notices",
        notices,
        "name",
        name);
  }

  private void nameTexts(WrittenFiles record) {
    int digits =
        Long.toString(ended.stream().mapToLong(RecordedStep::number).max().orElse(0)).length();
    for (RecordedStep step : ended) {
      name(step.before(), extension -> Layout.inputName(step.number(), extension));
      name(
          step.after(),
          extension -> {
            String free = Layout.dumpName(step.number(), step.name(), extension);
            for (int n = 2; !record.mayWrite(Layout.widened(free, digits)); n++) {
              free = Layout.dumpName(step.number(), step.name(), n + "." + extension);
            }
            return Layout.widened(free, digits);
          });
    }
  }

  private interface Namer {
    String withExtension(String extension);
  }

  private void name(@Nullable Listing listing, Namer namer) {
    if (listing == null || seen.containsKey(listing)) {
      return;
    }
    List<Section> sections = listing.sections(units);
    if (sections.isEmpty() && units != null && listing.extent() != Extent.WHOLE) {
      seen.put(listing, Optional.empty());
      return;
    }
    List<Shape> shapes = new ArrayList<>(sections.size());
    for (Section each : sections) {
      shapes.add(
          new Shape(
              each.unit(),
              each.hash(),
              each.lineCount(),
              each.shownIndent(),
              StoredSyntax.of(each.syntax()).name(),
              each.syntax().context()));
    }
    Text text =
        texts.computeIfAbsent(
            new Content(listing.extent(), shapes),
            unused ->
                new Text(namer.withExtension(extensionOf(sections)), listing.extent(), sections));
    seen.put(listing, Optional.of(text));
    for (Section section : sections) {
      if (section.unit().isWhole() && section.syntax().context() != 0) {
        definitions.putIfAbsent(section.syntax().context(), text.file);
      }
    }
  }

  private static String extensionOf(List<Section> sections) {
    return sections.isEmpty() ? "txt" : StoredSyntax.of(sections.get(0).syntax()).extension();
  }

  private void writeSteps(Path root, WrittenFiles record, Map<String, @Nullable Object> header)
      throws IOException {
    Set<RecordedStep> starts = startsOfInputs();
    try (Writer manifest =
        Files.newBufferedWriter(root.resolve(Layout.MANIFEST), StandardOpenOption.CREATE_NEW)) {
      manifest.append(Json.write(header)).append('\n').flush();
      for (RecordedStep step : ended) {
        Map<String, @Nullable Object> entry = entryOf(step, starts.contains(step));
        for (String side : List.of("input", "output")) {
          Listing listing = side.equals("input") ? step.before() : step.after();
          Text text = listing == null ? null : requireNonNull(seen.get(listing)).orElse(null);
          if (text != null) {
            entry.put(side, text.file);
            if (written.add(text.file)) {
              writeText(root, record, text);
              manifest.append(Json.write(entryOf(text))).append('\n');
            }
          }
        }
        manifest.append(Json.write(entry)).append('\n');
      }
      for (PassRemark loose : history.remarks()) {
        String unit = loose.remark().unit();
        if (units != null && !unit.isEmpty() && !units.test(Section.unitNamed(unit))) {
          continue;
        }
        Object entry =
            Json.object(
                "amends", -2,
                "remark", entryOf(loose.remark()),
                "pass", loose.pass(),
                "reports_change", loose.reportsChange(),
                "late", loose.late());
        manifest.append(Json.write(entry)).append('\n');
      }
    }
  }

  /** If the first step of an input is left out, the next one that is kept takes its place. */
  private Set<RecordedStep> startsOfInputs() {
    Set<RecordedStep> kept = new HashSet<>(ended);
    Set<RecordedStep> starts = new HashSet<>();
    boolean pending = false;
    for (RecordedStep step : history.steps()) {
      pending |= step.startsInput();
      if (pending && kept.contains(step)) {
        starts.add(step);
        pending = false;
      }
    }
    return starts;
  }

  private static void writeText(Path root, WrittenFiles record, Text text) throws IOException {
    ByteArrayOutputStream out =
        new ByteArrayOutputStream(text.sections.stream().mapToInt(Section::length).sum());
    for (Section section : text.sections) {
      byte[] bytes;
      if (section.indent() == section.shownIndent()) {
        bytes = new byte[section.length()];
        section.source().read(section.offset(), ByteBuffer.wrap(bytes));
      } else {
        bytes = Listing.join(List.of(section)).getBytes(UTF_8);
      }
      out.write(bytes);
      if (bytes.length == 0 || bytes[bytes.length - 1] != '\n') {
        out.write('\n');
      }
    }
    byte[] bytes = out.toByteArray();
    if (!text.file.startsWith(Layout.PRIVATE)) {
      record.note(text.file, bytes);
    }
    Files.write(root.resolve(text.file), bytes, StandardOpenOption.CREATE_NEW);
  }

  /** It amends no step, so a reader from before these lines overlooks it. */
  private Map<String, @Nullable Object> entryOf(Text text) {
    List<Object> parts = new ArrayList<>();
    for (Section section : text.sections) {
      Map<String, @Nullable Object> part =
          Json.object(
              "unit", section.unit().names(),
              "lines", section.lineCount(),
              "indent", section.shownIndent(),
              "language", StoredSyntax.of(section.syntax()).name(),
              "definitions", definitions.get(section.syntax().context()));
      part.remove("definitions", null);
      parts.add(part);
    }
    return Json.object(
        "amends",
        -2,
        "listing",
        text.file,
        "extent",
        text.extent.name().toLowerCase(Locale.ROOT),
        "sections",
        parts);
  }

  private Map<String, @Nullable Object> entryOf(RecordedStep step, boolean startsInput) {
    Map<String, @Nullable Object> entry =
        Json.object(
            "step", step.number(),
            "pass", step.name(),
            "unit", step.unit().toString(),
            "occurrence", step.occurrence(),
            "changed", step.changed());
    if (step.unit().toString().contains("/")) {
      entry.put("unit_names", step.unit().names());
    }
    if (step.details().parent() >= 0) {
      entry.put("parent", step.details().parent());
    }
    long time = nanos.applyAsLong(step);
    if (time >= 0) {
      entry.put("total_ns", time);
      entry.put("self_ns", time);
    }
    step.failure().ifPresent(cause -> entry.put("failed", cause));
    if (!step.details().remarks().isEmpty()) {
      entry.put("remarks", step.details().remarks().stream().map(RunWriter::entryOf).toList());
    }
    Map<String, @Nullable Object> facts = LogFacts.of(step, startsInput);
    if (!facts.isEmpty()) {
      entry.put(LogFacts.MEMBER, facts);
    }
    return entry;
  }

  private static Map<String, @Nullable Object> entryOf(Remark remark) {
    Map<String, @Nullable Object> said =
        Json.object("unit", remark.unit(), "message", remark.message());
    remark.location().ifPresent(place -> said.put("location", place.withCalls()));
    return said;
  }
}

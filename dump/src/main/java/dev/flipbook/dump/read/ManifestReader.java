package dev.flipbook.dump.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.flipbook.dump.internal.JsonObject;
import dev.flipbook.dump.internal.Layout;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.Remark;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a directory that {@code DumpIR} wrote, or is still writing. */
final class ManifestReader {

  private static final Pattern INPUT =
      Pattern.compile(Pattern.quote(Layout.INPUTS) + "/\\d+\\.[^/\\\\]*");

  /** More digits than a step's number has. */
  private static final int WIDEST = 19;

  private final Path root;
  private final Path manifest;
  private final List<RunStep> steps = new ArrayList<>();
  private final Map<RunStep, Long> follows = new HashMap<>();
  private final Map<String, Listing> listings = new HashMap<>();
  private final FileListing.Recent recent = new FileListing.Recent();
  private final Set<String> notices = new LinkedHashSet<>();

  ManifestReader(Path root) {
    this.root = root;
    this.manifest = root.resolve(Layout.MANIFEST);
  }

  History read() throws IOException {
    boolean unfinished = Files.exists(root.resolve(Layout.UNFINISHED));
    try (InputStream in = Files.newInputStream(manifest)) {
      Line line = new Line(in, 1 << 16);
      if (!line.advance()) {
        throw new InputException(manifest + ": is empty");
      }
      do {
        try {
          readLine(line);
        } catch (JsonProcessingException | IllegalArgumentException e) {
          if (line.isTerminated() || line.number() == 1) {
            String cause = e instanceof JsonProcessingException ? "not valid JSON" : e.getMessage();
            throw InputException.at(
                manifest.toString(), "", (int) line.number(), 1, "damaged manifest: " + cause);
          }
          unfinished = true;
        }
      } while (line.advance());
    }
    if (unfinished) {
      notices.add("the run was killed or is still being written; read up to its last whole step");
    }
    // A pass that was off has no number, and goes after the step that had last begun.
    steps.sort(
        Comparator.<RunStep>comparingLong(step -> follows.getOrDefault(step, step.number()))
            .thenComparing(follows::containsKey));
    return new History("Flipbook", steps, Mask.NONE, List.copyOf(notices));
  }

  private void readLine(Line line) throws JsonProcessingException {
    String text = line.toString().replace("\uFEFF{", "{");
    if (text.isBlank() && line.number() > 1) {
      return;
    }
    JsonObject entry = JsonObject.parse(text);
    if (line.number() == 1) {
      checkFormat(entry);
    } else if (entry.has("amends")) {
      amend(entry);
    } else {
      steps.add(step(entry));
    }
  }

  private void checkFormat(JsonObject header) {
    if (!header.text("format").equals(Layout.FORMAT)) {
      throw new IllegalArgumentException("expected the format \"" + Layout.FORMAT + "\"");
    }
    long version = header.number("version");
    if (version != Layout.VERSION) {
      throw new InputException(
          manifest
              + ": has format version "
              + version
              + ", and this Flipbook reads "
              + Layout.VERSION);
    }
  }

  private void amend(JsonObject entry) {
    for (int i = steps.size() - 1; i >= 0; i--) {
      RunStep step = steps.get(i);
      if (step.number() == entry.number("amends")) {
        step.details = step.details.failed(entry.text("rejected"));
        step.rejected = true;
        return;
      }
    }
  }

  private RunStep step(JsonObject entry) {
    entry.requiring("pass");
    String unit = entry.text("unit").intern();
    RunStep step =
        new RunStep(
            entry.number("step"),
            entry.text("pass").intern(),
            unit,
            (int) entry.number("occurrence"));
    step.position = steps.size();
    step.changed = entry.get("changed", Boolean.class);
    step.before = listing(entry.text("input"), unit);
    step.after = listing(entry.text("output"), unit);
    Map<String, Long> statistics = new TreeMap<>();
    JsonObject counted = entry.object("statistics");
    counted.names().forEach(name -> statistics.put(name, counted.number(name)));
    List<Remark> remarks = new ArrayList<>();
    for (Object element : entry.list("remarks")) {
      JsonObject remark = JsonObject.of(element);
      remarks.add(Remark.of(remark.text("unit"), remark.text("message")));
    }
    step.details =
        new RunStep.Details(
            "",
            entry.number("parent"),
            entry.list("groups").stream().map(name -> String.valueOf(name).intern()).toList(),
            entry.object("options").texts(),
            entry.number("total_ns"),
            entry.number("self_ns"),
            entry.text("skipped"),
            entry.text("failed"),
            omission(entry.text("omitted")),
            statistics.isEmpty() ? Map.of() : Collections.unmodifiableMap(statistics),
            List.copyOf(remarks));
    if (step.number() < 0) {
      follows.put(step, entry.number("follows"));
    }
    return step;
  }

  private static String omission(String cause) {
    return switch (cause) {
      case "" -> "";
      case "filter" -> "not dumped: left out by a filter";
      case "budget" -> "not dumped: the budget was reached";
      case "error" -> "not dumped: printing or writing failed";
      default -> "not dumped: " + cause;
    };
  }

  private @Nullable Listing listing(String name, String unit) {
    if (name.isEmpty()) {
      return null;
    }
    if (!Layout.isDumpName(name) && !INPUT.matcher(name).matches()) {
      throw new IllegalArgumentException("'" + name + "' is not the name of a dump");
    }
    Path directory = root;
    return listings.computeIfAbsent(
        name,
        unused ->
            new FileListing(
                () -> locate(directory, name), unit, root.resolve(Layout.indexName(name)), recent));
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

package dev.flipbook.hosts.natives.bisect;

import dev.flipbook.hosts.natives.compiler.Compile;
import dev.flipbook.hosts.natives.compiler.StepIr;
import dev.flipbook.hosts.natives.reach.Programs;
import dev.flipbook.listing.Mask;
import dev.flipbook.text.Table;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a step did, with the lines of source that its changed lines came from. */
final class SourceDiff {
  private static final int MOST_LINES = 12;

  /** A place as LLVM, GCC, rustc and MLIR add it to a line. */
  private static final Pattern PLACE =
      Pattern.compile(
          "(?:; (?=\\S)(?!//)|\\[|scope \\d+ at |loc\\(\"|[( ]\")([^;\\[\\]\"\\n]+?)\"?:(\\d{1,9}):\\d+");

  private final StepIr ir;

  /** Read at once, since the test may remove them. */
  private final Map<String, SourceFile> sources = new HashMap<>();

  private record SourceFile(String name, List<String> lines) {
    static final SourceFile NONE = new SourceFile("", List.of());
  }

  private record Place(String file, int line) {}

  SourceDiff(StepIr ir, Compile compile) {
    this.ir = ir;
    PLACE
        .matcher(ir.before() + ir.after())
        .results()
        .forEach(place -> sources.computeIfAbsent(place.group(1), name -> read(compile, name)));
  }

  /** clang gives a file from where its path parts from that of the working directory. */
  private static SourceFile read(Compile compile, String name) {
    try {
      for (Path from = compile.directory(); from != null; from = from.getParent()) {
        Path file = from.resolve(name).normalize();
        if (Files.isRegularFile(file)) {
          return new SourceFile(Compile.shown(file), Programs.text(file).lines().toList());
        }
      }
    } catch (InvalidPathException noFile) {
      // It only looked like a place.
    }
    return SourceFile.NONE;
  }

  StepIr ir() {
    return ir;
  }

  /**
   * Returns the diff, or a sentence on why there is none.
   *
   * @param before the text to compare the step's output with, or null for its input
   */
  String render(@Nullable String before, String name, Mask mask, String whyNoOutput) {
    if (ir.after().isEmpty()) {
      return whyNoOutput + "\n";
    }
    StepIr both = before == null ? ir : new StepIr(ir.extension(), before, ir.after(), List.of());
    String diff =
        both.withoutPlaces().difference(mask).unified("before " + name, "after " + name, false);
    return diff.isEmpty()
        ? "It changed no line of the IR, so what it did is in a part that is not printed.\n"
        : diff + sourceLines(both.difference(Mask.RENAMES).unified("", "", false));
  }

  private String sourceLines(String diff) {
    List<Place> places =
        diff.lines()
            .filter(line -> line.startsWith("-") || line.startsWith("+"))
            .flatMap(line -> PLACE.matcher(line).results().limit(1))
            .map(found -> new Place(found.group(1), Integer.parseInt(found.group(2))))
            .filter(place -> place.line > 0 && place.line <= fileOf(place).lines.size())
            .distinct()
            .sorted(Comparator.comparing(Place::file).thenComparing(Place::line))
            .toList();
    Table table = new Table("ll");
    places.stream()
        .limit(MOST_LINES)
        .forEach(
            place ->
                table.row(
                    "  " + fileOf(place).name + ":" + place.line,
                    fileOf(place).lines.get(place.line - 1).strip()));
    return places.isEmpty()
        ? ""
        : "source lines:\n"
            + table
            + (places.size() > MOST_LINES
                ? "  and " + (places.size() - MOST_LINES) + " more\n"
                : "");
  }

  private SourceFile fileOf(Place place) {
    return sources.getOrDefault(place.file, SourceFile.NONE);
  }
}

package dev.flipbook.dump.read.internal.format.mlir;

import com.google.common.collect.Maps;
import dev.flipbook.dump.read.internal.format.Format;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.format.LogHistory;
import dev.flipbook.dump.read.internal.format.LogScanner;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.listing.LineCursor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What {@code mlir-opt} and the compilers built on MLIR print. */
public final class MlirFormat implements Format {
  private static final int DEEPEST_TREE = 32;
  private static final Pattern FILE = Pattern.compile("\\d{1,18}_.*\\.(?i:mlir)");
  private static final Pattern COUNTER = Pattern.compile("\\G(\\d{1,18})_");

  @Override
  public String description() {
    return "an MLIR log (--mlir-print-ir-after-all) or tree (--mlir-print-ir-tree-dir)";
  }

  @Override
  public @Nullable History readDirectory(Input input) {
    List<Path> files = new ArrayList<>(input.files(FILE, DEEPEST_TREE));
    LineCursor first = files.isEmpty() ? null : new LineCursor(input.dump(files.get(0)));
    if (first == null || !first.advance() || MlirHistory.headerOn(first) == null) {
      return null;
    }
    files.sort(Comparator.comparing(Maps.toMap(files, MlirFormat::counters)::get, Arrays::compare));
    Set<String> slots = new HashSet<>();
    if (!files.stream()
        .allMatch(file -> slots.add(file.getParent() + Arrays.toString(counters(file))))) {
      return LogScanner.readApart(files, new MlirHistory(input), input);
    }
    return LogScanner.read(files, new MlirHistory(input), input);
  }

  @Override
  public @Nullable LogHistory readerFor(LineCursor line, Input input) {
    return MlirHistory.headerOn(line) != null ? new MlirHistory(input) : null;
  }

  /** Returns the numbers that a name starts with, one for each level of nesting. */
  static long[] counters(Path file) {
    return COUNTER
        .matcher(Input.nameOf(file))
        .results()
        .mapToLong(counter -> Long.parseLong(counter.group(1)))
        .toArray();
  }
}

package dev.flipbook.dump.read;

import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.internal.Layout;
import dev.flipbook.pipeline.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises a directory by its content, and reads it. */
final class Readers {
  private static final int DEEPEST_TREE = 32;
  private static final Pattern LLVM_FILE =
      Pattern.compile("\\d{1,18}-\\p{XDigit}+-.*-(?:before|after|invalidated)\\.(?i:ll)");
  private static final Pattern MLIR_FILE = Pattern.compile("\\d{1,18}_.*\\.(?i:mlir)");
  private static final Pattern COUNTER = Pattern.compile("\\G(\\d{1,18})[-_]");
  private static final Pattern NUMBERED = Pattern.compile("(\\d{3,18})_(.*)\\.[^.]*");

  private Readers() {}

  static History readDirectory(Path root, Consumer<String> progress) throws IOException {
    if (Files.exists(root.resolve(Layout.MANIFEST))) {
      return new ManifestReader(root).read();
    }
    List<Path> top = files(root, 1);
    List<Path> llvm = matching(top, LLVM_FILE);
    if (!llvm.isEmpty()) {
      return readDumps(root, llvm, progress);
    }
    List<Path> numbered = matching(top, NUMBERED);
    if (!numbered.isEmpty()) {
      return readNumbered(numbered);
    }
    return readDumps(root, matching(files(root, DEEPEST_TREE), MLIR_FILE), progress);
  }

  static InputException notARun(Path path, String cause) {
    return new InputException(
        path
            + ": "
            + cause
            + ". These are understood:\n"
            + "  a Flipbook dump directory (--dump DIR)\n"
            + "  an LLVM log (-print-after-all, -print-before-all, -print-changed), gzipped or not\n"
            + "  an LLVM dump directory (-ir-dump-directory)\n"
            + "  an MLIR log (--mlir-print-ir-after-all), gzipped or not\n"
            + "  an MLIR dump directory (--mlir-print-ir-tree-dir)\n"
            + "  a TVM dump directory (DumpIR)");
  }

  /** Reads files that each hold one dump of a log. */
  private static History readDumps(Path root, List<Path> files, Consumer<String> progress) {
    LogHistory history = new LogHistory();
    List<String> notices = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i);
      if (i % 1000 == 999) {
        progress.accept("indexing " + i + " of " + files.size() + " files");
      }
      try (InputStream in = Files.newInputStream(file)) {
        if (new LogScanner(history, Source.of(file)).scan(new Line(in, 1 << 13), done -> {}) > 0) {
          notices.add(root.relativize(file) + " is cut off, and was left out");
        }
      } catch (IOException e) {
        throw Source.unreadable(file, e);
      }
    }
    if (history.isEmpty()) {
      throw notARun(root, "holds no dump, so it is not a run");
    }
    return history.finish(notices);
  }

  /** Reads TVM's directory, or one of ours that has lost its manifest. */
  private static History readNumbered(List<Path> files) {
    List<RunStep> steps = new ArrayList<>();
    Occurrences occurrences = new Occurrences();
    FileListing.Recent recent = new FileListing.Recent();
    Set<String> notices = new LinkedHashSet<>();
    RunStep previous = null;
    for (Path file : files) {
      String name = name(file);
      String pass = name.substring(name.indexOf('_') + 1, name.lastIndexOf('.'));
      RunStep step = new RunStep(counters(file)[0], pass, "", occurrences.next("", pass));
      step.position = steps.size();
      step.before = previous == null ? null : previous.after;
      step.after = new FileListing(() -> file, "", null, recent);
      if (previous != null && previous.number() == step.number()) {
        notices.add("some files share a number, so they may be from more than one run");
      }
      steps.add(step);
      previous = step;
    }
    String origin = endsWith(files.get(0), ".py") ? "TVM" : "numbered files";
    return new History(origin, steps, Mask.NONE, List.copyOf(notices));
  }

  private static List<Path> files(Path root, int depth) throws IOException {
    // The dot makes the walk enter a root that is a link.
    try (Stream<Path> paths = Files.walk(root.resolve("."), depth)) {
      return paths
          .filter(Files::isRegularFile)
          .map(path -> root.resolve(root.resolve(".").relativize(path)))
          .toList();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** Returns the files of one kind, in the order in which they were written. */
  private static List<Path> matching(List<Path> files, Pattern kind) {
    Map<Path, long[]> counters = new HashMap<>();
    for (Path file : files) {
      if (kind.matcher(name(file)).matches()) {
        counters.put(file, counters(file));
      }
    }
    Comparator<Path> byCounters = (a, b) -> Arrays.compare(counters.get(a), counters.get(b));
    return counters.keySet().stream()
        .sorted(
            byCounters
                .thenComparing(file -> !endsWith(file, "-before.ll"))
                .thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  /** Returns the numbers that a name starts with. Only MLIR has more than one. */
  private static long[] counters(Path file) {
    return COUNTER
        .matcher(name(file))
        .results()
        .limit(endsWith(file, ".mlir") ? DEEPEST_TREE : 1)
        .mapToLong(counter -> Long.parseLong(counter.group(1)))
        .toArray();
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }

  private static boolean endsWith(Path file, String lowerCase) {
    return name(file).toLowerCase(Locale.ROOT).endsWith(lowerCase);
  }
}

package dev.flipbook.hosts.natives.bisect;

import dev.flipbook.hosts.natives.compiler.Compile;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The compiles of the trial that listed them, by which those of later trials are known. */
final class BuiltFiles {
  static final BuiltFiles NONE = new BuiltFiles(List.of());

  private final List<BuiltFile> all = new ArrayList<>();
  private final Map<String, List<BuiltFile>> byName = new HashMap<>();

  /** Puts them in an order that does not depend on a parallel build, with the links last. */
  BuiltFiles(List<Attempt> attempts) {
    Map<String, BuiltFile> sorted = new TreeMap<>();
    for (Attempt attempt : attempts) {
      Compile compile = attempt.compile();
      if (compile != null) {
        sorted.putIfAbsent(
            String.join(
                "\0",
                "" + compile.isLink(),
                compile.file(),
                "" + compile.directory(),
                "" + compile.steadyWords()),
            new BuiltFile(attempt.compiler(), attempt.invocation(), compile, decision(0, "")));
      }
    }
    Map<String, Integer> namesakes = new HashMap<>();
    for (BuiltFile found : sorted.values()) {
      String name = found.compile().file();
      int count = namesakes.merge(name, 1, Integer::sum);
      BuiltFile file =
          new BuiltFile(
              found.compiler(),
              found.invocation(),
              found.compile(),
              decision(all.size(), count == 1 ? name : name + " (" + count + ")"));
      all.add(file);
      byName.computeIfAbsent(nameOf(file.compile()), unused -> new ArrayList<>()).add(file);
    }
  }

  private static RecordedStep decision(int index, String name) {
    return new RecordedStep("file " + index, BuiltFile.RUN, name, index, name, "", true);
  }

  List<BuiltFile> all() {
    return all;
  }

  /**
   * Finds the file that a compile is. It has the same name, and as much else in common as any: a
   * test may build in a new temporary directory each time.
   */
  Optional<BuiltFile> matching(Compile compile) {
    List<BuiltFile> named = byName.getOrDefault(nameOf(compile), List.of());
    return named.stream().max(Comparator.comparingLong(file -> likeness(file.compile(), compile)));
  }

  /** A link is named for its output, whose whole name may be temporary. */
  private static String nameOf(Compile compile) {
    return compile.isLink()
        ? ""
        : compile.source().substring(compile.source().lastIndexOf('/') + 1);
  }

  private static long likeness(Compile known, Compile other) {
    Set<String> words = Set.copyOf(known.words());
    long shared = other.words().stream().filter(words::contains).count();
    return (other.sourcePath().equals(known.sourcePath()) ? 1L << 40 : 0)
        + (other.directory().equals(known.directory()) ? 1L << 30 : 0)
        + 2 * shared
        - known.words().size();
  }
}

package dev.flipbook.hosts.natives.bisect;

import dev.flipbook.hosts.natives.compiler.Compile;
import dev.flipbook.hosts.natives.compiler.Compiler;
import dev.flipbook.hosts.natives.compiler.Invocation;
import dev.flipbook.instruments.bisect.trial.RecordedRun;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * A compile that the build was seen to make.
 *
 * @param decision what the search knows it as
 */
record BuiltFile(Compiler compiler, Invocation invocation, Compile compile, RecordedStep decision) {
  /** A build is one run to the search, which tells the files apart by their keys. */
  static final RecordedRun RUN = new RecordedRun("build", "", Set.of(), "");

  /** Lists the compiles of a trial, in an order that does not depend on a parallel build. */
  static List<BuiltFile> of(List<Attempt> attempts) {
    List<BuiltFile> found = new ArrayList<>();
    for (Attempt attempt : attempts) {
      Compile compile = attempt.compile();
      if (compile != null && found.stream().noneMatch(each -> each.isSame(compile))) {
        found.add(
            new BuiltFile(attempt.compiler(), attempt.invocation(), compile, decision(0, "")));
      }
    }
    found.sort(
        Comparator.<BuiltFile, Boolean>comparing(file -> file.compile.isLink())
            .thenComparing(file -> file.compile.file())
            .thenComparing(file -> String.join(" ", file.compile.words())));
    List<BuiltFile> files = new ArrayList<>();
    for (BuiltFile file : found) {
      String name = file.compile.file();
      long earlier = files.stream().filter(each -> each.compile.file().equals(name)).count();
      files.add(
          new BuiltFile(
              file.compiler,
              file.invocation,
              file.compile,
              decision(files.size(), earlier == 0 ? name : name + " (" + (earlier + 1) + ")")));
    }
    return files;
  }

  private static RecordedStep decision(int index, String name) {
    return new RecordedStep("file " + index, RUN, name, index, name, "", true);
  }

  /**
   * Finds the file that a compile of a later trial is. It has the same name, and as much else in
   * common as any: a test may build in a new temporary directory each time.
   */
  static Optional<BuiltFile> matching(Compile compile, List<BuiltFile> files) {
    String name = nameOf(compile);
    return files.stream()
        .filter(file -> file.compile.kind() == compile.kind())
        .filter(file -> compile.isLink() || nameOf(file.compile).equals(name))
        .max(Comparator.comparingLong(file -> file.likeness(compile)));
  }

  private static String nameOf(Compile compile) {
    return compile.source().substring(compile.source().lastIndexOf('/') + 1);
  }

  private long likeness(Compile other) {
    Set<String> words = Set.copyOf(compile.words());
    long shared = other.words().stream().filter(words::contains).count();
    return (other.sourcePath().equals(compile.sourcePath()) ? 1L << 40 : 0)
        + (other.directory().equals(compile.directory()) ? 1L << 30 : 0)
        + 2 * shared
        - compile.words().size();
  }

  private boolean isSame(Compile other) {
    return compile.directory().equals(other.directory())
        && compile.source().equals(other.source())
        && (compile.words().equals(other.words())
            || (isTemporary(compile)
                && isTemporary(other)
                && Objects.equals(withoutOutput(compile), withoutOutput(other))));
  }

  private static boolean isTemporary(Compile compile) {
    return compile.object() != null && compile.object().isTemporary();
  }

  private static List<String> withoutOutput(Compile compile) {
    return compile.words().subList(0, compile.words().size() - 1);
  }
}

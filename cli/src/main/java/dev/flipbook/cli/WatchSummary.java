package dev.flipbook.cli;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.text.Daemons;
import dev.flipbook.text.Table;
import dev.flipbook.text.Terminal;
import dev.flipbook.text.TextFiles;
import dev.flipbook.text.WatchLog;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code watch} says at its end: what the command left and where, or that nothing was watched.
 */
final class WatchSummary {
  private final boolean hasKeys;
  private final List<String> attached;
  private final @Nullable Path traces;
  private final Set<String> earlierTraces;
  private @Nullable Path log;

  /**
   * Starts before the command does.
   *
   * @param traces the directory for trace files, if any are asked for
   */
  WatchSummary(boolean hasKeys, List<String> attached, @Nullable Path traces) {
    this.hasKeys = hasKeys;
    this.attached = attached;
    this.traces = traces;
    this.earlierTraces = traceSets();
  }

  /** Returns the key that tells the command's processes where to say what they leave. */
  Flags prepare() {
    try {
      log = Files.createTempFile("flipbook-watch", ".log");
      return Flags.NONE.with(WatchLog.KEY, WatchLog.valueFor(log));
    } catch (IOException e) {
      System.err.println(
          "warning: can't list what the command leaves: no temporary file: " + TextFiles.reason(e));
      return Flags.NONE;
    }
  }

  void print(int status) {
    Daemons.await(take(WatchLog.DAEMON, read()));
    List<String> lines = read();
    discard();
    take(WatchLog.DAEMON, lines);
    take(WatchLog.PRINTED, lines).forEach(said -> Terminal.ERR.print(WatchLog.printed(said)));
    List<String> causes = take(WatchLog.CAUSE, lines);
    Table left = new Table("ll");
    lines.stream()
        .map(line -> line.split(" ", 2))
        .filter(words -> words.length == 2 && !words[0].equals(WatchLog.WATCHED))
        .sorted(
            Comparator.<String[], String>comparing(words -> words[0])
                .thenComparing(words -> words[1].length())
                .thenComparing(words -> words[1]))
        .forEach(words -> left.row("  " + words[0], shown(Path.of(words[1]))));
    Set<String> sets = traceSets();
    sets.removeAll(earlierTraces);
    sets.forEach(
        set -> left.row("  trace", shown(requireNonNull(traces)) + File.separator + set + "_*"));
    if (!left.toString().isEmpty()) {
      System.err.print("The command left:\n" + left);
    }
    if (log != null && !attached.isEmpty() && lines.isEmpty()) {
      System.err.println(
          "warning: nothing was watched: no JVM of the command made a call that matched --attach "
              + String.join(" or ", attached));
      causes.forEach(cause -> System.err.println("note: " + cause));
      if (causes.isEmpty()) {
        System.err.println(
            "note: a build that is up to date compiles nothing, and a daemon that was asked for by name is out of reach");
      }
    } else if (traces != null && sets.isEmpty() && status == 0) {
      System.err.println(
          "warning: the command left no trace in "
              + traces
              + "; it must run a pass or a task, with flipbook-trace on its class path");
    } else if (log != null && hasKeys && lines.isEmpty() && sets.isEmpty()) {
      System.err.println(
          "warning: nothing was watched: no process of the command ran a pass with flipbook-instruments on its class path");
    }
  }

  private List<String> read() {
    return new ArrayList<>(log == null ? List.of() : WatchLog.read(log));
  }

  /** Removes the lines of one kind, and returns what they say. */
  private static List<String> take(String kind, List<String> lines) {
    List<String> taken = lines.stream().filter(line -> line.startsWith(kind + " ")).toList();
    lines.removeAll(Set.copyOf(taken));
    return taken.stream().map(line -> line.substring(kind.length() + 1)).toList();
  }

  void discard() {
    if (log != null) {
      log.toFile().delete();
    }
  }

  private static Path shown(Path path) {
    Path here = Path.of("").toAbsolutePath();
    return path.equals(here) ? Path.of(".") : path.startsWith(here) ? here.relativize(path) : path;
  }

  /** Returns the names with which the files of each traced process begin. */
  private Set<String> traceSets() {
    String marker = "_agent_info.csv";
    String[] names =
        traces == null ? null : traces.toFile().list((unused, name) -> name.endsWith(marker));
    return Stream.of(names == null ? new String[0] : names)
        .map(name -> name.substring(0, name.length() - marker.length()))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}

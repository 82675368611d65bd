package dev.flipbook.hosts.natives.watch;

import dev.flipbook.hosts.natives.compiler.Times;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Json;
import dev.flipbook.text.PathTemplate;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One trace of a build, in Chrome's format, which Perfetto opens. Each compile is a process. */
final class BuildTrace {
  private final Path file;
  private final long origin = System.nanoTime();
  private @Nullable Writer out;
  private int compiles;

  BuildTrace(Path directory) {
    Path wanted = directory.resolve(ProcessHandle.current().pid() + "_trace");
    int number = 1;
    while (Files.exists(Path.of(PathTemplate.numbered(wanted, number) + ".json"))) {
      number++;
    }
    file = Path.of(PathTemplate.numbered(wanted, number) + ".json");
  }

  /**
   * Adds a compile.
   *
   * @param start by {@link System#nanoTime}
   */
  synchronized void add(String name, long start, long nanos, Times times) {
    int process = ++compiles;
    write(
        Json.object(
            "ph", "M", "name", "process_name", "pid", process, "args", Map.of("name", name)));
    write(slice(process, 0, name, "", start - origin, nanos));
    for (Times.Event event : times.events()) {
      write(
          slice(
              process,
              event.thread(),
              event.name(),
              event.unit(),
              start - origin + event.start(),
              event.nanos()));
    }
  }

  private static Object slice(
      int process, long thread, String name, String unit, long start, long nanos) {
    return Json.object(
        "ph",
        "X",
        "name",
        name,
        "pid",
        process,
        "tid",
        thread,
        "ts",
        start / 1000,
        "dur",
        nanos / 1000,
        "args",
        unit.isEmpty() ? Map.of() : Map.of("unit", unit));
  }

  private void write(Object event) {
    try {
      boolean first = out == null;
      if (out == null) {
        out = Files.newBufferedWriter(file, StandardOpenOption.CREATE_NEW);
      }
      out.append(first ? "{\"traceEvents\":[\n" : ",\n").append(Json.write(event));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Returns the file, or null if nothing was compiled. */
  synchronized @Nullable Path finish() {
    if (out == null) {
      return null;
    }
    try (Writer rest = out) {
      rest.append("\n]}\n");
      return file;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private InputException failure(IOException e) {
    return new InputException(file + ": can't write: " + TextFiles.reason(e), e);
  }
}

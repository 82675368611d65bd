package dev.flipbook.hosts.natives.watch;

import static java.util.stream.Collectors.groupingBy;

import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.hosts.natives.compiler.Times;
import dev.flipbook.text.PathTemplate;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The directory that gets a run for each compile. */
final class BuildDump {
  /** The end of a path says the most, and a longer name would be cut at its other end. */
  private static final int LONGEST_NAME = 60;

  private final Path template;
  private final Map<String, Integer> seen = new ConcurrentHashMap<>();

  BuildDump(Path directory, boolean refresh) {
    template = PathTemplate.hasName(directory) ? directory : directory.resolve("{name}");
    if (refresh && !PathTemplate.hasName(directory)) {
      Run.removeRunsIn(directory);
    }
  }

  /** Returns a name that no other compile of this build has. */
  String distinct(String name) {
    int count = seen.merge(name, 1, Integer::sum);
    return count == 1 ? name : name + " (" + count + ")";
  }

  /** Writes a run, in the place of an earlier one of its name, and returns its directory. */
  Path save(Run run, String name, @Nullable Times times) {
    String flat = name.replaceAll("[^\\p{L}\\p{N}.-]+", "_").replaceAll("^[_.]+|_$", "");
    Path wanted =
        PathTemplate.fill(
            template, Optional.of(flat.substring(Math.max(0, flat.length() - LONGEST_NAME))));
    Map<RunStep, Long> nanos = times == null ? Map.of() : timesOfSteps(run, times);
    int number = 1;
    while (!run.saveAs(
        PathTemplate.numbered(wanted, number), name, step -> nanos.getOrDefault(step, -1L))) {
      number++;
    }
    return PathTemplate.numbered(wanted, number);
  }

  /**
   * The times are from a compile that printed nothing. A step gets one if its pass ran as often in
   * both, and so the two can be paired in order.
   */
  private static Map<RunStep, Long> timesOfSteps(Run run, Times times) {
    Map<String, List<Times.Event>> events =
        times.events().stream().collect(groupingBy(Times.Event::name));
    Map<RunStep, Long> nanos = new HashMap<>();
    run.steps().stream()
        .collect(groupingBy(step -> step.title().orElse(step.name())))
        .forEach(
            (pass, steps) -> {
              List<Times.Event> own = events.getOrDefault(pass, List.of());
              for (int i = 0; own.size() == steps.size() && i < own.size(); i++) {
                nanos.put(steps.get(i), own.get(i).nanos());
              }
            });
    return nanos;
  }
}

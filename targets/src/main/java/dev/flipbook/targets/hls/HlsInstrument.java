package dev.flipbook.targets.hls;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.internal.Json;
import dev.flipbook.pipeline.internal.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Profiles a task after each step that changed it or something it calls, to show what each pass
 * bought and what it cost. A task that can't be synthesized gets a note, and fails nothing.
 */
public final class HlsInstrument implements PassInstrument {
  private final Profiler profiler;
  private final @Nullable Path workPath;
  private final SynthesisConfig config;
  private final Predicate<String> units;
  private final Map<String, List<Row>> rows = new LinkedHashMap<>();
  private final Map<String, List<Object>> lastSeen = new HashMap<>();
  private final Set<String> functionsMet = new HashSet<>();
  private final Set<String> tasks = new LinkedHashSet<>();

  private record Row(String step, @Nullable ModulePerformance figures, @Nullable String failure) {}

  /** Makes one that estimates every task, with the default config. */
  public HlsInstrument() {
    this(new Profiler(Synthesizer.estimate()), null, new SynthesisConfig(), name -> true);
  }

  /**
   * Makes one that profiles the tasks whose names {@code units} accepts.
   *
   * @param workPath as for {@link Profiler#profileTasks(IrModule, Path, SynthesisConfig)}
   * @throws dev.flipbook.pipeline.FlipbookException if the synthesizer is not installed
   */
  public HlsInstrument(
      Profiler profiler, @Nullable Path workPath, SynthesisConfig config, Predicate<String> units) {
    profiler.synthesizer().check();
    this.profiler = profiler;
    this.workPath = workPath;
    this.config = config;
    this.units = units;
  }

  @Override
  public void beforePass(Step step, IrView ir) {
    ir.as(IrModule.class).ifPresent(module -> record("(input)", module));
  }

  @Override
  public void afterPass(Step step, IrView ir) {
    ir.as(IrModule.class).ifPresent(module -> record(step.label(), module));
  }

  private synchronized void record(String step, IrModule module) {
    // A function is judged when first met: a helper does not become a task by being inlined.
    if (!module.functions().stream().map(Func::name).allMatch(functionsMet::contains)) {
      HardwareTasks.of(module).stream()
          .map(Func::name)
          .filter(name -> !functionsMet.contains(name) && units.test(name))
          .forEach(tasks::add);
      module.functions().forEach(function -> functionsMet.add(function.name()));
    }
    List<Func> changed =
        tasks.stream()
            .flatMap(name -> module.function(name).stream())
            .filter(task -> hasChanged(module, task))
            .toList();
    if (changed.isEmpty()) {
      return;
    }
    String invalid = module.verify().map(problem -> "invalid IR: " + problem).orElse(null);
    TaskProfiles profiles =
        invalid == null ? profiler.profile(module, changed, workPath, config) : null;
    for (Func task : changed) {
      rows.computeIfAbsent(task.name(), unused -> new ArrayList<>())
          .add(
              profiles == null
                  ? new Row(step, null, invalid)
                  : new Row(step, profiles.results().get(task), profiles.failures().get(task)));
    }
  }

  private boolean hasChanged(IrModule module, Func task) {
    List<Object> content = new ArrayList<>(module.tables());
    HardwareTasks.reached(module, List.of(task)).forEach(each -> content.add(each.toString()));
    return !content.equals(lastSeen.put(task.name(), content));
  }

  /** Returns a table for each task, with a row for each step that changed it. */
  public synchronized String render() {
    if (rows.isEmpty()) {
      return "hls: no pass ran on a module that has a task\n";
    }
    StringBuilder text = new StringBuilder();
    String source = profiler.synthesizer().name();
    rows.forEach(
        (task, steps) ->
            text.append(
                "hls: @%s (%s, %s at %s ns)\n%s"
                    .formatted(task, source, config.part(), config.clock(), table(steps))));
    return text.toString();
  }

  private static String table(List<Row> steps) {
    Table table = new Table("lrlrrlrl");
    table.row("  step", "latency", "", "II", "DSP", "", "BRAM", "");
    Set<String> notes = new LinkedHashSet<>();
    ModulePerformance before = null;
    for (Row row : steps) {
      ModulePerformance now = row.figures;
      if (now == null) {
        notes.add("  " + row.failure + "\n");
        table.row("  " + row.step, "failed", "", "", "", "", "", "");
        continue;
      }
      ModulePerformance then = before == null ? now : before;
      table.row(
          "  " + row.step,
          Bounds.atMost(now.latency().max()),
          change(then.latency().max(), now.latency().max()),
          HlsReport.cell(
              now.allLoops().stream()
                  .map(loop -> loop.ii().max())
                  .filter(Objects::nonNull)
                  .max(Long::compare)
                  .orElse(null)),
          HlsReport.cell(now.dsp()),
          change(then.dsp(), now.dsp()),
          HlsReport.cell(now.bram()),
          change(then.bram(), now.bram()));
      before = now;
    }
    return (before == null ? "" : table) + String.join("", notes);
  }

  private static String change(@Nullable Long before, @Nullable Long after) {
    return before == null || after == null || before.equals(after)
        ? ""
        : String.format(Locale.ROOT, "(%+d)", after - before);
  }

  /** Returns a JSON object that maps each task to a list of its steps and their figures. */
  public synchronized String toJson() {
    Map<String, Object> byTask = new LinkedHashMap<>();
    rows.forEach(
        (task, steps) -> byTask.put(task, steps.stream().map(HlsInstrument::toMap).toList()));
    return Json.write(byTask);
  }

  private static Map<String, @Nullable Object> toMap(Row row) {
    Map<String, @Nullable Object> map = Json.object("step", row.step);
    map.putAll(row.figures == null ? Json.object("error", row.failure) : row.figures.toMap());
    return map;
  }
}

package dev.flipbook.cli;

import dev.flipbook.driver.Language;
import dev.flipbook.driver.PipelineFlags;
import dev.flipbook.driver.Plugins;
import dev.flipbook.pipeline.Conversion;
import dev.flipbook.pipeline.Nesting;
import dev.flipbook.pipeline.PassCatalog;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.text.Json;
import dev.flipbook.text.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "passes",
    description = "List the passes and the -O pipelines.",
    footer = "%nExample:%n  flipbook passes --plugin my-passes.jar")
final class PassesCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Write the list as JSON.")
  private boolean json;

  @Mixin private Plugins plugins;

  @Mixin private IrChoice ir;

  @Parameters(paramLabel = "FILE", description = "List those for the IR of a file of this name.")
  private List<String> files = new ArrayList<>();

  @Override
  public Integer call() {
    plugins.install();
    Language<?> language = Language.choose(files, ir.extension);
    PassCatalog<?> catalog = PassCatalog.load(language.adapter().type());
    Map<String, List<PassInfo>> nested = new LinkedHashMap<>();
    addNestings(catalog, List.of(), nested);
    addConversions(catalog, new HashSet<>(Set.of(language.adapter().type())), nested);
    List<PassInfo> passes = infos(catalog);
    Map<String, String> pipelines = new LinkedHashMap<>();
    for (int level = 0; level <= PipelineFlags.HIGHEST_LEVEL; level++) {
      int shown = level;
      pipelines.put(
          "-O" + level,
          language.defaultPipeline().map(pipeline -> pipeline.describe(shown)).orElse(""));
    }
    if (json) {
      Map<String, Object> nestedJson = new LinkedHashMap<>();
      nested.forEach(
          (nesting, inner) ->
              nestedJson.put(nesting, inner.stream().map(PassesCommand::toJson).toList()));
      System.out.println(
          Json.write(
              Json.object(
                  "passes",
                  passes.stream().map(PassesCommand::toJson).toList(),
                  "pipelines",
                  pipelines,
                  "nested",
                  nestedJson)));
      return 0;
    }
    Table list = new Table("lrl").row("pass", "level", "what it does");
    Set<PassInfo> all = new LinkedHashSet<>(passes);
    nested.values().forEach(all::addAll);
    for (PassInfo pass : all) {
      list.row(pass.name(), pass.optLevel(), pass.description());
      pass.options().forEach(option -> list.row("", "", "option: " + option));
    }
    Table levels = new Table("ll");
    pipelines.forEach(
        (level, pipeline) -> levels.row(level, pipeline.isEmpty() ? "(no passes)" : pipeline));
    System.out.print(list + "\n" + levels);
    nested.forEach(
        (nesting, inner) ->
            System.out.println(
                "\n"
                    + nesting
                    + " takes "
                    + (inner.isEmpty()
                        ? "no pass: no PassProvider offers one for its unit"
                        : inner.stream().map(PassInfo::name).collect(Collectors.joining(", ")))));
    return 0;
  }

  private static List<PassInfo> infos(PassCatalog<?> catalog) {
    return Stream.concat(
            catalog.passes().stream()
                .flatMap(pass -> pass.withoutPrerequisites().passes().stream()),
            catalog.conversions().stream().flatMap(each -> each.lowering().passes().stream()))
        .distinct()
        .toList();
  }

  /** Adds the passes that may follow each lowering, under a name such as {@code lower,...}. */
  private static void addConversions(
      PassCatalog<?> catalog, Set<Class<?>> seen, Map<String, List<PassInfo>> nested) {
    for (Conversion<?> conversion : catalog.conversions()) {
      if (seen.add(conversion.target())) {
        PassCatalog<?> next = PassCatalog.load(conversion.target());
        String lead = conversion.lowering().name() + ",";
        if (!infos(next).isEmpty()) {
          nested.put(lead + "...", infos(next));
        }
        Map<String, List<PassInfo>> inner = new LinkedHashMap<>();
        addNestings(next, List.of(), inner);
        addConversions(next, seen, inner);
        inner.forEach((name, passes) -> nested.put(lead + name, passes));
      }
    }
  }

  /** Adds the passes inside each nesting, under a name such as {@code function(loop(...))}. */
  private static void addNestings(
      PassCatalog<?> catalog, List<String> outer, Map<String, List<PassInfo>> nested) {
    for (Nesting<?> nesting : catalog.nestings()) {
      // A nesting may hold itself, as a loop holds loops.
      if (!outer.contains(nesting.name())) {
        List<String> path = Stream.concat(outer.stream(), Stream.of(nesting.name())).toList();
        nested.put(
            String.join("(", path) + "(..." + ")".repeat(path.size()), infos(nesting.catalog()));
        addNestings(nesting.catalog(), path, nested);
      }
    }
  }

  private static Object toJson(PassInfo pass) {
    Map<String, Object> options = new LinkedHashMap<>();
    pass.options().forEach(option -> options.put(option.name(), option.defaultValue()));
    return Json.object(
        "name",
        pass.name(),
        "opt_level",
        pass.optLevel(),
        "description",
        pass.description(),
        "options",
        options);
  }
}

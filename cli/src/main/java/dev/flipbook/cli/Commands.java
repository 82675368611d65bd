package dev.flipbook.cli;

import dev.flipbook.driver.WatchingFlags;
import dev.flipbook.text.BuiltInHost;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The table of commands. Only the one that is asked for is inspected, to keep start-up short. */
final class Commands {
  static final String FLIPBOOK = "flipbook";

  /** A driver under another name is for another IR. */
  private static final List<String> FOR_THE_SMALL_IR = List.of("eval", "hls", "devices");

  private static final List<String> ATTACHING = List.of("watch", "bisect");

  private Commands() {}

  private static Map<String, Class<?>> table() {
    Map<String, Class<?>> table = new LinkedHashMap<>();
    table.put("run", RunCommand.class);
    table.put("eval", EvalCommand.class);
    table.put("passes", PassesCommand.class);
    table.put("test", TestCommand.class);
    table.put("log", LogCommand.class);
    table.put("show", ShowCommand.class);
    table.put("diff", DiffCommand.class);
    table.put("graph", GraphCommand.class);
    table.put("find", FindCommand.class);
    table.put("blame", BlameCommand.class);
    table.put("remarks", RemarksCommand.class);
    table.put("compare", CompareCommand.class);
    table.put("view", ViewCommand.class);
    table.put("watch", WatchCommand.class);
    table.put("hooks", HooksCommand.class);
    table.put("bisect", BisectCommand.class);
    table.put("replay", ReplayCommand.class);
    table.put("reduce", ReduceCommand.class);
    table.put("bench", BenchCommand.class);
    table.put("stats", StatsCommand.class);
    table.put("hls", HlsCommand.class);
    table.put("devices", DevicesCommand.class);
    table.put("completion", CompletionCommand.class);
    return table;
  }

  static CommandLine select(String name, String... arguments) {
    CommandSpec root = CommandSpec.create().name(name);
    root.version(
        (name.equals(FLIPBOOK) ? "" : name.replace("%", "%%") + ", on ")
            + "flipbook "
            + Objects.requireNonNullElse(
                Main.class.getPackage().getImplementationVersion(), "(unpackaged)"));
    root.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Show the version.")
            .build());
    root.usageMessage()
        .description(
            "Run compiler passes, and see what each did, what it cost, and which one broke the program.")
        .footer("%nExample:%n  flipbook run examples/Kernels.java --time --dump pass_ir");
    CommandLine line = new CommandLine(root);
    Map<String, Class<?>> table = table();
    if (!name.equals(FLIPBOOK)) {
      FOR_THE_SMALL_IR.forEach(table::remove);
    }
    if (arguments.length > 0
        && table.containsKey(arguments[0])
        && !arguments[0].equals("completion")) {
      table.keySet().retainAll(List.of(arguments[0]));
    }
    table.forEach(line::addSubcommand);
    complete(line);
    return line;
  }

  private static void complete(CommandLine line) {
    CommandSpec spec = line.getCommandSpec();
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
    spec.usageMessage().sortOptions(false).abbreviateSynopsis(true).width(100);
    for (CommandSpec mixin : spec.mixins().values()) {
      if (mixin.userObject() instanceof WatchingFlags) {
        WatchingFlags.addTo(spec);
      }
    }
    if (ATTACHING.contains(spec.name())) {
      spec.usageMessage()
          .footerHeading(
              "%nCompilers that --attach knows: "
                  + String.join(", ", NativeAttach.names())
                  + ", "
                  + String.join(", ", BuiltInHost.labels())
                  + "%n");
    }
    String name = spec.root().name();
    if (!name.equals(FLIPBOOK)) {
      spec.usageMessage()
          .footer(
              Stream.of(spec.usageMessage().footer())
                  .map(
                      text ->
                          text.replace(FLIPBOOK + " ", name.replace("%", "%%") + " ")
                              .replace("examples/Kernels.java", "FILE"))
                  .toArray(String[]::new));
      spec.options().stream()
          .filter(option -> option.longestName().startsWith("--hls"))
          .toList()
          .forEach(spec::remove);
    }
    line.getSubcommands().values().forEach(Commands::complete);
  }
}

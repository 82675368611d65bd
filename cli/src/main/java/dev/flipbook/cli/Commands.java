package dev.flipbook.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The table of commands. Only the one that is asked for is inspected, to keep start-up short. */
final class Commands {
  private Commands() {}

  private static Map<String, Class<?>> table() {
    Map<String, Class<?>> table = new LinkedHashMap<>();
    table.put("run", RunCommand.class);
    table.put("eval", EvalCommand.class);
    table.put("passes", PassesCommand.class);
    table.put("log", LogCommand.class);
    table.put("show", ShowCommand.class);
    table.put("diff", DiffCommand.class);
    table.put("find", FindCommand.class);
    table.put("compare", CompareCommand.class);
    table.put("view", ViewCommand.class);
    table.put("watch", WatchCommand.class);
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

  static CommandLine select(String... arguments) {
    CommandSpec root = CommandSpec.create().name("flipbook");
    root.version(
        "flipbook "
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
    line.getSubcommands().values().forEach(Commands::complete);
  }
}

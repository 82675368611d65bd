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

  /** The commands that --help lists under one heading. */
  private record Job(String heading, Map<String, Class<?>> commands) {
    Job(String heading) {
      this(heading, new LinkedHashMap<>());
    }

    Job with(String name, Class<?> command) {
      commands.put(name, command);
      return this;
    }
  }

  private static List<Job> jobs() {
    return List.of(
        new Job("Run passes")
            .with("run", RunCommand.class)
            .with("eval", EvalCommand.class)
            .with("passes", PassesCommand.class)
            .with("test", TestCommand.class),
        new Job("Watch any compiler, and find the pass at fault")
            .with("watch", WatchCommand.class)
            .with("hooks", HooksCommand.class)
            .with("bisect", BisectCommand.class)
            .with("replay", ReplayCommand.class)
            .with("reduce", ReduceCommand.class),
        new Job("Read a run")
            .with("log", LogCommand.class)
            .with("show", ShowCommand.class)
            .with("diff", DiffCommand.class)
            .with("graph", GraphCommand.class)
            .with("find", FindCommand.class)
            .with("blame", BlameCommand.class)
            .with("remarks", RemarksCommand.class)
            .with("compare", CompareCommand.class)
            .with("view", ViewCommand.class),
        new Job("Measure")
            .with("bench", BenchCommand.class)
            .with("stats", StatsCommand.class)
            .with("hls", HlsCommand.class)
            .with("devices", DevicesCommand.class),
        new Job("Set up").with("completion", CompletionCommand.class));
  }

  private static String listByJob(CommandLine.Help help) {
    StringBuilder list = new StringBuilder();
    for (Job job : jobs()) {
      Map<String, CommandLine.Help> own = new LinkedHashMap<>(help.subcommands());
      own.keySet().retainAll(job.commands.keySet());
      list.append(
          own.isEmpty()
              ? ""
              : help.createHeading("%n" + job.heading + ":%n") + help.commandList(own));
    }
    return list.toString();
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
        .footer("%nExample:%n  flipbook run examples/Kernels.java --summary");
    CommandLine line = new CommandLine(root);
    line.getHelpSectionMap()
        .put(CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Commands::listByJob);
    root.usageMessage().commandListHeading("");
    Map<String, Class<?>> table = new LinkedHashMap<>();
    jobs().forEach(job -> table.putAll(job.commands));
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

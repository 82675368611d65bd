package dev.flipbook.cli;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The table of commands. Only the one that is asked for is loaded, to keep start-up short. */
final class Commands {
  private static final List<String> NAMES =
      List.of(
          "run",
          "eval",
          "passes",
          "log",
          "show",
          "diff",
          "find",
          "compare",
          "view",
          "watch",
          "bisect",
          "replay",
          "reduce",
          "bench",
          "stats",
          "hls",
          "devices",
          "completion");

  private Commands() {}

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
    boolean one =
        arguments.length > 0 && NAMES.contains(arguments[0]) && !arguments[0].equals("completion");
    for (String name : one ? List.of(arguments[0]) : NAMES) {
      Object command = create(name);
      if (command != null) {
        line.addSubcommand(name, command);
      }
    }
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

  private static @Nullable Object create(String name) {
    try {
      String type =
          "dev.flipbook.cli."
              + Character.toUpperCase(name.charAt(0))
              + name.substring(1)
              + "Command";
      return Class.forName(type).getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }
}

package dev.flipbook.cli;

import dev.flipbook.driver.WatchingFlags;
import dev.flipbook.hosts.natives.compiler.Compilers;
import dev.flipbook.pipeline.Flag;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.text.Json;
import dev.flipbook.text.Table;
import dev.flipbook.text.TextFiles;
import dev.flipbook.trace.TraceInstrument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Run any program built on Flipbook under instruments, and exit with its status.",
    footer =
        "%nExamples:%n  flipbook watch --time -- java -jar compiler.jar input.txt"
            + "%n  flipbook watch --attach spark --time --dump out -- spark-sql -f q.sql"
            + "%n  flipbook watch --attach clang --time --dump out -- make -j8"
            + "%n  flipbook watch --trace --stats --output-format csv,pftrace --output-dir out -- make"
            + "%n  flipbook watch -i counters.txt --output-dir out -- java -jar compiler.jar input.txt")
final class WatchCommand implements Callable<Integer> {
  private static final List<String> TRACING =
      List.of("trace", "stats", "kernel-trace", "counters", "output-format");

  @Option(
      names = {"-i", "--input"},
      paramLabel = "COUNTERS",
      description = "Run the command once for each 'pmc: NAME...' line, into pmc_1, pmc_2, ...")
  private @Nullable Path counterFile;

  @Option(names = "--list-counters", description = "Describe this machine's counters.")
  private boolean listCounters;

  @Mixin private WatchingFlags watching;
  @Mixin private Encoding encoding;

  @Parameters(paramLabel = "COMMAND", description = "The program and its arguments, after --.")
  private List<String> command = new ArrayList<>();

  private @Nullable String ownKeys;

  @Override
  public Integer call() {
    Flags given = watching.flags();
    if (listCounters) {
      System.out.print(describeCounters(given.has("json")));
      return 0;
    }
    if (command.isEmpty()) {
      throw new InputException("no command to watch: flipbook watch [flags] -- COMMAND...");
    }
    Optional<Compilers> natives = NativeAttach.compilers(given.values("attach"));
    if (natives.isPresent()) {
      if (counterFile != null) {
        throw new InputException("--input counts only in a JVM");
      }
      return NativeAttach.watch(natives.get(), given, command);
    }
    Flags inherited = Flags.NONE;
    try {
      inherited = Flags.fromOutside();
    } catch (InputException e) {
      // It may hold keys that only the command knows. The command reports a real mistake.
      ownKeys = System.getenv("FLIPBOOK");
      if (ownKeys == null) {
        throw e;
      }
    }
    Flags flags = withAbsolutePaths(inherited.and(given));
    if (ownKeys == null) {
      // A bad value is reported here, before anything runs. No instrument is entered.
      PassContext.builder().flags(flags);
    }
    if (flags.has("attach")) {
      AgentJar.check(flags.values("attach"));
    }
    Path directory = flags.value("output-dir", Path::of).orElse(Path.of("").toAbsolutePath());
    if (counterFile == null) {
      return run(flags, directory);
    }
    List<Set<String>> runs = CounterFile.read(counterFile, encoding.charset());
    for (int run = 1; run <= runs.size(); run++) {
      String names = String.join(",", runs.get(run - 1));
      int status = run(flags.with("counters", names), directory.resolve("pmc_" + run));
      if (status != 0) {
        if (run < runs.size()) {
          System.err.println("warning: the command failed, so no run follows pmc_" + run);
        }
        return status;
      }
    }
    return 0;
  }

  private int run(Flags flags, Path directory) {
    if (TRACING.stream().noneMatch(flags::has)) {
      return start(flags, null);
    }
    try {
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
    } catch (IOException e) {
      throw new InputException(directory + ": can't create: " + TextFiles.reason(e), e);
    }
    boolean named = flags.value("output-dir", Path::of).equals(Optional.of(directory));
    return start(named ? flags : flags.with("output-dir", directory.toString()), directory);
  }

  private int start(Flags flags, @Nullable Path traces) {
    String keys = (ownKeys == null ? "" : ownKeys + ",") + flags;
    WatchSummary summary = new WatchSummary(!keys.isEmpty(), flags.values("attach"), traces);
    return WatchedProcess.run(command, keys, flags.has("attach"), summary);
  }

  /** The command may change its directory before it starts a JVM. */
  private static Flags withAbsolutePaths(Flags flags) {
    Flags absolute = Flags.NONE;
    for (Flag flag : Flags.known()) {
      boolean isPath = flag.isPath();
      for (String value : flags.values(flag.name())) {
        String whole = isPath ? Path.of(value).toAbsolutePath().toString() : value;
        if (flag.name().equals("attach")) {
          whole = AgentJar.resolve(value);
        } else if (flag.name().equals("dump")
            && flags.values("attach").stream().anyMatch(AgentJar::namesRuns)
            && !value.contains("{name}")) {
          whole = Path.of(whole, "{name}").toString(); // Each query is a run of its own.
        }
        absolute = absolute.with(flag.name(), whole);
      }
    }
    return absolute;
  }

  private static String describeCounters(boolean json) {
    List<Object> objects = new ArrayList<>();
    Table offered = new Table("ll");
    Table refused = new Table("ll");
    for (Map.Entry<String, String> counter : TraceInstrument.counters().entrySet()) {
      String refusal = TraceInstrument.whyUnavailable(counter.getKey()).orElse(null);
      objects.add(
          Json.object(
              "name",
              counter.getKey(),
              "description",
              counter.getValue(),
              "available",
              refusal == null,
              "reason",
              refusal));
      if (refusal == null) {
        offered.row(counter.getKey(), counter.getValue());
      } else {
        refused.row(counter.getKey(), refusal);
      }
    }
    String missing = refused.toString();
    return json
        ? Json.write(objects) + "\n"
        : offered + (missing.isEmpty() ? "" : "\nNot available here:\n" + missing);
  }
}

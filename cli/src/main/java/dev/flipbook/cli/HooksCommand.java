package dev.flipbook.cli;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.FoundHook;
import dev.flipbook.text.Json;
import dev.flipbook.text.Labels;
import dev.flipbook.text.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Run a JVM compiler once, and list the methods that look like its passes.",
    footer =
        "%nThe command's own output goes to standard error.%n"
            + "%nExample:%n  flipbook hooks -o acme.profile -- acmec hello.src"
            + "%n  flipbook watch --attach acme.profile --time -- acmec hello.src")
final class HooksCommand implements Callable<Integer> {
  private static final int MOST_HOOKS = 8;
  private static final int MOST_NAMES = 6;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write a profile for the best, to give to --attach.")
  private @Nullable Path profile;

  @Option(names = "--json", description = "Write the list as JSON.")
  private boolean json;

  @Parameters(paramLabel = "COMMAND", description = "The compiler and its arguments, after --.")
  private List<String> command = new ArrayList<>();

  @Override
  public Integer call() {
    if (command.isEmpty()) {
      throw new InputException("no command to look into: flipbook hooks -- COMMAND...");
    }
    Results.check(
        profile,
        command.stream()
            .filter(word -> !word.endsWith(".profile"))
            .map(File::new)
            .filter(File::isFile)
            .map(File::toPath)
            .toList());
    Set<List<String>> seen = new HashSet<>();
    List<FoundHook> found =
        survey().stream().filter(hook -> seen.add(hook.methods())).limit(MOST_HOOKS).toList();
    boolean onlyProfile = profile != null && profile.toString().equals("-");
    if (!onlyProfile) {
      Results.print(
          json
              ? Json.write(found.stream().map(HooksCommand::toJson).toList()) + "\n"
              : render(found));
    }
    if (found.isEmpty()) {
      System.err.println(
          "no method looks like a pass; give the compiler an input that takes it through all its work");
      return 1;
    }
    FoundHook best = found.get(0);
    if (onlyProfile) {
      Results.print(best.profile());
    } else if (profile != null) {
      TextFiles.write(profile, best.profile());
    }
    if (!best.doubt().isEmpty()) {
      System.err.println(
          "warning: no method looks much like a pass: the nearest, "
              + best.methods().get(0)
              + ", "
              + best.doubt());
    }
    return 0;
  }

  private List<FoundHook> survey() {
    File directory = null;
    try {
      directory = Files.createTempDirectory("flipbook-hooks").toFile();
      int status = run(directory);
      List<Path> files = FoundHook.files(directory.toPath());
      if (files.isEmpty()) {
        throw new InputException("the command ran no JVM of Java 17 or later to its end");
      } else if (status != 0) {
        System.err.println(
            "warning: the command exited with " + status + ", so some passes may not have run");
      }
      return FoundHook.read(files);
    } catch (IOException e) {
      throw new FlipbookException(
          "can't keep what the command's JVMs found: " + TextFiles.reason(e), e);
    } finally {
      if (directory != null) {
        Stream.ofNullable(directory.listFiles()).flatMap(Stream::of).forEach(File::delete);
        directory.delete();
      }
    }
  }

  private int run(File directory) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command).inheritIO().redirectOutput(ProcessBuilder.Redirect.PIPE);
    builder
        .environment()
        .put(
            AgentJar.VARIABLE,
            AgentJar.options()
                + " "
                + AgentJar.quoted("-D" + FoundHook.PROPERTY + "=" + directory));
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw WatchedProcess.cannotRun(command, e);
    }
    process.getInputStream().transferTo(System.err);
    return process.onExit().join().exitValue();
  }

  private static Object toJson(FoundHook hook) {
    return Json.object(
        "hook",
        hook.methods().get(0),
        "with",
        hook.methods().subList(1, hook.methods().size()),
        "doubt",
        hook.doubt().isEmpty() ? null : hook.doubt(),
        "share",
        Math.round(hook.share() * 1000) / 1000.0,
        "calls",
        hook.calls(),
        "names",
        hook.names(),
        "ir",
        hook.ir().isEmpty() ? null : hook.ir(),
        "ir_type",
        hook.ir().isEmpty() ? null : hook.irType());
  }

  private static String render(List<FoundHook> found) {
    StringBuilder text = new StringBuilder();
    for (FoundHook hook : found) {
      List<String> names = hook.names().stream().limit(MOST_NAMES).map(Labels::oneLine).toList();
      text.append(String.join("\n  and ", hook.methods()))
          .append(
              String.format(
                  Locale.ROOT,
                  "\n  %.0f%% of the time, in %d calls\n  %s: %s%s\n  IR: %s\n",
                  100 * hook.share(),
                  hook.calls(),
                  hook.names().size() == 1 ? "1 name" : hook.names().size() + " passes",
                  String.join(", ", names),
                  names.size() < hook.names().size() ? ", ..." : "",
                  hook.ir().isEmpty()
                      ? "no argument seems to be it"
                      : hook.ir() + ", a " + hook.irType()));
    }
    return text.toString();
  }
}

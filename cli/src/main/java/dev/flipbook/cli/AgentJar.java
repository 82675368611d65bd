package dev.flipbook.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.BuiltInHost;
import dev.flipbook.text.Daemons;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Puts the agent in every JVM that a command starts, for {@code --attach}. */
final class AgentJar {
  /** Every JVM reads this, whether {@code java}, {@code javac} or a launcher in C starts it. */
  static final String VARIABLE = "JAVA_TOOL_OPTIONS";

  private static final String NAME = "flipbook-agent.jar";

  private AgentJar() {}

  /** Returns the variable's value with the agent added. */
  static String options() {
    String jar = find().toString();
    if (jar.contains("=")) {
      throw new InputException(jar + ": Java can't load an agent from a path with such characters");
    }
    String given = System.getenv(VARIABLE);
    return (given == null ? "" : given + " ") + Daemons.OPTIONS + " " + quoted("-javaagent:" + jar);
  }

  /** Returns an option as the variable must hold it. */
  static String quoted(String option) {
    if (option.contains("\"") && option.contains("'")) {
      throw new InputException(option + ": Java can't be given a path with both kinds of quote");
    }
    String quote = option.contains("\"") ? "'" : option.matches("[^\\s']*") ? "" : "\"";
    return quote + option + quote;
  }

  /** Returns whether a compiler or a profile's file makes named runs, which each need a dump. */
  static boolean namesRuns(String what) {
    return BuiltInHost.namesRuns(what)
        || (isFile(what)
            && TextFiles.read(Path.of(what))
                .lines()
                .anyMatch(line -> line.matches("\\s*run\\s*=.*")));
  }

  /** Makes a profile's path absolute, since the command may change its directory. */
  static String resolve(String what) {
    return isFile(what) ? Path.of(what).toAbsolutePath().toString() : what;
  }

  /** A compiler's launcher often has the compiler's name, and is no profile. */
  private static boolean isFile(String what) {
    return !BuiltInHost.labels().contains(what) && Files.isRegularFile(Path.of(what));
  }

  /**
   * Has the agent read what it is to attach to, so that a mistake is reported once, before any run.
   */
  static void check(List<String> targets) {
    Flags flags = Flags.NONE;
    for (String what : targets) {
      flags = flags.with("attach", what);
    }
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dflipbook=" + flags,
                "-javaagent:" + find(),
                "-version")
            .redirectErrorStream(true);
    builder.environment().remove(VARIABLE);
    try {
      Process process = builder.start();
      String said = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new InputException(said.strip().replaceFirst("^error: ", ""));
      }
    } catch (IOException e) {
      throw new FlipbookException("can't start Java with " + NAME + ": " + TextFiles.reason(e));
    }
  }

  /** It is beside our own jar in the archive, and in its module's folder in a checkout. */
  private static Path find() {
    Path self;
    try {
      self = Path.of(AgentJar.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new FlipbookException("can't tell where Flipbook is installed", e);
    }
    return Stream.of(NAME, "../../hosts/agent/target/" + NAME)
        .map(place -> self.resolveSibling(place).normalize())
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "--attach and hooks need "
                        + self.resolveSibling(NAME)
                        + "; in a checkout, ./flipbook builds it"));
  }
}

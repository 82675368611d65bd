package dev.flipbook.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs programs as a user would, and keeps what they print. */
public final class Shell {
  private final Path directory;
  private final Map<String, String> environment;

  private Shell(Path directory, Map<String, String> environment) {
    this.directory = directory;
    this.environment = environment;
  }

  /** How a program ended. */
  public record Result(int status, String out, String err) {}

  /** Returns a shell whose working directory is this one. */
  public static Shell in(Path directory) {
    return new Shell(directory, Map.of());
  }

  /** Returns a shell that also sets this environment variable. */
  public Shell with(String variable, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(variable, value);
    return new Shell(directory, more);
  }

  /** Returns the command that starts a JVM like this one, tuned for a short life. */
  public static List<String> java(String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of(arguments));
    return command;
  }

  /** Runs a class of the tests' own class path in a JVM with a heap of 256 MB. */
  public Result runInSmallHeap(Class<?> main) {
    return run(java("-Xmx256m", "-cp", System.getProperty("java.class.path"), main.getName()));
  }

  /** Runs the built command line. */
  public Result flipbook(String... arguments) {
    List<String> command = java("-jar", Checkout.path("cli/target/flipbook.jar").toString());
    command.addAll(List.of(arguments));
    return run(command);
  }

  /** Runs a program to its end, with nothing on its standard input. */
  public Result run(String... command) {
    return run(List.of(command));
  }

  /** Runs a program to its end, with nothing on its standard input. */
  public Result run(List<String> command) {
    try {
      Path out = Files.createTempFile("shell", ".out");
      Path err = Files.createTempFile("shell", ".err");
      try {
        Process process =
            prepare(command).redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        process.getOutputStream().close();
        if (!process.waitFor(5, TimeUnit.MINUTES)) {
          process.descendants().forEach(ProcessHandle::destroyForcibly);
          process.destroyForcibly();
          throw new AssertionError("still running after five minutes: " + command);
        }
        return new Result(
            process.exitValue(),
            new String(Files.readAllBytes(out), UTF_8),
            new String(Files.readAllBytes(err), UTF_8));
      } finally {
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(e);
    }
  }

  /** Prepares a program for a test that must act while it runs. */
  public ProcessBuilder prepare(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().remove("FLIPBOOK");
    builder.environment().putAll(environment);
    return builder;
  }
}

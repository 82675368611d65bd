package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.Outcome;
import dev.flipbook.instruments.bisect.trial.Verdict;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Subprocesses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command. A JVM that it starts finds the probe in {@code FLIPBOOK}.
 *
 * @param toWatch the variables that it needs only in order to be watched
 * @param expected what it must print to be good, if that matters
 */
record Command(
    List<String> words,
    Map<String, String> environment,
    Map<String, String> toWatch,
    Duration timeout,
    SharedInput input,
    @Nullable ExpectedOutput expected)
    implements Program {
  private static final String VARIABLE = "FLIPBOOK";
  private static final int CANNOT_TELL = 125;
  private static final int INTERRUPTED = 130;
  private static final int PRINTED_LINES = 10;

  @Override
  public Outcome run(Flags flags, Path scratch) throws IOException {
    Map<String, String> variables = new HashMap<>();
    // Keys of the user's own, such as disable, may work only where the program is watched.
    if (!flags.isEmpty() || !usersFlags().isBlank()) {
      variables.putAll(toWatch);
      variables.put(VARIABLE, variable(flags));
    }
    return run(variables, timeout, scratch);
  }

  /** Runs it once, with these variables added to its environment. */
  Outcome run(Map<String, String> variables, Duration limit, Path scratch) throws IOException {
    Path out = scratch.resolve("stdout");
    Path err = scratch.resolve("stderr");
    ProcessBuilder builder =
        new ProcessBuilder(words)
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .redirectErrorStream(expected == null);
    builder.environment().putAll(environment);
    builder.environment().putAll(variables);
    Optional<Verdict> ended = await(builder, limit);
    Verdict verdict = ended.orElse(Verdict.BAD);
    if (verdict == Verdict.GOOD && expected != null && !expected.matches(out)) {
      verdict = Verdict.BAD;
    }
    List<String> printed = new ArrayList<>();
    for (Path stream : expected == null ? List.of(out) : List.of(out, err)) {
      printed.addAll(Subprocesses.tail(stream, PRINTED_LINES));
      Files.delete(stream);
    }
    return new Outcome(verdict, String.join("\n", printed), ended.isEmpty());
  }

  @Override
  public String variable(Flags flags) {
    return Stream.of(usersFlags(), toWatch.getOrDefault(VARIABLE, ""), flags.toString())
        .filter(part -> !part.isBlank())
        .collect(Collectors.joining(","));
  }

  private String usersFlags() {
    return environment.getOrDefault(VARIABLE, System.getenv().getOrDefault(VARIABLE, ""));
  }

  /**
   * Ctrl-C reaches the command too, which may end before this JVM hears of it. That is no verdict,
   * and a next run would outlive the hooks that clean up. So this waits for the JVM to halt.
   */
  private static void stopIfExiting(int status) throws InterruptedException {
    if (status == INTERRUPTED) {
      Thread.sleep(500);
    }
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
    } catch (IllegalStateException exiting) {
      Thread.currentThread().join();
    }
  }

  /** Returns nothing if the time ran out. */
  private Optional<Verdict> await(ProcessBuilder builder, Duration limit) throws IOException {
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new InputException(
          "can't run " + words.get(0) + ": no such program, or it is not executable", e);
    }
    input.sendTo(process.getOutputStream());
    boolean ended;
    try {
      ended = Subprocesses.endsWithin(process, limit);
      stopIfExiting(process.exitValue());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FlipbookException("interrupted", e);
    }
    input.check();
    if (!ended) {
      return Optional.empty();
    }
    int status = process.exitValue();
    return Optional.of(
        status == 0 ? Verdict.GOOD : status == CANNOT_TELL ? Verdict.UNKNOWN : Verdict.BAD);
  }
}

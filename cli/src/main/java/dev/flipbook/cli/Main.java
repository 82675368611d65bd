package dev.flipbook.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.driver.Failures;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Limits;
import dev.flipbook.text.StandardStream;
import dev.flipbook.text.Terminal;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code flipbook} command: exits 0 on success, 1 if the work failed, 2 on bad input. */
public final class Main {
  private Main() {}

  /** Runs one command, and exits with its status. */
  public static void main(String[] arguments) {
    WarmUp.startIfUseful(arguments);
    main(Commands.FLIPBOOK, arguments);
  }

  static void main(String name, String[] arguments) {
    StandardOutput out = StandardOutput.INSTANCE;
    System.setOut(
        new StandardStream(
            new BufferedOutputStream(out, 1 << 16), false, Terminal.OUT.isTerminal()));
    System.setErr(
        new StandardStream(
            new FileOutputStream(FileDescriptor.err), true, Terminal.ERR.isTerminal()));
    int status =
        CompletableFuture.supplyAsync(
                () -> run(name, arguments),
                work -> new Thread(null, work, "flipbook", Limits.STACK_BYTES).start())
            .join();
    System.out.flush();
    System.exit(out.statusAfter(status));
  }

  private static int run(String name, String... arguments) {
    try {
      CommandLine line = Commands.select(name, arguments);
      line.setColorScheme(
          CommandLine.Help.defaultColorScheme(Terminal.OUT.hasColour() ? Ansi.ON : Ansi.OFF));
      // The help has colours of its own, which System.out would show as escapes.
      line.setOut(new PrintWriter(StandardOutput.INSTANCE, true, UTF_8));
      line.setExpandAtFiles(false);
      line.setParameterExceptionHandler((e, unused) -> usage(e));
      line.setExecutionExceptionHandler((e, unusedLine, unusedResult) -> Failures.report(e));
      return line.execute(arguments);
    } catch (RuntimeException | Error e) {
      return Failures.report(e);
    }
  }

  private static int usage(ParameterException e) {
    String hint = "";
    if (e instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()) {
      Set<String> known = new TreeSet<>(e.getCommandLine().getCommandSpec().optionsMap().keySet());
      known.addAll(e.getCommandLine().getSubcommands().keySet());
      hint =
          InputException.nearest(unmatched.getUnmatched().get(0), known)
              .map(name -> "; did you mean '" + name + "'?")
              .orElse("");
    }
    System.err.println(
        "error: " + String.valueOf(e.getMessage()).replaceFirst("^Error: ", "") + hint);
    System.err.println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return 2;
  }
}

package dev.flipbook.hosts.natives.reach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * One call of a compiler by the build. The wrapper that took the compiler's place waits, and runs
 * what it is told in the call's own directory and environment.
 */
public final class Call {
  private static final int GONE = -1;

  private final long pid;
  private final String prefix;
  private final Path scratch;
  private final BlockingQueue<Integer> statuses = new LinkedBlockingQueue<>();
  private final String directory;
  private final List<String> words;

  /** What stands before the compiler: {@code env}, and variables that a shell may drop. */
  private final List<String> launcher;

  /** A script names the call's words by number, so that they keep their bytes in any encoding. */
  private final Map<String, Integer> numbers = new HashMap<>();

  private String input = "";
  private boolean ended;
  private boolean abandoned;
  private int directories;

  /** The wrapper was killed, or Flipbook no longer waits for it. */
  public static final class Gone extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Gone() {}
  }

  Call(long pid, Path calls, Path scratch) throws IOException {
    this.pid = pid;
    this.prefix = calls.resolve(Long.toString(pid)).toString();
    this.scratch = scratch;
    List<String> all =
        List.of(new String(Files.readAllBytes(file(".words")), UTF_8).split("\0", -1));
    directory = all.get(0);
    int first = 1;
    if (all.get(1).equals("/usr/bin/env")) {
      do {
        first++;
      } while (first < all.size() - 2 && all.get(first).contains("="));
    }
    launcher = all.subList(1, first);
    words = all.subList(first, all.size() - 1);
    for (int i = 1; i < all.size() - 1; i++) {
      numbers.put(all.get(i), i);
    }
  }

  public Path directory() {
    return Path.of(directory);
  }

  /** Returns the program and its arguments. */
  public List<String> words() {
    return words;
  }

  /**
   * Returns whether the program's name matches one of these, with or without its links followed.
   */
  public boolean isOf(List<String> programs) {
    Path program = directory().resolve(words.get(0));
    return Route.matcher(programs).matches(Programs.real(program))
        || Route.matcher(programs).matches(program);
  }

  /** Makes an empty directory, which lasts until its user deletes it, or the interception ends. */
  public Path newDirectory() {
    try {
      return Files.createDirectory(Path.of(scratch + "." + directories++));
    } catch (IOException e) {
      throw Scratch.failure(e);
    }
  }

  /** Reads the standard input to its end, so that every later command can be given all of it. */
  public void keepInput() {
    String file = Command.quoted(newDirectory().resolve("input"));
    ask("cat >" + file);
    input = " <" + file;
  }

  /**
   * Runs a command, and returns its status.
   *
   * @param errors takes its standard error, or null to leave that to the build
   */
  public int run(Command command, @Nullable Path errors) {
    String line = line(command);
    // In braces, what the shell says of a crash goes to the file too.
    return ask(errors == null ? line : "{ " + line + "; } 2>" + Command.quoted(errors));
  }

  /** Runs a command of which the build sees nothing. */
  public int runAside(Command command, Path errors) {
    String none = input.isEmpty() ? " </dev/null" : "";
    return ask("{ " + line(command) + none + "; } >/dev/null 2>" + Command.quoted(errors));
  }

  public boolean errorsGoToTerminal() {
    return ask("[ -t 2 ]") == 0;
  }

  /** Gives the build some text on standard error. */
  public void print(Path file) {
    if (file.toFile().length() > 0) {
      ask("cat " + Command.quoted(file) + " >&2");
    }
  }

  /** Ends the call: the compiler takes the wrapper's place, just as the build had asked. */
  public void proceed() {
    end(proceeding());
  }

  public void exit(int status) {
    end("exit " + status);
  }

  /** Ends the call with another command, whose compilers come to Flipbook in their turn. */
  void startOver(List<String> other, Map<String, String> variables) {
    end("exec env " + line(new Command(variables, other)));
  }

  synchronized void hear(int status) {
    if (abandoned) {
      write(proceeding());
    } else {
      statuses.add(status);
    }
  }

  /** Lets the handler go. If the wrapper is alive after all, its compiler takes over. */
  synchronized void abandon() {
    abandoned = true;
    statuses.add(GONE);
  }

  synchronized boolean isAbandoned() {
    return abandoned;
  }

  private String proceeding() {
    return "exec \"$@\"" + input;
  }

  long pid() {
    return pid;
  }

  private String line(Command command) {
    List<String> all = new ArrayList<>(launcher);
    all.addAll(command.words());
    return new Command(command.variables(), all)
            .line(
                word ->
                    numbers.containsKey(word)
                        ? "\"${" + numbers.get(word) + "}\""
                        : Command.quoted(word))
        + input;
  }

  private int ask(String script) {
    send(script);
    int status;
    try {
      status = statuses.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      status = GONE;
    }
    if (status == GONE) {
      ended = true;
      throw new Gone();
    }
    return status;
  }

  private void end(String script) {
    if (!ended) {
      send(script);
      ended = true;
    }
  }

  private void send(String script) {
    if (ended) {
      throw new Gone();
    }
    write(script);
  }

  private void write(String script) {
    // The wrapper holds the pipe open, and waits for a line.
    try (RandomAccessFile reply = new RandomAccessFile(file(".reply").toFile(), "rw")) {
      try {
        Files.write(file(".script"), (script + "\n").getBytes(UTF_8));
      } catch (IOException e) {
        // Without its script the wrapper fails. With the last one it would go on for ever.
        Files.deleteIfExists(file(".script"));
        throw e;
      } finally {
        reply.write('\n');
      }
    } catch (IOException e) {
      throw Scratch.failure(e);
    }
  }

  private Path file(String extension) {
    return Path.of(prefix + extension);
  }
}

package dev.flipbook.hosts.natives.reach;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands each call that a build makes of some compilers to a handler, on a thread of its own. The
 * wrappers speak through a named pipe, a line for each request: their process, and the status of
 * what they last ran. A call that its handler does not end goes on as if nothing had happened.
 */
public final class Interception implements AutoCloseable {
  private static final String NEW_CALL = "-";
  private static final String STOP = "stop";

  /** Its server compiles outside the build, and would store what the trials made. */
  private static final List<String> SCCACHE = List.of("sccache");

  private final Scratch home = new Scratch();
  private final Consumer<Call> handler;
  private final Route route;
  private final RandomAccessFile requests;
  private final ExecutorService threads = Executors.newCachedThreadPool(Interception::daemon);
  private final Map<Call, CompletableFuture<?>> active = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();

  /**
   * Starts to listen.
   *
   * @param programs patterns, as a shell has them, for the names of the compilers' files
   * @param mayHook false to use scripts on the {@code PATH} even where a hook would work
   */
  public Interception(List<String> programs, boolean mayHook, Consumer<Call> handler) {
    this.handler = handler;
    List<String> all = new ArrayList<>(programs);
    all.addAll(SCCACHE);
    try {
      Files.createDirectory(home.path().resolve("calls"));
      route = Route.open(home.path(), all, mayHook);
      requests =
          new RandomAccessFile(Programs.pipe(home.path().resolve("requests")).toFile(), "rw");
    } catch (IOException e) {
      home.close();
      throw Scratch.failure(e);
    }
    daemon(this::listen).start();
  }

  /** Returns what the build's environment needs. */
  public Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>(route.variables());
    // A hit would hide a compile, and a miss would store an object under options that it lacks.
    variables.put("CCACHE_DISABLE", "1");
    variables.putAll(usersLocale());
    return variables;
  }

  /** Returns what gives a build the user's locale, if the launcher gave Flipbook another. */
  public static Map<String, String> usersLocale() {
    String own = System.getenv("FLIPBOOK_LC_ALL");
    return own == null ? Map.of() : Map.of("LC_ALL", own);
  }

  /** Says why no compiler may have been reached, and what to do. */
  public String whyNoCall() {
    return "If its outputs are up to date, clean first. A compiler in a container or a build server is out of reach"
        + (route.isHook()
            ? ", and so is one that is started with LD_PRELOAD cleared."
            : ", and here so is one that is called by its full path, or under CMake: that takes Linux, a C compiler, and a temporary directory with a plain name from which programs may run.");
  }

  /** Returns a directory that lasts as long as this does. */
  public Path directory() {
    return home.path();
  }

  /**
   * Waits for the handlers, once the build has ended, and throws what any of them threw.
   *
   * @param kill whether to kill the compiles that outlived the build
   */
  public void settle(boolean kill) {
    for (Map.Entry<Call, CompletableFuture<?>> call : Map.copyOf(active).entrySet()) {
      if (kill) {
        ProcessHandle.of(call.getKey().pid()).filter(this::isWrapper).ifPresent(Interception::kill);
      }
      call.getKey().abandon();
      call.getValue().join();
    }
    RuntimeException first = failure.getAndSet(null);
    if (first != null) {
      throw first;
    }
  }

  @Override
  public void close() {
    try {
      // A wrapper that does not find the pipe runs its compiler.
      Files.deleteIfExists(home.path().resolve("requests"));
      requests.write((STOP + "\n").getBytes(US_ASCII));
    } catch (IOException closedBefore) {
      // Then nobody listens.
    }
    home.close();
  }

  /** The process may have ended, and its number may be another's by now. */
  private boolean isWrapper(ProcessHandle process) {
    String[] arguments = process.info().arguments().orElse(new String[0]);
    return arguments.length > 0 && arguments[0].equals(home.path().resolve("wrapper").toString());
  }

  private static void kill(ProcessHandle process) {
    List<ProcessHandle> below = process.descendants().toList();
    process.destroyForcibly();
    below.forEach(ProcessHandle::destroyForcibly);
  }

  private void listen() {
    Map<Long, Call> byProcess = new HashMap<>();
    try (requests) {
      long count = 0;
      for (String line = readLine(); !line.equals(STOP); line = readLine()) {
        String[] fields = line.split(" ", 2);
        long pid = Long.parseLong(fields[0]);
        Call earlier = byProcess.get(pid);
        if (fields[1].equals(NEW_CALL)) {
          Call call =
              new Call(pid, home.path().resolve("calls"), home.path().resolve("c" + count++));
          byProcess.values().removeIf(each -> !active.containsKey(each) && !each.isAbandoned());
          byProcess.put(pid, call);
          CompletableFuture<@Nullable Void> done = new CompletableFuture<>();
          active.put(call, done);
          threads.execute(() -> serve(call, done));
        } else if (earlier != null) {
          earlier.hear(Integer.parseInt(fields[1]));
        }
      }
    } catch (IOException e) {
      failure.compareAndSet(null, Scratch.failure(e));
    } finally {
      threads.shutdown();
    }
  }

  /** A pipe can't seek, which {@link RandomAccessFile#readLine} may do. */
  private String readLine() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int c = requests.read(); c != '\n' && c >= 0; c = requests.read()) {
      line.append((char) c);
    }
    return line.toString();
  }

  private void serve(Call call, CompletableFuture<@Nullable Void> done) {
    try {
      try {
        List<String> words = call.words();
        if (!call.isOf(SCCACHE)) {
          handler.accept(call);
        } else if (words.size() > 1 && !words.get(1).startsWith("-")) {
          call.startOver(words.subList(1, words.size()), route.variables());
        }
      } finally {
        call.proceed();
      }
    } catch (Call.Gone killed) {
      // The handler has noted that its compile never ended.
    } catch (RuntimeException e) {
      failure.compareAndSet(null, e);
    } finally {
      active.remove(call);
      done.complete(null);
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "flipbook-compile");
    thread.setDaemon(true);
    return thread;
  }
}

package dev.flipbook.hosts.natives.watch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunRemark;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.hosts.natives.compiler.Aside;
import dev.flipbook.hosts.natives.compiler.Compile;
import dev.flipbook.hosts.natives.compiler.Compiler;
import dev.flipbook.hosts.natives.compiler.Compilers;
import dev.flipbook.hosts.natives.compiler.Invocation;
import dev.flipbook.hosts.natives.compiler.Timer;
import dev.flipbook.hosts.natives.compiler.Times;
import dev.flipbook.hosts.natives.reach.Call;
import dev.flipbook.hosts.natives.reach.Command;
import dev.flipbook.hosts.natives.reach.Interception;
import dev.flipbook.hosts.natives.reach.Scratch;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.text.Json;
import dev.flipbook.text.Labels;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Watches each compile of a build. The IR is printed by a second compile, of which the build sees
 * nothing, and its log is read on another thread while the build goes on.
 */
public final class NativeWatch {
  private static final int MOST_LISTED = 5;

  private final Compilers compilers;
  private final WatchOptions options;
  private final UnaryOperator<String> sourceName;
  private final @Nullable BuildDump dump;
  private final @Nullable BuildTrace trace;
  private final BuildTimes times = new BuildTimes();
  private final Interception interception;
  private final ExecutorService readers =
      Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());

  private final Set<String> seen = new ConcurrentSkipListSet<>();
  private final AtomicInteger watched = new AtomicInteger();
  private final Set<Path> dumped = new ConcurrentSkipListSet<>();
  private final Set<String> problems = new ConcurrentSkipListSet<>();
  private final Map<String, String> remarks = new ConcurrentSkipListMap<>();

  /** What a compile's report of its times is, and when the compile ran. */
  private record Timed(Timer timer, Path directory, long start, long nanos) {}

  /**
   * Prepares to watch, before the build starts.
   *
   * @param sourceName gives the name that a symbol has in the source
   * @param mayHook false to reach the compilers by the {@code PATH} alone
   */
  public NativeWatch(
      Compilers compilers, Flags flags, UnaryOperator<String> sourceName, boolean mayHook) {
    this.compilers = compilers;
    this.sourceName = sourceName;
    options = WatchOptions.of(flags, sourceName);
    Path dumps = options.dump();
    if (dumps != null && !dumps.toString().contains("{")) {
      create(dumps);
    }
    dump = dumps == null ? null : new BuildDump(dumps, options.refresh());
    trace = options.traces() == null ? null : new BuildTrace(create(options.traces()));
    interception = new Interception(compilers.programs(), mayHook, this::handle);
  }

  private static Path create(Path directory) {
    try {
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
      return directory;
    } catch (IOException e) {
      throw new InputException(directory + ": can't create: " + TextFiles.reason(e), e);
    }
  }

  /** Returns what the build's environment needs. */
  public Map<String, String> variables() {
    return interception.variables();
  }

  private void handle(Call call) {
    Compiler compiler = compilers.of(call).orElse(null);
    if (compiler == null) {
      return;
    }
    Invocation invocation = compiler.parse(call.directory(), call.words(), call::newDirectory);
    List<Compile> compiles = invocation.compiles();
    compiles.forEach(compile -> seen.add(compile.name()));
    if (compiles.stream().noneMatch(this::isWanted)) {
      return;
    }
    if (invocation.readsInput()) {
      call.keepInput();
    }
    for (Compile compile : compiles) {
      Aside aside = new Aside(compiler, compile, call);
      if (isWanted(compile)) {
        watch(call, compiler, aside, compiles.size() == 1);
      }
      Compile.ObjectFile object = compile.object();
      if (object != null
          && compiles.get(compiles.size() - 1).isLink()
          && !Files.exists(object.file())) {
        // The link that is watched next needs it.
        aside.run(directory -> List.of());
      }
    }
  }

  private boolean isWanted(Compile compile) {
    return compile.names().anyMatch(options.runs());
  }

  private void watch(Call call, Compiler compiler, Aside aside, boolean isWholeCall) {
    Compile compile = aside.compile();
    watched.incrementAndGet();
    String name = dump == null ? compile.name() : dump.distinct(compile.name());
    Path log = options.prints() ? compiler.print(aside, options.units()).orElse(null) : null;
    Timed timed = null;
    try {
      if (options.times()) {
        timed = time(call, compiler.timer(compile, dump != null), aside, isWholeCall);
      }
    } finally {
      Timed known = timed;
      readers.execute(() -> read(name, log, known));
    }
  }

  /** Where it can, this times the build's own compile, and so ends the call. */
  private static Timed time(Call call, Timer timer, Aside aside, boolean isWholeCall) {
    long start = System.nanoTime();
    if (timer.mode() == Timer.Mode.ASIDE || !isWholeCall) {
      return new Timed(timer, aside.run(timer.options()), start, System.nanoTime() - start);
    }
    Path directory = call.newDirectory();
    Path log = timer.mode() == Timer.Mode.OWN ? null : Aside.logIn(directory);
    List<String> words = new ArrayList<>(call.words());
    words.addAll(timer.options().apply(directory));
    int status = call.run(Command.of(words), log);
    Timed timed = new Timed(timer, directory, start, System.nanoTime() - start);
    if (log == null) {
      call.exit(status);
      return timed;
    }
    try {
      // Latin-1 keeps every byte as it is.
      Optional<String> said = timer.diagnostics().apply(Files.readString(log, ISO_8859_1));
      // On a terminal the compiler would have had colours, so there it says them again itself.
      if (status == 0 && said.isPresent() && (said.get().isEmpty() || !call.errorsGoToTerminal())) {
        call.print(Files.writeString(directory.resolve("diagnostics"), said.get(), ISO_8859_1));
        call.exit(0);
      }
    } catch (IOException e) {
      throw Scratch.failure(e);
    }
    return timed;
  }

  private void read(String name, @Nullable Path log, @Nullable Timed timed) {
    try {
      Times own = timed == null ? null : timed.timer.read().apply(timed.directory);
      if (timed != null && own != null) {
        times.add(name, timed.nanos, own);
        if (trace != null) {
          trace.add(name, timed.start, timed.nanos, own);
        }
        Scratch.delete(timed.directory);
      }
      if (log != null) {
        readLog(name, log, own);
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      problems.add(name + ": " + (e instanceof FlipbookException ? e.getMessage() : e));
    } finally {
      if (log != null) {
        Scratch.delete(Files.isDirectory(log) ? log : log.resolveSibling(""));
      }
    }
  }

  private void readLog(String name, Path log, @Nullable Times own) {
    Run whole;
    try {
      whole = Run.open(log);
    } catch (InputException noIr) {
      problems.add(
          name + ": the compiler printed no IR; it may have failed, or have had no function");
      return;
    }
    try (whole) {
      Run run = options.units() == null ? whole : whole.onlyUnits(options.units());
      if (options.units() != null && run.units().findAny().isEmpty()) {
        return;
      }
      if (dump != null) {
        dumped.add(dump.save(run, name, own));
      }
      if (options.remarks()) {
        remarks.merge(name, remarksOf(name, run), String::concat);
      }
    }
  }

  private String remarksOf(String name, Run run) {
    return run.remarks().map(said -> line(name, said) + "\n").collect(Collectors.joining());
  }

  private String line(String name, RunRemark said) {
    Remark remark = said.remark();
    return options.json()
        ? Json.write(
            Json.object(
                "run", name,
                "step", said.step().map(RunStep::number).orElse(null),
                "pass", said.pass(),
                "unit", remark.unit(),
                "message", remark.message(),
                "location", remark.location().map(Object::toString).orElse(null)))
        : Labels.oneLine(
            name + ": " + said.step().map(RunStep::label).orElse(said.pass()) + ": " + remark);
  }

  /** Waits for the logs to be read, once the build has ended, and reports on standard error. */
  public void finish() {
    try (interception) {
      try {
        interception.settle(/* kill= */ false);
      } catch (RuntimeException e) {
        problems.add(
            e instanceof FlipbookException ? String.valueOf(e.getMessage()) : e.toString());
      }
      readers.shutdown();
      readers.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    remarks.values().forEach(System.err::print);
    if (options.time() && watched.get() > 0) {
      report(options.json() ? times.toJson() : times.render(sourceName));
    }
    Path traced = trace == null ? null : trace.finish();
    if (!dumped.isEmpty() || traced != null) {
      System.err.println("The command left:");
      if (dumped.size() > MOST_LISTED) {
        System.err.println("  dump  " + dumped.size() + " runs in " + options.dump());
      } else {
        dumped.forEach(run -> System.err.println("  dump  " + run));
      }
      if (traced != null) {
        System.err.println("  trace  " + traced);
      }
    }
    problems.forEach(problem -> System.err.println("warning: " + Labels.oneLine(problem)));
    whyNothing().ifPresent(why -> System.err.println("warning: nothing was watched: " + why));
  }

  /** Removes what was prepared, if the build could not be started. */
  public void discard() {
    interception.close();
    readers.shutdown();
  }

  private void report(String text) {
    Path file = options.report();
    if (file == null) {
      System.err.print(text);
      return;
    }
    try {
      Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      problems.add(file + ": can't write: " + TextFiles.reason(e));
      System.err.print(text);
    }
  }

  private Optional<String> whyNothing() {
    if (seen.isEmpty()) {
      return Optional.of(
          "the command compiled nothing with "
              + String.join(" or ", compilers.names())
              + ". "
              + interception.whyNoCall());
    } else if (watched.get() == 0) {
      return Optional.of(
          "--run matches none of the compiles, such as " + Labels.oneLine(seen.iterator().next()));
    }
    return options.units() != null && dumped.isEmpty() && remarks.isEmpty() && problems.isEmpty()
        ? Optional.of("--unit matches no function")
        : Optional.empty();
  }
}

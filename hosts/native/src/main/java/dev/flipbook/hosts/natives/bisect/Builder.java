package dev.flipbook.hosts.natives.bisect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.flipbook.hosts.natives.compiler.Aside;
import dev.flipbook.hosts.natives.compiler.Compile;
import dev.flipbook.hosts.natives.compiler.Compiler;
import dev.flipbook.hosts.natives.compiler.Compilers;
import dev.flipbook.hosts.natives.compiler.Invocation;
import dev.flipbook.hosts.natives.reach.Call;
import dev.flipbook.hosts.natives.reach.Command;
import dev.flipbook.hosts.natives.reach.Interception;
import dev.flipbook.hosts.natives.reach.Programs;
import dev.flipbook.hosts.natives.reach.Scratch;
import dev.flipbook.instruments.bisect.trial.Build;
import dev.flipbook.instruments.bisect.trial.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the user's command, and gives each compile the options of a trial. Before that it removes
 * what was built with other options, so a build system compiles just those files again.
 */
final class Builder implements AutoCloseable {
  private final Compilers compilers;
  private final Build.Test test;
  private final Interception interception;
  private final ObjectStore store;
  private final Thread atExit = new Thread(this::cleanUp, "flipbook-build-exit");

  /** What stands in the build's tree, by the files that each call may have written. */
  private final Map<Object, Product> products = new ConcurrentHashMap<>();

  private final List<Attempt> attempts = new CopyOnWriteArrayList<>();
  private volatile Order order = new Order((compiler, compile) -> List.of(), Reuse.ALL, null);

  /** Whether something must be compiled again, and no trial has compiled since. */
  private boolean owed;

  private boolean closed;
  private final Object cleaning = new Object();

  /** The options that a trial adds to each compile. */
  interface Settings {
    List<String> of(Compiler compiler, Compile compile);
  }

  /** What a trial may take from earlier ones. */
  enum Reuse {
    ALL,
    /** What the build system finds up to date, but no stored object. */
    TREE,
    NOTHING
  }

  /** Work on one compile, in the place of that compile. The build then fails. */
  record Visit(Predicate<Compile> where, Consumer<Aside> work) {}

  private record Order(Settings settings, Reuse reuse, @Nullable Visit visit) {}

  private record Product(
      Compiler compiler, Invocation invocation, List<List<String>> options, Outputs outputs) {}

  /**
   * What a run of the command did.
   *
   * @param attempts in the order of their endings
   * @param isCurrent false if a compile was due, and none came
   */
  record Result(Outcome outcome, List<Attempt> attempts, boolean isCurrent) {}

  Builder(Compilers compilers, Build.Test test, boolean mayHook) {
    this.compilers = compilers;
    this.test = test;
    this.interception = new Interception(compilers.programs(), mayHook, this::handle);
    this.store = new ObjectStore(interception.directory());
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  String whyNoCall() {
    return "It compiled nothing with "
        + String.join(" or ", compilers.names())
        + ". "
        + interception.whyNoCall();
  }

  Result run(Settings settings, Reuse reuse, @Nullable Visit visit, Duration timeout) {
    order = new Order(settings, reuse, visit);
    attempts.clear();
    for (Map.Entry<Object, Product> entry : Map.copyOf(products).entrySet()) {
      Product product = entry.getValue();
      List<Compile> compiles = product.invocation.compiles();
      if (reuse == Reuse.NOTHING
          || !product.options.equals(optionsOf(product.compiler, product.invocation, settings))
          || (visit != null && compiles.stream().anyMatch(visit.where))) {
        product.outputs.remove();
        products.remove(entry.getKey());
        owed = true;
      }
    }
    Outcome outcome = test.run(interception.variables(), timeout);
    interception.settle(/* kill= */ true);
    products.values().forEach(product -> product.outputs.settle());
    owed &= attempts.isEmpty();
    return new Result(outcome, List.copyOf(attempts), !owed);
  }

  /**
   * Runs the command with nothing of Flipbook's in it. An object may stay if the build's own
   * command made it, with no option added that bears on the code.
   */
  Outcome runUnwatched(Duration timeout) {
    products.replaceAll(
        (key, product) -> {
          Invocation call = product.invocation;
          boolean wasCutUp = call.compiles().size() + (call.rest().isEmpty() ? 0 : 1) > 1;
          if (!wasCutUp && !isAltered(product)) {
            return product;
          }
          product.outputs.remove();
          return new Product(
              product.compiler,
              call,
              optionsOf(product.compiler, call, (compiler, compile) -> List.of()),
              new Outputs(call.outputs()));
        });
    Outcome outcome = test.run(Interception.usersLocale(), timeout);
    products.values().forEach(product -> product.outputs.settle());
    return outcome;
  }

  private static List<List<String>> optionsOf(
      Compiler compiler, Invocation call, Settings settings) {
    return call.compiles().stream().map(compile -> settings.of(compiler, compile)).toList();
  }

  private void handle(Call call) {
    Compiler compiler = compilers.of(call).orElse(null);
    if (compiler == null) {
      return;
    }
    List<Path> temporary = new ArrayList<>();
    Invocation invocation =
        compiler.parse(
            call.directory(),
            call.words(),
            () -> {
              temporary.add(call.newDirectory());
              return temporary.get(temporary.size() - 1);
            });
    if (invocation.isNone()) {
      return;
    }
    Order now = order;
    List<List<String>> options = optionsOf(compiler, invocation, now.settings);
    synchronized (this) {
      if (closed) {
        return;
      }
      products.put(
          invocation.outputs().isEmpty() ? call.words() : invocation.outputs(),
          new Product(compiler, invocation, options, new Outputs(invocation.outputs())));
    }
    Path scratch = call.newDirectory();
    temporary.add(scratch);
    try {
      if (invocation.readsInput()) {
        call.keepInput();
      }
      call.exit(new Serving(call, compiler, invocation, now, scratch).all(options));
    } finally {
      temporary.forEach(Scratch::delete);
    }
  }

  /** One call of the build. */
  private final class Serving {
    private final Call call;
    private final Compiler compiler;
    private final Invocation invocation;
    private final Order now;
    private final Path scratch;

    Serving(Call call, Compiler compiler, Invocation invocation, Order now, Path scratch) {
      this.call = call;
      this.compiler = compiler;
      this.invocation = invocation;
      this.now = now;
      this.scratch = scratch;
    }

    int all(List<List<String>> options) {
      int status = 0;
      for (int i = 0; i < options.size() && status == 0; i++) {
        Compile compile = invocation.compiles().get(i);
        if (now.visit != null && now.visit.where.test(compile)) {
          now.visit.work.accept(new Aside(compiler, compile, call));
          return 1;
        }
        status = compile(compile, options.get(i));
      }
      return status != 0 || invocation.rest().isEmpty()
          ? status
          : attempt(null, Command.of(invocation.rest()));
    }

    private int compile(Compile compile, List<String> options) {
      Compile.ObjectFile object = compile.object();
      if (object == null || !object.isAlone() || now.reuse != Reuse.ALL) {
        return attempt(compile, compiler.with(compile, options, scratch));
      }
      if (store.restore(compile, object, options, errors())) {
        call.print(errors());
        attempts.add(new Attempt(compiler, invocation, compile, Attempt.Ending.SUCCEEDED, ""));
        return 0;
      }
      List<String> listing = new ArrayList<>(options);
      listing.addAll(ObjectStore.listingHeaders(object, scratch));
      int status = attempt(compile, compiler.with(compile, listing, scratch));
      if (status == 0) {
        store.keep(compile, object, options, scratch, errors());
      }
      return status;
    }

    private int attempt(@Nullable Compile compile, Command command) {
      Path log = scratch.resolve("log");
      int status;
      try {
        status = call.run(command, log);
      } catch (Call.Gone killed) {
        attempts.add(new Attempt(compiler, invocation, compile, Attempt.Ending.KILLED, ""));
        throw killed;
      }
      // Latin-1 keeps every byte as it is.
      try (Stream<String> lines = Files.lines(log, ISO_8859_1)) {
        Files.write(errors(), lines.filter(line -> !compiler.isOwnLine(line)).toList(), ISO_8859_1);
      } catch (IOException e) {
        throw Scratch.failure(e);
      }
      String place =
          status == 0 ? null : compiler.crash(status, Programs.text(errors())).orElse(null);
      Attempt.Ending ending =
          status == 0
              ? Attempt.Ending.SUCCEEDED
              : place == null ? Attempt.Ending.FAILED : Attempt.Ending.CRASHED;
      attempts.add(new Attempt(compiler, invocation, compile, ending, place == null ? "" : place));
      call.print(errors());
      return status;
    }

    private Path errors() {
      return scratch.resolve("errors");
    }
  }

  @Override
  public void close() {
    cleanUp();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException exiting) {
      // The hook is running, and finds nothing left to do.
    }
  }

  /** Leaves no object that a build system would take for one of its own, nor a link of one. */
  private void cleanUp() {
    // After Ctrl-C both the search and the hook come here, and the JVM ends when the hook does.
    synchronized (cleaning) {
      removeAltered();
    }
  }

  private void removeAltered() {
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
    }
    try (interception) {
      interception.settle(/* kill= */ true);
    } finally {
      if (products.values().stream().anyMatch(Builder::isAltered)) {
        products.values().stream()
            .filter(product -> isAltered(product) || links(product))
            .forEach(product -> product.outputs.remove());
      }
    }
  }

  private static boolean isAltered(Product product) {
    return product.options.stream().anyMatch(options -> !options.isEmpty());
  }

  private static boolean links(Product product) {
    return product.invocation.compiles().stream().anyMatch(Compile::isLink)
        || !product.invocation.rest().isEmpty();
  }
}

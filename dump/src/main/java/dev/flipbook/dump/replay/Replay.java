package dev.flipbook.dump.replay;

import dev.flipbook.dump.internal.replay.Reproducer;
import dev.flipbook.pipeline.Conversion;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.Nesting;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassCatalog;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Limits;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A reproducer that is ready to run. It makes a saved failure into a test:
 *
 * <pre>{@code
 * Replay crash = Replay.open(Path.of("crash"));
 * String result = crash.run(); // Throws until the pass is mended.
 * String small = crash.reduce().text();
 * }</pre>
 */
public final class Replay {
  private final Reproducer reproducer;
  private final IrAdapter.Parsing<Object> adapter;
  private final Lowering<Object, ?> pass;
  private final Flags check;
  private final String input;
  private final String origin;

  private Replay(Reproducer reproducer, Path inputFile) {
    this.reproducer = reproducer;
    this.adapter = RecordedAdapter.find(reproducer);
    PassCatalog<Object> catalog = PassCatalog.load(adapter.type());
    this.pass =
        catalog
            .conversion(reproducer.pass())
            .filter(unused -> reproducer.nesting().isEmpty())
            .<Lowering<Object, ?>>map(Conversion::lowering)
            .orElseGet(() -> pass(reproducer, catalog, reproducer.nesting()));
    this.check = check(reproducer.check());
    this.origin = inputFile.toString();
    this.input = read(inputFile);
  }

  /**
   * Opens a reproducer's directory, or the file that describes it. The thread's context class
   * loader must have the IR's adapter, and a {@code PassProvider} that offers the pass.
   *
   * @throws InputException if it is damaged, or its adapter, pass or check can't be found
   */
  public static Replay open(Path path) {
    Path file = Files.isDirectory(path) ? path.resolve(Reproducer.FILE) : path;
    Reproducer reproducer = ReproducerReader.read(file);
    return new Replay(reproducer, file.resolveSibling(reproducer.input()));
  }

  /** Returns the label that the step had when it failed, such as {@code 007_dce}. */
  public String step() {
    return reproducer.step();
  }

  /** Returns the name of the pass. */
  public String pass() {
    return reproducer.pass();
  }

  /** Returns the message with which the step failed. */
  public String failure() {
    return reproducer.failure();
  }

  /** Returns the text of the step's input. */
  public String input() {
    return input;
  }

  /**
   * Runs the pass on the input, under the check that rejected it if there was one, and returns the
   * text of the result. If the fault is still there, this throws what the pass or the check throws.
   */
  public String run() {
    try (PassContext context = context().enter()) {
      return runInCurrentContext();
    }
  }

  /**
   * Starts a context with the settings and the check of the run that failed. To watch the pass, add
   * instruments, enter the context, and call {@link #runInCurrentContext}.
   */
  public PassContext.Builder context() {
    PassContext.Builder context =
        PassContext.builder().optLevel(reproducer.optLevel()).adapter(adapter).flags(check);
    if (reproducer.nesting().isEmpty()) {
      return context.require(pass.name());
    }
    // The input is the whole IR, of which only one unit got the pass. A required step is not
    // vetoed.
    return context
        .require(reproducer.pass() + "@" + reproducer.unit())
        .instruments(
            new PassInstrument() {
              @Override
              public boolean shouldRun(Step step, IrView ir) {
                return step.parent().isPresent();
              }
            });
  }

  /** Like {@link #run}, but the result is checked only if the current context checks it. */
  public String runInCurrentContext() {
    return apply(parse(input));
  }

  /** Shrinks the input, giving each run of the pass ten seconds. */
  public Reduction reduce() {
    return reduce(Duration.ofSeconds(10), unused -> {});
  }

  /**
   * Shrinks the input for as long as the pass fails on it in the same way.
   *
   * @param timeout for one run of the pass; an input on which it runs longer is not kept
   * @param progress gets a line each time that the input has become smaller
   * @throws InputException if the IR's adapter is not {@link IrAdapter.Shrinking}
   * @throws dev.flipbook.pipeline.FlipbookException if the pass does not fail on the input
   */
  public Reduction reduce(Duration timeout, Consumer<String> progress) {
    return new Reducer(this, timeout).reduce(progress);
  }

  IrAdapter.Parsing<Object> adapter() {
    return adapter;
  }

  /** Each call gives a new object, which a pass may alter. */
  Object parse(String text) {
    return adapter.parse(text, origin);
  }

  String apply(Object ir) {
    Object result = pass.apply(ir);
    return (adapter.type().isInstance(result) ? adapter : PassContext.current().adapterFor(result))
        .print(result);
  }

  /** Reads the very characters that were saved: in an IR, a line end may be what matters. */
  private static String read(Path file) {
    try {
      return Files.size(file) > Limits.FILE_BYTES ? TextFiles.read(file) : Files.readString(file);
    } catch (IOException e) {
      return TextFiles.read(file);
    }
  }

  private static <T> Pass<T> pass(
      Reproducer reproducer, PassCatalog<T> catalog, List<String> nesting) {
    if (!nesting.isEmpty()) {
      Nesting<T> outermost =
          catalog.nestings().stream()
              .filter(each -> each.name().equals(nesting.get(0)))
              .findFirst()
              .orElseThrow(
                  () ->
                      new InputException(
                          "the nesting '"
                              + nesting.get(0)
                              + "' is not known here: give --plugin a jar whose PassProvider offers it"));
      return outermost.around(
          pass(reproducer, outermost.catalog(), nesting.subList(1, nesting.size())));
    }
    if (catalog.passes().stream().noneMatch(each -> each.name().equals(reproducer.pass()))) {
      throw new InputException(
          "the pass '"
              + reproducer.pass()
              + "' is not known here: give --plugin a jar whose PassProvider offers it");
    }
    Pass<T> pass = catalog.get(reproducer.pass()).withoutPrerequisites();
    for (Map.Entry<String, String> option : reproducer.options().entrySet()) {
      pass = pass.with(option.getKey(), option.getValue());
    }
    return pass;
  }

  /** Without its check the pass would seem to have been mended. */
  private static Flags check(String text) {
    Flags check;
    try {
      check = Flags.parse(text, "check");
    } catch (InputException e) {
      throw new InputException(
          "the check '"
              + text
              + "' is not known here: give --plugin a jar whose FlagProvider offers it",
          e);
    }
    // A reproducer may come from anyone, with a bug report.
    if (Flags.known().stream().anyMatch(flag -> flag.isPath() && check.has(flag.name()))) {
      throw new InputException(
          "the check '" + text + "' can't be repeated: a check may name no file");
    }
    try {
      PassContext.builder().flags(check);
    } catch (InputException e) {
      throw new InputException("the check '" + text + "' can't be repeated: " + e.getMessage(), e);
    }
    return check;
  }
}

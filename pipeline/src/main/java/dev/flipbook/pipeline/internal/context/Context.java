package dev.flipbook.pipeline.internal.context;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.internal.Failures;
import dev.flipbook.pipeline.internal.context.ContextOptions.Given;
import dev.flipbook.pipeline.internal.context.ContextOptions.Switch;
import dev.flipbook.pipeline.internal.ir.Adapters;
import dev.flipbook.pipeline.internal.selection.PassFilter;
import dev.flipbook.pipeline.internal.step.Caller;
import dev.flipbook.pipeline.internal.step.EnteredInstrument;
import dev.flipbook.pipeline.internal.step.Hooks;
import dev.flipbook.pipeline.internal.step.LiveRun;
import dev.flipbook.pipeline.internal.step.Numbering;
import dev.flipbook.pipeline.internal.step.OpenSteps;
import dev.flipbook.pipeline.internal.step.Settings;
import dev.flipbook.pipeline.internal.step.StepContext;
import dev.flipbook.pipeline.internal.step.ThreadState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Opens and closes a context. It has the program's {@link Watch}, and may have one from outside.
 * Whenever either changes, the context takes new {@link Settings}, which are all that a step reads.
 */
public final class Context extends StepContext {
  /** Where passes run when a hook applies them. */
  private static final Context IN_HOOKS = withDefaults(null);

  private final ContextOptions options;
  private final int optLevel;
  private final int threads;
  private final Adapters adapters;
  private final Watch own;
  private final @Nullable Watch outside;

  /** Which of those two got the builder's instruments and names. */
  private final Watch given;

  private volatile Settings settings;
  private volatile boolean closed;
  private volatile boolean used;
  private ThreadState.@Nullable Frame frame;
  private @Nullable ExitHook exitHook;

  /**
   * Makes a context whose instruments have not entered yet.
   *
   * @param enclosing the context whose numbers and named run this one goes on with
   * @param watcher the watch from outside that applies here. A named run gets one beneath it.
   */
  private Context(
      ContextOptions options,
      @Nullable Context parent,
      @Nullable Context enclosing,
      @Nullable Watch watcher) {
    super(parent, options.clock(), options.name(), enclosing);
    this.options = options;
    this.optLevel = requireNonNullElse(options.optLevel(), parent == null ? 2 : parent.optLevel);
    this.threads = requireNonNullElse(options.threads(), parent == null ? 1 : parent.threads);
    this.adapters = new Adapters(options.adapters(), parent == null ? null : parent.adapters);
    Warnings warnings =
        new Warnings(options.warnings(), parent == null ? null : parent.own.warnings());
    boolean checks = options.has(Switch.CHECK_INSTRUMENTS);
    boolean watchesInner = options.has(Switch.WATCH_INNER_CONTEXTS);
    this.own =
        new Watch(
            this,
            parent == null ? null : parent.own,
            Caller.PROGRAM,
            enclosing == null || isNamed() ? new Numbering() : enclosing.own.numbering(),
            watchesInner ? PassFilter.none() : options.filter(),
            warnings,
            checks);
    this.given =
        watchesInner
            ? new Watch(
                this, null, Caller.OUTSIDE, new Numbering(), options.filter(), warnings, checks)
            : own;
    this.outside =
        watchesInner ? given : watcher != null && isNamed() ? watcher.forRun(this) : watcher;
    this.settings = newSettings();
  }

  static Context withDefaults(@Nullable Watch process) {
    return new Context(ContextOptions.defaults(), null, null, picking(process, null)).open();
  }

  /** Returns the context in which a pass applied on this thread would run. */
  public static StepContext of(ThreadState thread) {
    ThreadState.Frame frame = thread.frame();
    if (thread.isInHook()) {
      return IN_HOOKS;
    }
    return frame != null ? frame.context() : DefaultContext.get().context();
  }

  // Opening.

  /** Opens a context, and binds it to the thread if asked. */
  public static Context open(ContextOptions options, boolean bind) {
    ThreadState thread = ThreadState.current();
    // What a hook or a worker of Scope.map opens is no part of the run around it.
    boolean apart = thread.isInHook() || !thread.makesSteps();
    ThreadState.Frame frame = apart ? null : thread.frame();
    Context bound = frame == null ? null : (Context) frame.context();
    Context parent = options.has(Switch.INHERIT) ? bound : null;
    Context enclosing = bind ? bound : parent;
    Watch watcher = apart ? null : watcherFor(options, bound, enclosing);
    Context context = new Context(options, parent, enclosing, watcher).open();
    context.used = bind;
    context.frame = bind ? thread.bind(context, /* entered= */ true, /* withSteps= */ true) : null;
    return context;
  }

  private synchronized Context open() {
    setWatched(true);
    try {
      if (outside != null && outside != given && outside.owner() == this) {
        outside.enterPerRun();
      }
      given.enter(options.instruments(), /* withPerRun= */ options.picker() == null);
    } catch (FlipbookException e) {
      Failures.suppress(e, exitOutside());
      setWatched(false);
      throw e;
    }
    if (options.has(Switch.CLOSE_AT_EXIT)) {
      exitHook = ExitHook.closing(this);
    } else if (awaitsClose()) {
      ExitHook.opened();
    }
    return this;
  }

  /** A test that watches inner contexts takes the place of {@code FLIPBOOK}, whatever they say. */
  private static @Nullable Watch watcherFor(
      ContextOptions options, @Nullable Context bound, @Nullable Context enclosing) {
    if (options.has(Switch.WATCH_INNER_CONTEXTS)) {
      return null;
    }
    Watch around = bound == null || bound.outside == null ? null : bound.outside.outermost();
    Watch test = DefaultContext.isOfProcess(around) ? null : around;
    boolean ignores = options.has(Switch.IGNORE_OUTSIDE_FLAGS) && test == null;
    if (enclosing != null
        && options.name() == null
        && (ignores ? options.has(Switch.INHERIT) : enclosing.namedRun() != null)) {
      return enclosing.outside;
    }
    return ignores
        ? null
        : picking(test != null ? test : DefaultContext.get().watch(), options.name());
  }

  /** Returns the watch, unless the key {@code run} keeps it from a context of this name. */
  private static @Nullable Watch picking(@Nullable Watch watch, @Nullable String name) {
    RunPicker picker = watch == null ? null : watch.owner().options.picker();
    return picker == null || (name != null && picker.picks(name)) ? watch : null;
  }

  private void setWatched(boolean isWatched) {
    own.setWatched(this, isWatched);
    if (outside != null) {
      outside.setWatched(this, isWatched);
    }
  }

  private boolean isNamed() {
    return options.name() != null;
  }

  /** Returns whether closing is left to the user, and there are instruments that wait for it. */
  private boolean awaitsClose() {
    return given == own && !options.has(Switch.CLOSE_AT_EXIT) && !options.instruments().isEmpty();
  }

  // While it is open.

  void takeNewSettings() {
    synchronized (adapters) {
      settings = newSettings();
    }
  }

  private Settings newSettings() {
    List<EnteredInstrument> instruments = new ArrayList<>();
    List<PassFilter> filters = new ArrayList<>();
    if (outside != null) {
      outside.addTo(instruments, filters);
    }
    own.addTo(instruments, filters);
    boolean checks = own.checksInstruments() || (outside != null && outside.checksInstruments());
    Hooks hooks = closed || instruments.isEmpty() ? Hooks.NONE : new Hooks(instruments, checks);
    return new Settings(
        this, hooks, filters, own.numbering(), outside == null ? null : outside.numbering());
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public int optLevel() {
    return optLevel;
  }

  @Override
  public int threads() {
    return threads;
  }

  @Nullable Watch outside() {
    return outside;
  }

  public PassFilter filter() {
    return given.filter();
  }

  @Override
  public void addAdapter(IrAdapter<?> adapter) {
    adapters.add(requireNonNull(adapter));
  }

  @Override
  public IrAdapter<Object> adapterFor(Object ir) {
    return adapters.of(ir);
  }

  @Override
  public List<PassInstrument> instruments() {
    return own.instruments().stream().map(EnteredInstrument::instrument).toList();
  }

  @Override
  public synchronized void replaceInstruments(PassInstrument... instruments) {
    if (closed) {
      throw new IllegalStateException("the context is closed");
    }
    List<Given> entering =
        Stream.of(instruments).map(each -> new Given(requireNonNull(each), null, false)).toList();
    Failures.raise(own.exit());
    own.enter(entering, true);
  }

  @Override
  public <R> R call(Supplier<R> work) {
    markUsed();
    ThreadState thread = ThreadState.current();
    ThreadState.Frame bound = thread.bind(this, /* entered= */ false, this != IN_HOOKS);
    try {
      return work.get();
    } catch (Throwable e) {
      if (isNamed() && !goesOnWith(thread.unit().run())) {
        failRun();
      }
      throw e;
    } finally {
      thread.unbind(bound);
    }
  }

  /** It reads first, since a write at every step would make a host's threads contend. */
  public Context markUsed() {
    if (!used) {
      used = true;
    }
    return this;
  }

  @Override
  public void warn(String message) {
    warningsOfCaller().say(message);
  }

  @Override
  public void warnOnce(String message) {
    warningsOfCaller().sayOnce(message, message);
  }

  /**
   * What an instrument from outside says must not reach a program that may take it for an error.
   */
  private Warnings warningsOfCaller() {
    boolean fromOutside = ThreadState.current().caller() == Caller.OUTSIDE;
    return (fromOutside && outside != null ? outside : own).warnings();
  }

  // Closing.

  @Override
  public synchronized void close() {
    FlipbookException failure = unbind();
    if (closed) {
      Failures.raise(failure);
      return;
    }
    closed = true;
    ThreadState thread = ThreadState.current();
    Hooks hooks = settings.hooks();
    Set<Context> watched = given.contexts();
    failure = Failures.merge(failure, OpenSteps.abandon(watched));
    LiveRun run = ownRun();
    failure = Failures.merge(failure, run == null ? null : run.end(thread, hooks));
    takeNewSettings();
    failure = Failures.merge(failure, own.exit());
    for (Context inner : watched) {
      // When the process exits, the named runs that are still open write their dumps and reports.
      if (given != own && inner != this) {
        failure = Failures.merge(failure, inner.exitOutside());
      }
    }
    failure = Failures.merge(failure, exitOutside());
    setWatched(false);
    thread.forgetContexts();
    warnAtClose();
    Failures.raise(failure);
  }

  private @Nullable FlipbookException exitOutside() {
    return outside != null && outside.owner() == this ? outside.exit() : null;
  }

  private void warnAtClose() {
    if (exitHook != null) {
      exitHook.cancel();
    }
    if (awaitsClose()) {
      ExitHook.closed();
      if (!used) {
        warn(
            "a context from build() was closed unused; passes run in it only through call, wrap or ask, while enter() binds it to the thread");
      }
    }
    // Each test of a suite gets the names in FLIPBOOK, and need not reach them all.
    if (given == own || !isNamed()) {
      given.filter().unmatched().forEach(this::warn);
    }
  }

  /** Gives the thread back, after closing what was entered here and left open. */
  @SuppressWarnings("ReferenceEquality")
  private @Nullable FlipbookException unbind() {
    ThreadState.Frame mine = frame;
    if (mine == null || mine.thread() != ThreadState.current()) {
      return null;
    }
    List<PassContext> inside = new ArrayList<>();
    ThreadState.Frame each = mine.thread().frame();
    for (; each != null && each != mine && each.entered(); each = each.outer()) {
      inside.add(each.context());
    }
    if (each != mine) {
      return null; // A call lies between, which has to return first.
    }
    FlipbookException failure = null;
    for (PassContext inner : inside) {
      try {
        inner.close();
      } catch (FlipbookException e) {
        failure = Failures.merge(failure, e);
      }
    }
    mine.thread().unbind(mine);
    frame = null;
    return failure;
  }
}

package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings and instruments under which passes run. Thread-safe.
 *
 * <p>{@link Builder#enter} binds a context to the thread until it is closed. Contexts nest, and the
 * inner one replaces the outer unless it {@linkplain Builder#inherit inherits}. {@link
 * Builder#build} makes one that is bound to no thread, for {@link #call}, {@link #wrap} and the
 * steps that a host pushes through {@link #ask}.
 */
public final class PassContext implements AutoCloseable {
  /** Where passes run when a hook applies them. */
  static final PassContext IN_HOOKS =
      new PassContext(new Builder(), System::nanoTime, null, null, null).withoutSteps();

  private final int optLevel;
  private final int threads;
  private final LongSupplier clock;
  private final Warnings warnings;
  private final Adapters adapters;
  private final ContextNode node;

  /**
   * The run that the program's own instruments see, which is the same with and without FLIPBOOK.
   */
  private final RunState run;

  /** The run that the instruments from outside see. It is {@link #run} if there are none. */
  private final RunState outsideRun;

  /** The context that holds the instruments from outside that watch this one, if any do. */
  private final @Nullable PassContext outside;

  /** This or the enclosing context that was given a name, if any was. */
  private final @Nullable PassContext named;

  /** The context that watches all that are opened inside it, if this is one or is inside one. */
  private final @Nullable PassContext watcher;

  private final String name;
  private volatile @Nullable PipelineRun lifeRun;
  private volatile Settings settings;
  private volatile boolean closed;
  private volatile boolean used;
  private volatile boolean hadOwnInstruments;
  private volatile @Nullable PassContext withoutSteps;
  private ThreadState.@Nullable Frame frame;
  private @Nullable ExitHook exitHook;

  /** Whether closing is left to the user, and there are instruments that wait for it. */
  private boolean awaitsClose;

  /**
   * Makes a context that is not yet open.
   *
   * @param outside the context that holds the instruments from outside, if they watch this one
   * @param outer the context whose run this one goes on with
   * @param inherited the context whose settings are the defaults for this one
   */
  private PassContext(
      Builder builder,
      LongSupplier clock,
      @Nullable PassContext outside,
      @Nullable PassContext outer,
      @Nullable PassContext inherited) {
    this.optLevel =
        requireNonNullElse(builder.optLevel, inherited == null ? 2 : inherited.optLevel);
    this.threads = requireNonNullElse(builder.threads, inherited == null ? 1 : inherited.threads);
    this.clock = clock;
    this.warnings =
        new Warnings(
            requireNonNullElse(
                builder.warnings,
                inherited == null ? Warnings::toStandardError : inherited.warnings.sink()));
    this.named = builder.name != null ? this : outer == null ? null : outer.named;
    this.name = builder.name != null ? builder.name : outer == null ? "" : outer.name;
    this.run = outer == null || named == this ? new RunState() : outer.run;
    this.outside = outside;
    this.watcher = builder.watchesInner ? this : outside == null ? null : outside.watcher;
    this.outsideRun = outside == null || builder.fromOutside ? run : outside.run;
    List<IrAdapter<?>> given = new ArrayList<>(builder.adapters);
    List<ContextNode> parents = new ArrayList<>();
    if (outside != null) {
      parents.add(outside.node);
    }
    if (inherited != null) {
      given.addAll(inherited.adapters.given());
      parents.add(inherited.node);
    }
    this.adapters = new Adapters(given);
    PassFilter filter =
        builder.fromOutside && outside != null
            ? new PassFilter(outside.node.filter())
            : new PassFilter(builder.disabled, builder.required);
    this.node =
        new ContextNode(parents, outside != null, filter, builder.checking, builder.fromOutside);
    this.settings = new Settings(optLevel, Instrumentor.NONE, List.of(), /* makesSteps= */ true);
  }

  /** Makes what {@link #withoutSteps} returns. */
  private PassContext(PassContext original) {
    this.optLevel = original.optLevel;
    this.threads = 1;
    this.clock = original.clock;
    this.warnings = original.warnings;
    this.adapters = original.adapters;
    this.run = new RunState();
    this.outsideRun = run;
    this.outside = null;
    this.watcher = null;
    this.named = null;
    this.name = original.name;
    this.node =
        new ContextNode(List.of(), false, new PassFilter(List.of(), List.of()), false, false);
    this.settings =
        new Settings(optLevel, Instrumentor.NONE, original.node.filters(), /* makesSteps= */ false);
    this.closed = true;
  }

  /** Starts a context of level 2 with no instruments. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the context in which a pass applied on this thread would run. */
  public static PassContext current() {
    return ThreadState.current().context();
  }

  /** Returns the highest level of pass that is on by default. */
  public int optLevel() {
    return optLevel;
  }

  /**
   * Returns the name of the {@linkplain Builder#name named run} that this context is, or is inside.
   */
  public Optional<String> name() {
    return name.isEmpty() ? Optional.empty() : Optional.of(name);
  }

  /** Returns the reading of this context's {@linkplain Builder#clock clock}. */
  public long nanoTime() {
    return clock.getAsLong();
  }

  /**
   * Returns whether this context holds instruments that came from outside, through {@code
   * FLIPBOOK}. The program knows nothing of those, so they should give way where one in code would
   * fail.
   */
  public boolean isFromOutside() {
    return node.isFromOutside();
  }

  /**
   * Adds an adapter to this context, for a host that pushes steps to a context that it did not
   * build. It replaces one for the same class. Heirs that are already open don't get it.
   */
  public void addAdapter(IrAdapter<?> adapter) {
    adapters.add(requireNonNull(adapter));
  }

  /** Returns the adapter that this context uses for an IR. */
  public IrAdapter<Object> adapterFor(Object ir) {
    return adapters.of(ir);
  }

  /**
   * Checks the pass names given to this context and its instruments against a pipeline.
   *
   * @throws InputException if one matches no pass, or disables a mandatory pass
   */
  public void check(Lowering<?, ?> pipeline) {
    node.filter().check(pipeline);
  }

  /** Returns the step that failed most recently; of nested steps, the one where it began. */
  public Optional<Step> lastFailedStep() {
    return Optional.ofNullable(lastFailure()).map(failure -> failure.step().seenFrom(this));
  }

  /** Returns the instruments that were given to this context itself. */
  public List<PassInstrument> instruments() {
    return node.instruments().stream().map(EnteredInstrument::instrument).toList();
  }

  /**
   * Exits the context's instruments and enters these. A step that is running still gives its ending
   * to the old ones.
   */
  public synchronized void replaceInstruments(PassInstrument... instruments) {
    if (closed) {
      throw new IllegalStateException("the context is closed");
    }
    List<EnteredInstrument> entering =
        Stream.of(instruments)
            .map(each -> new EnteredInstrument(this, each, false, false))
            .toList();
    Failures.raise(exitInstruments());
    enterInstruments(entering);
  }

  /** Binds this context to the calling thread for one call. */
  public <R> R call(Supplier<R> work) {
    markUsed();
    ThreadState thread = ThreadState.current();
    ThreadState.Frame bound = thread.bind(this);
    try {
      return work.get();
    } catch (Throwable e) {
      if (named == this && settings.tracksRuns() && !goesOnWith(thread.unit().run())) {
        lifeRun().markFailed();
      }
      throw e;
    } finally {
      thread.unbind(bound);
    }
  }

  /** Returns an executor that binds this context for each task. */
  public Executor wrap(Executor executor) {
    requireNonNull(executor);
    return task ->
        executor.execute(
            () ->
                call(
                    () -> {
                      task.run();
                      return task;
                    }));
  }

  /**
   * For a host that runs its own passes: says that one has been reached, and asks whether it should
   * run. A pass that the host can't skip should be {@linkplain PassInfo#asMandatory mandatory}.
   *
   * @param unit the function or file that the pass is about, or the empty string
   * @param parent the step inside which this one runs. If it is null and a {@link Pass} is running
   *     on this thread, that pass's step is the parent.
   */
  public StepHandle ask(PassInfo pass, String unit, @Nullable StepHandle parent, Supplier<?> ir) {
    return ask(pass, unit, parent, ir, List.of());
  }

  /**
   * Like {@link #ask(PassInfo, String, StepHandle, Supplier)}, for a pass that needs others to have
   * run. If one of those was not allowed, as in a bisection, neither is this, unless it is
   * mandatory.
   */
  public StepHandle ask(
      PassInfo pass,
      String unit,
      @Nullable StepHandle parent,
      Supplier<?> ir,
      List<StepHandle> prerequisites) {
    markUsed();
    return StepHandle.ask(
        this, pass, unit, parent == null ? null : parent.runner(), null, ir, prerequisites);
  }

  /**
   * For a host that runs its own passes: says that a group of them starts, such as a phase.
   *
   * @param parent the step inside which the group runs, as in {@link #ask}
   */
  public GroupHandle beginGroup(String name, @Nullable StepHandle parent, Supplier<?> ir) {
    markUsed();
    GroupHandle group = new GroupHandle(this, name, parent == null ? null : parent.runner(), ir);
    openSteps().addGroup(group);
    return group;
  }

  /**
   * For a host: says that this context's {@linkplain PipelineRun run} has failed outside any step,
   * so that a flight recorder keeps it.
   */
  public void failRun() {
    lifeRun().markFailed();
  }

  /** Reports something that the user should know and that stops nothing. */
  public void warn(String message) {
    recipientOfWarnings().warnings.say(message);
  }

  /** Like {@link #warn}, but says each message only once in this context. */
  public void warnOnce(String message) {
    recipientOfWarnings().warnings.sayOnce(message);
  }

  /**
   * Fails the steps that are still open, exits the instruments in reverse, and warns of pass names
   * that matched nothing. Closing twice is harmless. Passes that still run here are unwatched. A
   * context entered later on this thread and left open is closed first.
   */
  @Override
  public synchronized void close() {
    FlipbookException failure = unbind();
    if (closed) {
      Failures.raise(failure);
      return;
    }
    closed = true;
    failure = Failures.merge(failure, openSteps().abandon(this, node.heirs()));
    failure = Failures.merge(failure, endRuns());
    failure = Failures.merge(failure, exitInstruments());
    failure = Failures.merge(failure, closeOwnOutside());
    node.leave(this);
    ThreadState.current().forgetContexts();
    if (exitHook != null) {
      exitHook.cancel();
    }
    if (awaitsClose) {
      Unclosed.closed();
      if (!used) {
        warn(
            "a context from build() was closed unused; passes run in it only through call, wrap or ask, while enter() binds it to the thread");
      }
    }
    if (!isFromOutside() || named == null) {
      node.filter().unmatched().forEach(this::warn);
    }
    Failures.raise(failure);
  }

  /**
   * What an instrument from outside says must not reach the program, which may treat warnings as
   * errors. A warning from a hook is known to be such a one if the program has no instrument here.
   */
  private PassContext recipientOfWarnings() {
    PassContext outermost = this;
    if (!hadOwnInstruments && ThreadState.current().isInHooks()) {
      while (outermost.outside != null && outermost.watcher == null) {
        outermost = outermost.outside;
      }
    }
    return outermost;
  }

  Settings settings() {
    return settings;
  }

  RunState run() {
    return run;
  }

  RunState outsideRun() {
    return outsideRun;
  }

  OpenSteps openSteps() {
    return node.openSteps();
  }

  LongSupplier clock() {
    return clock;
  }

  int threads() {
    return threads;
  }

  boolean isNamedRun() {
    return named != null;
  }

  /** Returns whether a pipeline in this context is a part of the run that its thread is in. */
  boolean goesOnWith(@Nullable PipelineRun running) {
    return running != null && running.context().named == named;
  }

  /** Returns the run that lasts as long as this context, or as the named one around it. */
  PipelineRun lifeRun() {
    PassContext owner = named != null ? named : this;
    PipelineRun known = owner.lifeRun;
    if (known == null) {
      synchronized (owner.node) {
        known = owner.lifeRun != null ? owner.lifeRun : new PipelineRun(owner);
        owner.lifeRun = known;
      }
    }
    return known;
  }

  void instrumentDropped(PassInstrument instrument, String reason) {
    setInstruments(node.instruments());
    if (DefaultContext.isFirstDrop(instrument)) {
      warn(reason + "; the program goes on without it");
    }
  }

  boolean inheritsFrom(PassContext other) {
    return node.inheritsFrom(other.node);
  }

  ThreadState.@Nullable Failure lastFailure() {
    return node.lastFailure();
  }

  void recordFailure(ThreadState.Failure failure) {
    node.recordFailure(failure);
  }

  /**
   * Returns where passes run when a worker applies them: with this context's level, adapters and
   * names, but with no instrument and no number, which would depend on the threads.
   */
  PassContext withoutSteps() {
    PassContext twin = settings.makesSteps() ? withoutSteps : this;
    if (twin == null) {
      twin = new PassContext(this);
      withoutSteps = twin;
    }
    return twin;
  }

  // Read first: a write at every step would make a host's threads contend.
  private void markUsed() {
    if (!used) {
      used = true;
    }
  }

  private synchronized void open(Builder builder, boolean bind) {
    node.join(this);
    try {
      enterInstruments(
          builder.instruments.stream()
              .map(
                  each ->
                      new EnteredInstrument(
                          this,
                          each.first,
                          each.factory != null,
                          each.outside || builder.fromOutside))
              .toList());
    } catch (FlipbookException e) {
      Failures.suppress(e, closeOwnOutside());
      node.leave(this);
      throw e;
    }
    if (builder.closeAtExit) {
      closeAtExit();
    }
    if (named == this && !isFromOutside() && settings.tracksRuns()) {
      lifeRun = new PipelineRun(this);
    }
    awaitsClose = !builder.closeAtExit && !builder.fromOutside && !builder.instruments.isEmpty();
    if (awaitsClose) {
      Unclosed.opened();
    }
    used = bind;
    frame = bind ? ThreadState.current().enter(this) : null;
  }

  private void enterInstruments(List<EnteredInstrument> instruments) {
    if (!instruments.isEmpty() && !isFromOutside()) {
      hadOwnInstruments = true;
    }
    EnteredInstrument.enterAll(instruments);
    setInstruments(instruments);
  }

  private @Nullable FlipbookException exitInstruments() {
    List<EnteredInstrument> leaving = node.instruments();
    setInstruments(List.of());
    return EnteredInstrument.exitAll(leaving);
  }

  /** Ends this context's run and, when the process exits, closes what watches named runs. */
  private @Nullable FlipbookException endRuns() {
    PipelineRun ending = lifeRun;
    FlipbookException failure =
        ending == null ? null : settings.instrumentor().afterRun(ThreadState.current(), ending);
    for (PassContext heir : node.heirs()) {
      if (heir.isFromOutside()) {
        failure = Failures.merge(failure, closeQuietly(heir));
      }
    }
    return failure;
  }

  /** Closes the context of instruments from outside that was opened for this named one alone. */
  private @Nullable FlipbookException closeOwnOutside() {
    return named == this && outside != null && !isFromOutside() ? closeQuietly(outside) : null;
  }

  private static @Nullable FlipbookException closeQuietly(PassContext context) {
    try {
      context.close();
      return null;
    } catch (FlipbookException e) {
      return e;
    }
  }

  private void setInstruments(List<EnteredInstrument> instruments) {
    node.setInstruments(instruments);
    takeNewSettings();
    node.heirs().forEach(PassContext::takeNewSettings);
  }

  private void takeNewSettings() {
    synchronized (node) {
      Instrumentor instrumentor = closed ? Instrumentor.NONE : node.instrumentor();
      if (instrumentor.has(/* outside= */ false)) {
        hadOwnInstruments = true;
      }
      if (!instrumentor.isEmpty()) {
        run.watch();
        outsideRun.watch();
      }
      settings = new Settings(optLevel, instrumentor, node.filters(), /* makesSteps= */ true);
      withoutSteps = null;
    }
  }

  /** Gives the thread back, after closing what was entered here and left open. */
  @SuppressWarnings("ReferenceEquality")
  private @Nullable FlipbookException unbind() {
    ThreadState.Frame own = frame;
    if (own == null || own.thread() != ThreadState.current()) {
      return null;
    }
    FlipbookException failure = null;
    for (PassContext inner : own.thread().enteredInside(own)) {
      failure = Failures.merge(failure, closeQuietly(inner));
    }
    if (own.thread().frame() == own) {
      own.thread().unbind(own);
      frame = null;
    }
    return failure;
  }

  private void closeAtExit() {
    try {
      exitHook = new ExitHook("flipbook-exit", this::closeAndReport);
    } catch (IllegalStateException exiting) {
      warn("the JVM is already exiting, so reports that are due at exit are not written");
    }
  }

  private void closeAndReport() {
    try {
      close();
    } catch (FlipbookException e) {
      System.err.println("error: " + e.getMessage());
    }
  }

  /** Collects the settings of a context. A bad setting is refused at once. */
  public static final class Builder {
    /** An instrument, and how to make another for each named run if it is to have its own. */
    private record Given(
        PassInstrument first,
        @Nullable Supplier<? extends PassInstrument> factory,
        boolean outside) {}

    private final List<Given> instruments = new ArrayList<>();
    private final List<IrAdapter<?>> adapters = new ArrayList<>();
    private final List<String> disabled = new ArrayList<>();
    private final List<String> required = new ArrayList<>();
    private @Nullable Integer optLevel;
    private @Nullable Integer threads;
    private @Nullable LongSupplier clock;
    private @Nullable Consumer<String> warnings;
    private @Nullable String name;
    private boolean checking;
    private boolean inherit;
    private boolean ignoreOutside;
    private boolean closeAtExit;
    private boolean fromOutside;
    private boolean watchesInner;

    /** Whether the instruments that are being added were asked for by flags from outside alone. */
    private boolean addsFromOutside;

    private Builder() {}

    /** Turns off the passes above this level. The default is 2. */
    public Builder optLevel(int optLevel) {
      if (optLevel < 0) {
        throw new IllegalArgumentException("the opt level is negative: " + optLevel);
      }
      this.optLevel = optLevel;
      return this;
    }

    /** Adds instruments, after any that were added before. */
    public Builder instruments(PassInstrument... instruments) {
      List.of(instruments)
          .forEach(each -> this.instruments.add(new Given(each, null, addsFromOutside)));
      return this;
    }

    /**
     * Adds an instrument, for a {@link FlagProvider} whose instrument should start afresh in each
     * {@linkplain #name named run}. The factory is called now and, if the flags came from {@code
     * FLIPBOOK}, again for each such run. An instrument given to {@link #instruments} sees all
     * runs.
     */
    public Builder instrumentPerRun(Supplier<? extends PassInstrument> factory) {
      instruments.add(new Given(requireNonNull(factory.get()), factory, addsFromOutside));
      return this;
    }

    /**
     * Makes the context a run of its own, such as one request to a server. Its steps count from 0
     * whatever {@code FLIPBOOK} says, it gets its own dump and reports, and its name is in
     * manifests, traces and errors.
     */
    public Builder name(String name) {
      if (name.isEmpty()) {
        throw new IllegalArgumentException("the name of a run is empty");
      }
      this.name = name;
      return this;
    }

    /**
     * Turns off passes, by name, by occurrence in this context ({@code dce#2}), or by unit ({@code
     * dce@main}).
     */
    public Builder disable(String... passes) {
      disabled.addAll(List.of(passes));
      return this;
    }

    /** Turns on passes whatever their level, and keeps instruments from vetoing them. */
    public Builder require(String... passes) {
      required.addAll(List.of(passes));
      return this;
    }

    /** Adds an adapter, which wins over those that {@link ServiceLoader} finds. */
    public Builder adapter(IrAdapter<?> adapter) {
      adapters.add(requireNonNull(adapter));
      return this;
    }

    /** Sets how many threads {@link ForEach} and {@link Scope#map} use. The default is 1. */
    public Builder threads(int threads) {
      if (threads < 1) {
        throw new IllegalArgumentException("there must be at least one thread: " + threads);
      }
      this.threads = threads;
      return this;
    }

    /** Sets the source of nanoseconds. The default is {@link System#nanoTime}. */
    public Builder clock(LongSupplier clock) {
      this.clock = requireNonNull(clock);
      return this;
    }

    /** Sends warnings here instead of to standard error. */
    public Builder warnings(Consumer<String> warnings) {
      this.warnings = requireNonNull(warnings);
      return this;
    }

    /** Compares the IR around every hook, and fails naming an instrument that altered it. */
    public Builder checkInstruments() {
      checking = true;
      return this;
    }

    /**
     * Rejects a step that wrongly says it preserved an analysis or changed nothing. It computes
     * each kept result again after every step, on one thread, so it is for tests.
     */
    public Builder checkAnalyses() {
      instruments.add(0, new Given(new AnalysisCheck(), null, addsFromOutside));
      return this;
    }

    /** Keeps the instruments, names, adapters and settings of the thread's current context. */
    public Builder inherit() {
      inherit = true;
      return this;
    }

    /**
     * Adds what these watching options ask for.
     *
     * @throws InputException if a key is unknown, a value is bad, or an option could have no effect
     */
    public Builder flags(Flags flags) {
      addsFromOutside = flags.areAllFromOutside();
      try {
        flags.configure(this);
      } finally {
        addsFromOutside = false;
      }
      return this;
    }

    /** Opts out of {@code FLIPBOOK} and the system property {@code flipbook}. */
    public Builder ignoreOutsideFlags() {
      ignoreOutside = true;
      return this;
    }

    /**
     * Puts this context in the place of {@code FLIPBOOK} for every context that is opened on a
     * thread where it is bound, whatever that context's builder says. A test can so watch a
     * compiler that opens contexts of its own. The instruments are then {@linkplain
     * PassContext#isFromOutside from outside}.
     */
    public Builder watchInnerContexts() {
      watchesInner = true;
      fromOutside = true;
      return ignoreOutsideFlags();
    }

    /** Closes the context when the JVM exits, as on Ctrl-C, so that its reports are written. */
    public Builder closeAtExit() {
      closeAtExit = true;
      return this;
    }

    /** Enters the instruments, and binds the context to this thread until it is closed. */
    public PassContext enter() {
      return open(true);
    }

    /** Enters the instruments, and returns a context that is bound to no thread. */
    public PassContext build() {
      return open(false);
    }

    /** Makes this the context that holds the instruments from outside. */
    Builder asOutside() {
      fromOutside = true;
      return ignoreOutsideFlags().warnings(Warnings::toRealStandardError);
    }

    boolean isOutside() {
      return fromOutside;
    }

    List<Supplier<? extends PassInstrument>> perRunFactories() {
      List<Supplier<? extends PassInstrument>> factories = new ArrayList<>();
      for (Given each : instruments) {
        if (each.factory != null) {
          factories.add(each.factory);
        }
      }
      return factories;
    }

    void removePerRunInstruments() {
      instruments.removeIf(each -> each.factory != null);
    }

    /**
     * Opens a context beneath the one that holds the process's instruments from outside, if any.
     */
    PassContext openUnder(@Nullable PassContext process) {
      PassContext context = new PassContext(this, requireNonNull(clock), process, null, null);
      context.open(this, false);
      return context;
    }

    private PassContext open(boolean bind) {
      ThreadState thread = ThreadState.current();
      boolean apart = thread.isOutsideTheRun();
      ThreadState.Frame bound = apart || !(bind || inherit) ? null : thread.frame();
      PassContext outer = bound == null ? null : bound.context();
      PassContext inherited = inherit ? outer : null;
      LongSupplier time =
          requireNonNullElse(clock, inherited == null ? System::nanoTime : inherited.clock);
      PassContext outside = apart || watchesInner ? null : outsideFor(thread.frame(), outer, time);
      PassContext context = new PassContext(this, time, outside, outer, inherited);
      context.open(this, bind);
      return context;
    }

    /** Returns the context that holds the instruments from outside that are to watch this one. */
    private @Nullable PassContext outsideFor(
        ThreadState.@Nullable Frame bound, @Nullable PassContext outer, LongSupplier time) {
      PassContext watcher = bound == null ? null : bound.context().watcher;
      PassContext ofOuter = outer == null ? null : outer.isFromOutside() ? outer : outer.outside;
      if (ignoreOutside && watcher == null) {
        return inherit && name == null ? ofOuter : null;
      }
      if (name != null) {
        return watcher == null
            ? DefaultContext.openOutsideOf(name, time)
            : new Builder().asOutside().name(name).clock(time).openUnder(watcher);
      }
      if (outer != null && outer.named != null) {
        return ofOuter;
      }
      return watcher != null ? watcher : DefaultContext.outside();
    }
  }
}

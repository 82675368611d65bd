package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.internal.ExitHook;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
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
  static final PassContext UNWATCHED = unwatched(new Builder());

  final Numbering numbering;
  final Adapters adapters;
  final AnalysisCache analyses = new AnalysisCache();
  final LongSupplier clock;
  final int threads;
  final Lineage lineage;
  private final int optLevel;
  private final Consumer<String> warnings;
  private final Set<String> warned = ConcurrentHashMap.newKeySet();
  private @Nullable Binding binding;
  private @Nullable ExitHook exitHook;

  /** Whether closing is left to the user, and there are instruments that wait for it. */
  private boolean awaitsClose;

  private volatile boolean used;

  private volatile @Nullable PassContext forWorkers;

  private PassContext(
      Builder builder,
      @Nullable PassContext outside,
      @Nullable PassContext inherited,
      Numbering numbering) {
    this.numbering = numbering;
    this.optLevel =
        Objects.requireNonNullElse(builder.optLevel, inherited == null ? 2 : inherited.optLevel);
    this.threads =
        Objects.requireNonNullElse(builder.threads, inherited == null ? 1 : inherited.threads);
    this.clock =
        Objects.requireNonNullElse(
            builder.clock, inherited == null ? System::nanoTime : inherited.clock);
    this.warnings =
        Objects.requireNonNullElse(
            builder.warnings, inherited == null ? PassContext::printWarning : inherited.warnings);
    List<IrAdapter<?>> given = new ArrayList<>(builder.adapters);
    List<Lineage> parents = new ArrayList<>();
    if (outside != null) {
      parents.add(outside.lineage);
    }
    if (inherited != null) {
      given.addAll(inherited.adapters.given);
      parents.add(inherited.lineage);
    }
    this.adapters = new Adapters(given);
    this.lineage =
        new Lineage(
            parents,
            new Selection(builder.disabled, builder.required),
            builder.checking,
            numbering);
  }

  private static PassContext unwatched(Builder builder) {
    PassContext context = new PassContext(builder, null, null, new Numbering());
    context.lineage.closed = true;
    context.lineage.refresh();
    return context;
  }

  /** Starts a context of level 2 with no instruments. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the context in which a pass applied on this thread would run. */
  public static PassContext current() {
    return Lane.current().context();
  }

  /** Returns the highest level of pass that is on by default. */
  public int optLevel() {
    return optLevel;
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
    lineage.selection.check(pipeline);
  }

  /** Returns the step that failed most recently; of nested steps, the one where it began. */
  public Optional<Step> lastFailedStep() {
    return lineage.lastFailedStep();
  }

  /** Returns the instruments that were given to this context itself. */
  public List<PassInstrument> instruments() {
    return lineage.roster.members().instruments();
  }

  /**
   * Exits the context's instruments and enters these. A step that is running still gives its ending
   * to the old ones.
   */
  public synchronized void replaceInstruments(PassInstrument... instruments) {
    if (lineage.closed) {
      throw new IllegalStateException("the context is closed");
    }
    List<PassInstrument> entering = List.of(instruments);
    Audience.raise(dismissInstruments());
    admit(entering);
  }

  /** Binds this context to the calling thread for one call. */
  public <R> R call(Supplier<R> work) {
    markUsed();
    Binding bound = Binding.of(this);
    try {
      return work.get();
    } finally {
      bound.undo();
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
   * @param parent the step inside which this one runs, or null
   */
  public StepHandle ask(PassInfo pass, String unit, @Nullable StepHandle parent, Supplier<?> ir) {
    markUsed();
    return StepHandle.ask(this, pass, unit, parent, ir);
  }

  /** Reports something that the user should know and that stops nothing. */
  public void warn(String message) {
    warnings.accept(message);
  }

  /** Like {@link #warn}, but says each message only once in this context. */
  public void warnOnce(String message) {
    if (warned.add(message)) {
      warn(message);
    }
  }

  /**
   * Fails the steps that are still open, exits the instruments in reverse, and warns of pass names
   * that matched nothing. Closing twice is harmless. Passes that still run here are unwatched. A
   * context entered later on this thread and left open is closed first.
   */
  @Override
  public synchronized void close() {
    FlipbookException failure = unbind();
    if (lineage.closed) {
      Audience.raise(failure);
      return;
    }
    lineage.closed = true;
    failure = Audience.merge(failure, numbering.handles.abandon(lineage));
    failure = Audience.merge(failure, dismissInstruments());
    lineage.leave();
    analyses.clear();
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
    lineage.selection.unmatched().forEach(this::warn);
    if (numbering.handles.wereUsed()) {
      Lane.releaseIfIdle();
    }
    Audience.raise(failure);
  }

  /**
   * Returns where passes run when a worker applies them: the same level, adapters and whole names,
   * but no instrument, and no occurrence, which would depend on the threads.
   */
  PassContext forWorkers() {
    PassContext twin = forWorkers;
    if (twin == null) {
      Builder builder = new Builder().optLevel(optLevel).warnings(warnings);
      adapters.given.forEach(builder::adapter);
      lineage.copyWholeNames(builder);
      twin = unwatched(builder);
      forWorkers = twin;
    }
    return twin;
  }

  /** Returns the occurrence of a pass that has been reached, or 0 if nobody would see it. */
  long reach(PassInfo info, String unit) {
    return lineage.plain ? 0 : numbering.occurrences.next(info.name(), unit);
  }

  Demand demand(PassInfo info, String unit, @Nullable Demand inherited) {
    return lineage.demand(info, unit, optLevel, inherited);
  }

  // Read first: a write at every step would make a host's threads contend.
  private void markUsed() {
    if (!used) {
      used = true;
    }
  }

  /** Gives the thread back, after closing what was entered here and left open. */
  private @Nullable FlipbookException unbind() {
    Binding own = binding;
    if (own == null || own.lane() != Lane.current()) {
      return null;
    }
    FlipbookException failure = null;
    PassContext inner = own.lane().bound;
    while (inner != null && inner != this && inner.wasEnteredInside(this)) {
      try {
        inner.close();
      } catch (FlipbookException e) {
        failure = Audience.merge(failure, e);
      }
      inner = own.lane().bound;
    }
    if (inner == this) {
      own.undo();
      binding = null;
    }
    return failure;
  }

  private boolean wasEnteredInside(PassContext other) {
    PassContext outer = binding == null ? null : binding.outer();
    return outer == other || (outer != null && outer.wasEnteredInside(other));
  }

  private void admit(List<PassInstrument> instruments) {
    lineage.roster.enter(this, instruments);
    lineage.selection.mention(lineage.roster.members().passNames());
    lineage.refresh();
  }

  private @Nullable FlipbookException dismissInstruments() {
    List<PassInstrument> leaving = lineage.roster.clear();
    lineage.refresh();
    return Roster.exit(this, leaving);
  }

  private synchronized void open(Builder builder, boolean bind) {
    lineage.join();
    try {
      admit(List.copyOf(builder.instruments));
    } catch (FlipbookException e) {
      lineage.leave();
      throw e;
    }
    if (builder.closeAtExit) {
      closeAtExit();
    }
    awaitsClose = !builder.closeAtExit && !builder.instruments.isEmpty();
    if (awaitsClose) {
      Unclosed.opened();
    }
    used = bind;
    binding = bind ? Binding.of(this) : null;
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

  private static void printWarning(String message) {
    System.err.println("warning: " + message);
  }

  /** Collects the settings of a context. A bad setting is refused at once. */
  public static final class Builder {
    private final List<PassInstrument> instruments = new ArrayList<>();
    private final List<IrAdapter<?>> adapters = new ArrayList<>();
    private final List<String> disabled = new ArrayList<>();
    private final List<String> required = new ArrayList<>();
    private @Nullable Integer optLevel;
    private @Nullable Integer threads;
    private @Nullable LongSupplier clock;
    private @Nullable Consumer<String> warnings;
    private boolean checking;
    private boolean inherit;
    private boolean ignoreOutside;
    private boolean closeAtExit;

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
      this.instruments.addAll(List.of(instruments));
      return this;
    }

    /** Turns off passes, by name or by occurrence in this context ({@code dce#2}). */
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

    /** Sets how many threads {@link Scope#map} uses. The default is 1. */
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
      flags.configure(this);
      return this;
    }

    /** Opts out of {@code FLIPBOOK} and the system property {@code flipbook}. */
    public Builder ignoreOutsideFlags() {
      ignoreOutside = true;
      return this;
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

    private PassContext open(boolean bind) {
      Lane lane = Lane.current();
      boolean muted = lane.muted > 0;
      PassContext outer = muted || !(bind || inherit) ? null : lane.bound;
      PassContext outside = muted || ignoreOutside ? null : Outside.ifWatching();
      PassContext sharing = outside != null ? outside : outer;
      PassContext context =
          new PassContext(
              this,
              outside,
              inherit ? outer : null,
              sharing == null ? new Numbering() : sharing.numbering);
      context.open(this, bind);
      return context;
    }
  }
}

package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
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

  /** An exception that is kept and thrown again and again must not grow for ever. */
  private static final int MOST_NOTES = 16;

  final Numbering numbering;
  final Adapters adapters;
  final AnalysisCache analyses = new AnalysisCache();
  final LongSupplier clock;
  final int threads;
  private final int optLevel;
  private final boolean checking;
  private final Consumer<String> warnings;
  private final Set<String> warned = ConcurrentHashMap.newKeySet();
  private final Selection selection;
  private final Roster roster = new Roster();

  /** The contexts whose instruments and names hold here, ending with this one. */
  private final List<PassContext> lineage = new ArrayList<>();

  private final Set<PassContext> heirs = ConcurrentHashMap.newKeySet();
  private volatile Audience audience = Audience.NONE;
  private volatile Selection[] selections = {};
  private volatile boolean plain = true;
  private volatile @Nullable Failure lastFailure;
  private @Nullable Binding binding;
  private @Nullable Thread exitHook;
  private volatile boolean closed;
  private volatile @Nullable PassContext forWorkers;

  private record Failure(Step step, Throwable cause) {}

  private record Binding(Lane lane, @Nullable PassContext outer, int muted) {
    static Binding of(PassContext context) {
      Lane lane = Lane.current();
      Binding binding = new Binding(lane, lane.bound, lane.muted);
      lane.bound = context;
      lane.muted = 0;
      return binding;
    }

    void undo() {
      lane.bound = outer;
      lane.muted = muted;
    }
  }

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
    this.checking = builder.checking;
    this.selection = new Selection(builder.disabled, builder.required);
    List<IrAdapter<?>> given = new ArrayList<>(builder.adapters);
    Set<PassContext> ancestors = new LinkedHashSet<>();
    if (outside != null) {
      ancestors.add(outside);
    }
    if (inherited != null) {
      given.addAll(inherited.adapters.given);
      ancestors.addAll(inherited.lineage);
    }
    this.adapters = new Adapters(given);
    lineage.addAll(ancestors);
    lineage.add(this);
  }

  private static PassContext unwatched(Builder builder) {
    PassContext context = new PassContext(builder, null, null, new Numbering());
    context.closed = true;
    context.gather();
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
    selection.check(pipeline);
  }

  /** Returns the step that failed most recently; of nested steps, the one where it began. */
  public Optional<Step> lastFailedStep() {
    return Optional.ofNullable(lastFailure).map(Failure::step);
  }

  /** Returns the instruments that were given to this context itself. */
  public List<PassInstrument> instruments() {
    return roster.instruments();
  }

  /**
   * Exits the context's instruments and enters these. A step that is running still gives its ending
   * to the old ones.
   */
  public synchronized void replaceInstruments(PassInstrument... instruments) {
    if (closed) {
      throw new IllegalStateException("the context is closed");
    }
    List<PassInstrument> entering = List.of(instruments);
    Audience.raise(dismissInstruments());
    admit(entering);
  }

  /** Binds this context to the calling thread for one call. */
  public <R> R call(Supplier<R> work) {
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
    unbind();
    if (closed) {
      return;
    }
    closed = true;
    FlipbookException failure = abandonOpenSteps();
    failure = Audience.merge(failure, dismissInstruments());
    leave();
    selection.unmatched().forEach(this::warn);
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
      lineage.forEach(context -> context.selection.copyWholeNames(builder));
      twin = unwatched(builder);
      forWorkers = twin;
    }
    return twin;
  }

  Audience audience() {
    return audience;
  }

  /** Returns whether a pass's level is all there is to look at. */
  boolean isPlain() {
    return plain;
  }

  /** Returns the occurrence of a pass that has been reached, or 0 if nobody would see it. */
  long reach(PassInfo info, String unit) {
    return plain ? 0 : numbering.occurrences.next(info.name(), unit);
  }

  /**
   * Decides whether a pass that has been reached is on.
   *
   * @param inherited the demand for the pass that needs this one, if it is a prerequisite
   */
  Demand demand(PassInfo info, String unit, @Nullable Demand inherited) {
    boolean disabled = false;
    boolean required = inherited == Demand.REQUIRED;
    for (Selection names : selections) {
      Demand said = names.reach(info.name(), unit);
      disabled |= said == Demand.DISABLED;
      required |= said == Demand.REQUIRED;
    }
    if (info.isMandatory() || inherited == Demand.MANDATORY) {
      if (disabled) {
        throw Selection.cannotDisable(info);
      }
      return Demand.MANDATORY;
    }
    if (disabled || required) {
      return disabled ? Demand.DISABLED : Demand.REQUIRED;
    }
    if (inherited == null && info.optLevel() > optLevel) {
      return Demand.ABOVE_LEVEL;
    }
    return info.isEssential() ? Demand.REQUIRED : Demand.OPTIONAL;
  }

  /** Records a failure, and names the step in a note on the exception. */
  @SuppressWarnings("ReferenceEquality")
  void blame(Step step, Throwable cause) {
    Failure last = lastFailure;
    if (last != null && last.cause == cause && last.step.number() > step.number()) {
      return; // It is passing through the parent of the step that threw it.
    }
    for (PassContext context : lineage) {
      context.lastFailure = new Failure(step, cause);
    }
    if (cause.getSuppressed().length < MOST_NOTES) {
      cause.addSuppressed(new FlipbookException("in " + step));
    }
  }

  private void unbind() {
    Binding own = binding;
    if (own == null || own.lane != Lane.current()) {
      return;
    }
    PassContext inner = own.lane.bound;
    while (inner != null && inner != this && inner.wasEnteredInside(this)) {
      inner.close();
      inner = own.lane.bound;
    }
    if (inner == this) {
      own.undo();
      binding = null;
    }
  }

  private boolean wasEnteredInside(PassContext other) {
    PassContext outer = binding == null ? null : binding.outer;
    return outer == other || (outer != null && outer.wasEnteredInside(other));
  }

  private void admit(List<PassInstrument> instruments) {
    roster.enter(this, instruments);
    instruments.forEach(instrument -> selection.mention(instrument.passNames()));
    refresh();
  }

  private @Nullable FlipbookException dismissInstruments() {
    List<PassInstrument> leaving = roster.clear();
    refresh();
    Lane lane = Lane.current();
    lane.enterHooks();
    try {
      return Roster.exit(this, leaving);
    } finally {
      lane.leaveHooks();
    }
  }

  private void refresh() {
    gather();
    heirs.forEach(PassContext::gather);
  }

  // Not under this context's own lock: an ancestor calls it while holding its own.
  private void gather() {
    synchronized (heirs) {
      gatherLineage();
    }
  }

  private void gatherLineage() {
    List<PassInstrument> instruments = new ArrayList<>();
    List<Selection> names = new ArrayList<>();
    boolean check = false;
    for (PassContext context : lineage) {
      instruments.addAll(closed ? List.of() : context.roster.instruments());
      check |= context.checking;
      if (!context.selection.isEmpty()) {
        names.add(context.selection);
      }
    }
    if (!instruments.isEmpty()) {
      numbering.watch();
    }
    audience = new Audience(instruments, check);
    selections = names.toArray(new Selection[0]);
    plain = instruments.isEmpty() && names.isEmpty();
  }

  private @Nullable FlipbookException abandonOpenSteps() {
    Set<Step> open = new TreeSet<>(Comparator.comparingLong(Step::number).reversed());
    List<Step> candidates = numbering.handles.open();
    candidates.addAll(audience.isEmpty() ? List.of() : Lane.openSteps());
    for (Step step : candidates) {
      if (step.context.lineage.contains(this)) {
        open.add(step);
      }
    }
    FlipbookException failure = null;
    for (Step step : open) {
      FlipbookException abandoned = new StepAbandonedException();
      numbering.handles.forget(step);
      StepEvents.fail(Lane.current(), step, abandoned);
      for (Throwable suppressed : abandoned.getSuppressed()) {
        if (suppressed instanceof InstrumentException broken) {
          failure = Audience.merge(failure, broken);
        }
      }
    }
    return failure;
  }

  private synchronized void open(Builder builder, boolean bind) {
    lineage.subList(0, lineage.size() - 1).forEach(ancestor -> ancestor.heirs.add(this));
    Lane lane = Lane.current();
    lane.enterHooks();
    try {
      admit(List.copyOf(builder.instruments));
    } catch (RuntimeException e) {
      Audience.suppress(e, Roster.exit(this, roster.clear()));
      leave();
      throw e;
    } finally {
      lane.leaveHooks();
    }
    if (builder.closeAtExit) {
      exitHook = new Thread(this::closeAtExit, "flipbook-exit");
      Runtime.getRuntime().addShutdownHook(exitHook);
    }
    binding = bind ? Binding.of(this) : null;
  }

  private void leave() {
    lineage.forEach(ancestor -> ancestor.heirs.remove(this));
    analyses.clear();
    if (exitHook != null) {
      try {
        Runtime.getRuntime().removeShutdownHook(exitHook);
      } catch (IllegalStateException exiting) {
        // The hook is running, and closing twice is harmless.
      }
    }
  }

  private void closeAtExit() {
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

    /** Adds what these watching options ask for. */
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

package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.internal.context.Context;
import dev.flipbook.pipeline.internal.context.ContextOptions;
import dev.flipbook.pipeline.internal.context.ContextOptions.Given;
import dev.flipbook.pipeline.internal.context.ContextOptions.Switch;
import dev.flipbook.pipeline.internal.context.RunPicker;
import dev.flipbook.pipeline.internal.selection.PassFilter;
import dev.flipbook.pipeline.internal.step.AnalysisCheck;
import dev.flipbook.pipeline.internal.step.HostStep;
import dev.flipbook.pipeline.internal.step.LiveStep;
import dev.flipbook.pipeline.internal.step.StepContext;
import dev.flipbook.pipeline.internal.step.ThreadState;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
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
public abstract sealed class PassContext implements AutoCloseable permits StepContext {
  /** Called by the pass manager. */
  protected PassContext() {}

  /** Starts a context of level 2 with no instruments. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the context in which a pass applied on this thread would run. */
  public static PassContext current() {
    return Context.of(ThreadState.current());
  }

  /** Returns the highest level of pass that is on by default. */
  public abstract int optLevel();

  /**
   * Returns the name of the {@linkplain Builder#name named run} that this context is, or is inside.
   */
  public abstract Optional<String> name();

  /** Returns the reading of this context's {@linkplain Builder#clock clock}. */
  public abstract long nanoTime();

  /**
   * Adds an adapter to this context, for a host that pushes steps to a context that it did not
   * build. It replaces one for the same class. Contexts that inherit from this one and are already
   * open don't get it.
   */
  public abstract void addAdapter(IrAdapter<?> adapter);

  /** Returns the adapter that this context uses for an IR. */
  public abstract IrAdapter<Object> adapterFor(Object ir);

  /**
   * Checks the pass names given to this context and its instruments against a pipeline.
   *
   * @throws InputException if one matches no pass, or disables a mandatory pass
   */
  public void check(Lowering<?, ?> pipeline) {
    ((Context) this).filter().check(pipeline::visit);
  }

  /** Returns the step that failed most recently; of nested steps, the one where it began. */
  public abstract Optional<Step> lastFailedStep();

  /** Returns the instruments that were given to this context itself. */
  public abstract List<PassInstrument> instruments();

  /**
   * Exits the context's instruments and enters these. A step that is running still gives its ending
   * to the old ones.
   */
  public abstract void replaceInstruments(PassInstrument... instruments);

  /** Binds this context to the calling thread for one call. */
  public abstract <R> R call(Supplier<R> work);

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
    HostStep missing = null;
    for (StepHandle needed : prerequisites) {
      missing = missing == null && !needed.isAllowed() ? needed.step() : missing;
    }
    LiveStep inside = parent == null ? null : parent.step();
    return new StepHandle(
        HostStep.ask(
            ((Context) this).markUsed(), pass, HostStep.pathOf(unit), inside, null, ir, missing));
  }

  /**
   * Like {@link #ask(PassInfo, String, StepHandle, Supplier)}, for a unit inside another, such as
   * one tree of a file.
   */
  public StepHandle ask(PassInfo pass, UnitPath unit, @Nullable StepHandle parent, Supplier<?> ir) {
    LiveStep inside = parent == null ? null : parent.step();
    return new StepHandle(
        HostStep.ask(((Context) this).markUsed(), pass, unit, inside, null, ir, null));
  }

  /**
   * For a host that runs its own passes: says that a group of them starts, such as a phase.
   *
   * @param parent the step inside which the group runs, as in {@link #ask}
   */
  public GroupHandle beginGroup(String name, @Nullable StepHandle parent, Supplier<?> ir) {
    return new GroupHandle(
        ((Context) this).markUsed(), name, parent == null ? null : parent.step(), ir);
  }

  /**
   * For a host: says that this context's {@linkplain PipelineRun run} has failed outside any step,
   * so that a flight recorder keeps it.
   */
  public abstract void failRun();

  /** Reports something that the user should know and that stops nothing. */
  public abstract void warn(String message);

  /** Like {@link #warn}, but says each message only once in this context. */
  public abstract void warnOnce(String message);

  /**
   * Fails the steps that are still open, exits the instruments in reverse, and warns of pass names
   * that matched nothing. Closing twice is harmless. Passes that still run here are unwatched. A
   * context entered later on this thread and left open is closed first.
   */
  @Override
  public abstract void close();

  /** Collects the settings of a context. A bad setting is refused at once. */
  public static final class Builder {

    private final List<Given> instruments = new ArrayList<>();
    private final List<IrAdapter<?>> adapters = new ArrayList<>();
    private final List<String> disabled = new ArrayList<>();
    private final List<String> required = new ArrayList<>();
    private @Nullable Integer optLevel;
    private @Nullable Integer threads;
    private @Nullable LongSupplier clock;
    private @Nullable Consumer<String> warnings;
    private @Nullable String name;
    private @Nullable RunPicker picker;
    private final EnumSet<Switch> switches = EnumSet.noneOf(Switch.class);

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
      switches.add(Switch.CHECK_INSTRUMENTS);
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
      switches.add(Switch.INHERIT);
      return this;
    }

    /**
     * Adds what these watching options ask for.
     *
     * @throws InputException if a key is unknown, a value is bad, or an option could have no effect
     */
    public Builder flags(Flags flags) {
      if (flags.has(RunPicker.KEY) && !switches.contains(Switch.WATCH_INNER_CONTEXTS)) {
        throw new InputException(
            "run has no effect here: it picks among a program's named runs, from FLIPBOOK or flipbook watch");
      }
      if (flags.has(RunPicker.KEY) && name == null) {
        picker = new RunPicker(flags);
        instruments(picker);
      }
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
      switches.add(Switch.IGNORE_OUTSIDE_FLAGS);
      return this;
    }

    /**
     * Puts this context in the place of {@code FLIPBOOK} for every context that is opened on a
     * thread where it is bound, whatever that context's builder says. A test can so watch a
     * compiler that opens contexts of its own. The instruments then number the steps of all those
     * contexts in one sequence, and one that throws is dropped with a warning.
     */
    public Builder watchInnerContexts() {
      switches.add(Switch.WATCH_INNER_CONTEXTS);
      return this;
    }

    /** Closes the context when the JVM exits, as on Ctrl-C, so that its reports are written. */
    public Builder closeAtExit() {
      switches.add(Switch.CLOSE_AT_EXIT);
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
      PassFilter filter = new PassFilter(disabled, required);
      return Context.open(
          new ContextOptions(
              List.copyOf(instruments),
              List.copyOf(adapters),
              filter,
              optLevel,
              threads,
              clock,
              warnings,
              name,
              picker,
              EnumSet.copyOf(switches)),
          bind);
    }
  }
}

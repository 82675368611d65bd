package dev.flipbook.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.internal.Layout;
import dev.flipbook.dump.internal.replay.Reproducer;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.Group;
import dev.flipbook.pipeline.InstrumentException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepRejectedException;
import dev.flipbook.text.WrittenFiles;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When a step throws or a check rejects it, saves what {@code flipbook replay} needs: the step's
 * input as it was before the pass touched it, the pass's name and its options.
 *
 * <p>Of nested steps, the one where the failure began is saved. Of the units of a {@link ForEach},
 * the one whose exception is thrown is saved, inside the whole IR if it can't be read or checked
 * alone. A later failure takes the place of an earlier one. If saving would replace a file that
 * Flipbook did not write, or a reproducer that has been edited, it goes to {@code repro.2}, {@code
 * repro.3} and so on.
 */
public final class SaveReproducer implements PassInstrument {
  private final ReproducerDirectory directory;
  private final Map<Group, ForEachInput> inputs = new ConcurrentHashMap<>();

  /** The failures inside each outermost {@code ForEach}, which has yet to pick one. */
  private final Map<Group, List<Failure>> waiting = new HashMap<>();

  private final Set<Long> lastParents = new HashSet<>();
  private String lastText = "";
  private WeakReference<Throwable> lastCause = new WeakReference<>(null);
  private long lastNumber;

  private record Failure(Step step, Throwable cause, Reproducer reproducer, String input) {}

  /**
   * Saves into this directory, which is made only if a step fails. {@code {name}} and {@code {pid}}
   * in its path are filled in.
   */
  public SaveReproducer(Path directory) {
    this(new ReproducerDirectory(new Destination(directory), false));
  }

  private SaveReproducer(ReproducerDirectory directory) {
    this.directory = directory;
  }

  /**
   * Returns an instrument that replaces no reproducer saved since this process began, by itself in
   * another run or by another process. It takes {@code repro.2}, {@code repro.3} and so on instead.
   */
  public SaveReproducer keepingOtherRuns() {
    return new SaveReproducer(directory.keepingOtherRuns());
  }

  @Override
  public Needs needs() {
    return Needs.INPUT.exceptOccurrences();
  }

  @Override
  public void beforeGroup(Group group, IrView ir) {
    if (group.isForEach()
        && group.unit().isEmpty()
        && ir.adapter() instanceof IrAdapter.Parsing<?>) {
      inputs.put(group, new ForEachInput(ir));
    }
  }

  @Override
  public void beforePass(Step step, IrView ir) {
    List<Group> nesting = step.unitPath().isWhole() ? List.of() : ForEachInput.around(step);
    if (!nesting.isEmpty() && inputs.containsKey(nesting.get(0))) {
      requireNonNull(inputs.get(nesting.get(0))).beforePass(step, ir, nesting);
    }
  }

  @Override
  public void passFailed(Step step, Throwable cause) {
    if (!(cause instanceof InstrumentException)) {
      failed(step, cause, "");
    }
  }

  @Override
  public void passRejected(Step step, StepRejectedException verdict) {
    failed(step, verdict, verdict.check());
  }

  @Override
  public void afterGroup(Group group, IrView ir) {
    groupEnded(group, null);
  }

  @Override
  public void groupFailed(Group group, Throwable cause) {
    groupEnded(group, cause);
  }

  @Override
  public synchronized void exitContext(PassContext context) {
    List.copyOf(waiting.keySet()).forEach(group -> groupEnded(group, null));
    inputs.clear();
  }

  private synchronized void failed(Step step, Throwable cause, String check) {
    if (comesFromTheLastFailure(step, cause)) {
      return;
    }
    if (!step.input().isPrintable()) {
      step.context()
          .warn(
              "no reproducer for "
                  + step
                  + ": its input is absent, or needs an adapter to be printed");
      return;
    }
    Failure failure = describe(step, cause, check);
    Group forEach = outermostForEach(step);
    if (forEach == null) {
      save(failure);
    } else {
      waiting.computeIfAbsent(forEach, unused -> new ArrayList<>()).add(failure);
      remember(failure);
    }
  }

  private static @Nullable Group outermostForEach(Step step) {
    Group outermost = null;
    for (Step each = step; each != null; each = each.parent().orElse(null)) {
      List<Group> nesting = ForEachInput.around(each);
      outermost = nesting.isEmpty() ? outermost : nesting.get(0);
    }
    return outermost;
  }

  private void groupEnded(Group group, @Nullable Throwable cause) {
    if (!group.isForEach()) {
      return;
    }
    inputs.remove(group);
    synchronized (this) {
      List<Failure> failures = waiting.remove(group);
      if (failures != null) {
        save(
            failures.stream()
                .filter(failure -> cause != null && causes(cause).contains(failure.cause))
                .findFirst()
                .orElse(failures.get(failures.size() - 1)));
      }
    }
  }

  private Failure describe(Step step, Throwable cause, String check) {
    IrAdapter<Object> adapter = step.input().adapter();
    List<Group> nesting = ForEachInput.around(step);
    ForEachInput whole = nesting.isEmpty() ? null : inputs.get(nesting.get(0));
    Optional<String> wholeText =
        whole == null || standsAlone(adapter, whole.adapter(), check)
            ? Optional.empty()
            : whole.textBefore();
    if (wholeText.isPresent()) {
      adapter = requireNonNull(whole).adapter();
    }
    String input = wholeText.orElseGet(step.input()::text);
    Reproducer reproducer =
        new Reproducer(
            step.label(),
            step.name(),
            step.options(),
            step.context().optLevel(),
            adapter.type().getName(),
            nameOf(adapter),
            Layout.dumpName(step.number(), step.name(), "input." + adapter.extension()),
            check,
            cause instanceof FlipbookException
                ? String.valueOf(cause.getMessage())
                : cause.toString(),
            wholeText.isEmpty() ? List.of() : nesting.stream().map(Group::name).toList(),
            wholeText.isEmpty() ? "" : step.unit(),
            step.context().name().orElse(""),
            WrittenFiles.checksum(input.getBytes(UTF_8)));
    return new Failure(step, cause, reproducer, input);
  }

  /** An adapter from a builder has no class of its own, and is found by its IR's. */
  private static String nameOf(IrAdapter<?> adapter) {
    Class<?> ability =
        adapter instanceof IrAdapter.Parsing<?> ? IrAdapter.Parsing.class : IrAdapter.class;
    return (Proxy.isProxyClass(adapter.getClass()) ? ability : adapter.getClass()).getName();
  }

  /** Returns whether a unit's adapter can do all that a replay would ask of the whole IR's. */
  private static boolean standsAlone(IrAdapter<?> unit, IrAdapter<?> whole, String check) {
    return Stream.<Class<?>>of(
            IrAdapter.Parsing.class,
            IrAdapter.Shrinking.class,
            IrAdapter.Verifying.class,
            IrAdapter.Running.class)
        .limit(check.isEmpty() ? 2 : 4)
        .allMatch(ability -> ability.isInstance(unit) || !ability.isInstance(whole));
  }

  /**
   * A parent may pass its child's exception on, wrap it, or get one just like it, as each open step
   * does when the context closes. A host need not say which step another is inside, but then the
   * very exception comes through.
   */
  private boolean comesFromTheLastFailure(Step step, Throwable cause) {
    boolean isParent = lastParents.contains(step.number());
    return causes(cause).stream()
        .anyMatch(
            link ->
                isParent
                    ? link.toString().equals(lastText)
                    : lastCause.refersTo(link) && step.number() < lastNumber && step.isFromHost());
  }

  private static Set<Throwable> causes(Throwable failure) {
    Set<Throwable> chain = Collections.newSetFromMap(new IdentityHashMap<>());
    Throwable link = failure;
    while (link != null && chain.add(link)) {
      link = link.getCause();
    }
    return chain;
  }

  private void remember(Failure failure) {
    lastText = failure.cause.toString();
    lastCause = new WeakReference<>(failure.cause);
    lastNumber = failure.step.number();
    lastParents.clear();
    for (Step parent = failure.step.parent().orElse(null);
        parent != null;
        parent = parent.parent().orElse(null)) {
      lastParents.add(parent.number());
    }
  }

  private void save(Failure failure) {
    PassContext context = failure.step.context();
    Path place = directory.save(context.name(), failure.reproducer, failure.input);
    remember(failure);
    context.warn(failure.step + " failed; its reproducer is in " + place);
  }
}

package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.StepOutput;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out a {@link StepOutput} for each step of a trial whose IR can be printed. */
final class OutputRecorder {
  /** As {@code Object.toString} prints one. */
  private static final Pattern HASH_CODE = Pattern.compile("(?<=[\\w;])@[0-9a-f]{1,8}\\b");

  private final Map<String, Integer> occurrences = new ConcurrentHashMap<>();
  private final Map<String, Pattern> patterns = new ConcurrentHashMap<>();
  private final Map<Step, Begun> open = new ConcurrentHashMap<>();
  private volatile @Nullable Printed latest;
  private volatile boolean refused;

  private record Begun(String place, String input) {}

  /** Most steps hand an immutable IR on as it is, and it need not be printed again. */
  private record Printed(Object ir, String fingerprint) {}

  /** Says that the plan has turned down a step or a rewrite. */
  void noteRefusal() {
    refused = true;
  }

  void begin(Step step, String run, IrView ir) {
    String pass = Json.write(List.of(run, step.unit(), step.name(), step.options()));
    String place = pass + " " + occurrences.merge(pass, 1, Integer::sum);
    fingerprint(ir).ifPresent(input -> open.put(step, new Begun(place, input)));
  }

  Optional<StepOutput> end(Step step, IrView ir, boolean isFocus) {
    Begun begun = open.remove(step);
    return begun == null
        ? Optional.empty()
        : fingerprint(ir)
            .map(output -> output.equals(begun.input) ? "unchanged" : hashWithoutNames(ir))
            .map(output -> output(step, begun, output, isFocus));
  }

  Optional<StepOutput> fail(Step step, Throwable cause, boolean isFocus) {
    return Optional.ofNullable(open.remove(step))
        .map(begun -> output(step, begun, cause.getClass().getName(), isFocus));
  }

  private StepOutput output(Step step, Begun begun, String output, boolean isFocus) {
    return new StepOutput(begun.place, Probe.label(step), begun.input, output, refused, isFocus);
  }

  private Optional<String> fingerprint(IrView ir) {
    try {
      Object object = ir.as(Object.class).orElse(null);
      Printed known = latest;
      if (object == null || !ir.isPrintable()) {
        return Optional.empty();
      }
      if (known != null && known.ir == object) {
        return Optional.of(known.fingerprint);
      }
      String fingerprint = ir.fingerprint();
      latest = ir.adapter().isImmutable() ? new Printed(object, fingerprint) : null;
      return Optional.of(fingerprint);
    } catch (RuntimeException | StackOverflowError e) {
      // With passes left out, the IR may be in a state that its printer never meets.
      return Optional.empty();
    }
  }

  /** New names often come from a counter that threads share, and say nothing about the step. */
  private String hashWithoutNames(IrView ir) {
    String text = numbered(ir.text(), HASH_CODE);
    for (String names : ir.syntax().renamable()) {
      text = numbered(text, patterns.computeIfAbsent(names, Pattern::compile));
    }
    return text.length() + ":" + text.hashCode();
  }

  private static String numbered(String text, Pattern names) {
    Map<String, Integer> numbers = new HashMap<>();
    return names
        .matcher(text)
        .replaceAll(
            name -> "<" + numbers.computeIfAbsent(name.group(), next -> numbers.size()) + ">");
  }
}

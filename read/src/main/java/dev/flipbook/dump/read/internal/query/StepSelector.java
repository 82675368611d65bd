package dev.flipbook.dump.read.internal.query;

import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.pipeline.InputException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the steps that a user named. */
public final class StepSelector {
  private static final Pattern NUMBER = Pattern.compile("(\\d{1,18})(?:_(.*))?", Pattern.DOTALL);
  private static final Pattern SUFFIXES =
      Pattern.compile("(?:#(\\d{1,18}))?(?:@(.+))?", Pattern.DOTALL);

  private StepSelector() {}

  public static List<RecordedStep> select(RunView run, String selector) {
    Matcher number = NUMBER.matcher(selector);
    if (number.matches()) {
      long wanted = Long.parseLong(number.group(1));
      String rest = number.group(2);
      for (RecordedStep step : run.history().steps()) {
        if (step.number() == wanted && (rest == null || rest.startsWith(step.name()))) {
          return List.of(step);
        }
      }
    }
    List<RecordedStep> named = named(run, selector);
    // A pass's own name may hold # or @, so the longest that fits is taken.
    String name = selector;
    for (int end = selector.length() - 1; named.isEmpty() && end > 0; end--) {
      Matcher suffixes = SUFFIXES.matcher(selector).region(end, selector.length());
      if (suffixes.matches()) {
        name = selector.substring(0, end);
        named = narrow(run, selector, named(run, name), suffixes);
      }
    }
    if (named.isEmpty()) {
      throw missing(run, selector, number.matches() ? range(run) : hint(run, name));
    }
    List<RecordedStep> ran = named.stream().filter(step -> !step.isSkipped()).toList();
    return ran.isEmpty() ? named : ran;
  }

  private static List<RecordedStep> narrow(
      RunView run, String selector, List<RecordedStep> all, Matcher suffixes) {
    String unit = suffixes.group(2);
    List<RecordedStep> onUnit =
        all.stream().filter(step -> unit == null || isOn(step, unit)).toList();
    if (onUnit.isEmpty() && !all.isEmpty()) {
      throw missing(
          run,
          selector,
          InputException.hint(
              unit, all.stream().map(step -> step.unit().toString()).distinct().toList()));
    }
    if (suffixes.group(1) == null || onUnit.isEmpty()) {
      return onUnit;
    }
    long wanted = Long.parseLong(suffixes.group(1));
    List<RecordedStep> found = onUnit.stream().filter(step -> step.occurrence() == wanted).toList();
    if (found.isEmpty()) {
      int most = onUnit.stream().mapToInt(RecordedStep::occurrence).max().orElseThrow();
      throw missing(run, selector, "; the last is " + onUnit.get(0).name() + "#" + most);
    }
    return found;
  }

  private static boolean isOn(RecordedStep step, String unit) {
    return step.unit().isNamedBy(unit)
        || step.units().stream().anyMatch(own -> own.isNamedBy(unit));
  }

  private static List<RecordedStep> named(RunView run, String name) {
    return run.steps().stream()
        .filter(
            step ->
                step.name().equals(name)
                    || (!name.isEmpty() && step.details().title().equals(name)))
        .toList();
  }

  private static String hint(RunView run, String name) {
    List<String> passes = run.steps().stream().map(RecordedStep::name).distinct().toList();
    String lower = name.toLowerCase(Locale.ROOT);
    // LLVM logs say InstCombinePass where its command line says instcombine.
    return passes.stream()
        .filter(pass -> pass.toLowerCase(Locale.ROOT).equals(lower.replace("-", "") + "pass"))
        .findFirst()
        .map(pass -> InputException.hint(pass, List.of(pass)))
        .orElseGet(() -> InputException.hint(name, passes));
  }

  private static String range(RunView run) {
    long last = run.history().steps().stream().mapToLong(RecordedStep::number).max().orElse(-1);
    return last < 0 ? "; it has no steps" : "; the last is " + last;
  }

  private static InputException missing(RunView run, String selector, String hint) {
    return new InputException(run.path() + ": has no step '" + selector + "'" + hint);
  }
}

package dev.flipbook.instruments.bisect.trial;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.UnitPath;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The units and the runs to which a search is narrowed, as {@code --unit} and {@code --run} say.
 */
public final class Scope {
  public static final Scope ALL = new Scope(List.of(), List.of());

  private final List<String> units;
  private final List<String> runs;
  private final Predicate<String> unitFilter;
  private final List<Pattern> runFilter;

  private Scope(List<String> units, List<String> runs) {
    this.units = units;
    this.runs = runs;
    Flags flags = Flags.NONE;
    for (String regex : units) {
      flags = flags.with("unit", regex);
    }
    unitFilter = flags.units().orElse(any -> true);
    runFilter =
        runs.stream()
            .map(
                regex -> Flags.NONE.with("run", regex).value("run", Pattern::compile).orElseThrow())
            .toList();
  }

  public Scope withUnit(String regex) {
    return new Scope(Stream.concat(units.stream(), Stream.of(regex)).toList(), runs);
  }

  public Scope withRun(String regex) {
    return new Scope(units, Stream.concat(runs.stream(), Stream.of(regex)).toList());
  }

  public List<String> units() {
    return units;
  }

  public List<String> runs() {
    return runs;
  }

  public boolean isAll() {
    return units.isEmpty() && runs.isEmpty();
  }

  /** Reminds the user of the narrowing, if there is any. */
  public String whatStaysOn() {
    return isAll() ? "" : "What --unit or --run does not match keeps all of its passes.";
  }

  public boolean holdsRun(String name) {
    return runs.isEmpty() || runFilter.stream().anyMatch(regex -> regex.matcher(name).matches());
  }

  /** The empty name stands for the whole IR, which is no unit that a user can name. */
  public boolean holdsUnit(String name) {
    return units.isEmpty() || (!name.isEmpty() && unitFilter.test(name));
  }

  public boolean holds(String run, UnitPath unit) {
    return holdsRun(run) && holdsUnit(unit.toString());
  }
}

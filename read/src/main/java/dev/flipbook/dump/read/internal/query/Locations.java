package dev.flipbook.dump.read.internal.query;

import com.google.common.base.Suppliers;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Lines;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Matching;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.SourceLine;
import dev.flipbook.listing.Syntax;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a run says about the places in the source that its IR comes from. */
public final class Locations {
  /** A front end's locations are there from the start, if they are there at all. */
  private static final int STEPS_SAMPLED = 20;

  private final RunView run;
  private final Supplier<Boolean> startsLocated;

  public Locations(RunView run) {
    this.run = run;
    this.startsLocated =
        Suppliers.memoize(
            () ->
                run.steps().stream()
                    .filter(step -> step.after() != null)
                    .limit(STEPS_SAMPLED)
                    .anyMatch(this::isLocated));
  }

  /** Returns whether any line of a step's input or output has a location. */
  public boolean isLocated(RecordedStep step) {
    return hasAny(run.sections(step.after())) || hasAny(run.sections(step.before()));
  }

  private static boolean hasAny(List<Section> sections) {
    Lines lines = new Lines(sections);
    return IntStream.range(0, lines.size()).anyMatch(line -> lines.location(line) != null);
  }

  /** Says how to get locations for a step's IR. */
  public String optionFor(RecordedStep step) {
    return run.sections(step.after()).stream()
        .findFirst()
        .map(Section::syntax)
        .orElse(Syntax.USUAL)
        .optionForLocations();
  }

  /** Returns the lines of some sections that come from a line of the source. */
  public static String textFrom(SourceLine source, List<Section> sections) {
    Lines lines = new Lines(sections);
    return IntStream.range(0, lines.size())
        .filter(line -> source.covers(lines.location(line)))
        .mapToObj(line -> lines.get(line) + "\n")
        .collect(Collectors.joining());
  }

  /** Returns how many instructions a step took the location of, or made without one. */
  public OptionalInt lostAt(RecordedStep step) {
    Difference change =
        startsLocated.get() && !step.isDoubted() ? run.change(step).orElse(null) : null;
    if (change == null) {
      return OptionalInt.empty();
    }
    List<Difference.Part> parts =
        run.mask().renames() && run.mask().source() == null
            ? change.parts()
            : new Difference(
                    run.sections(step.before()),
                    run.sections(step.after()),
                    Mask.RENAMES,
                    run.aligner())
                .parts();
    return OptionalInt.of(parts.stream().mapToInt(Locations::lostIn).sum());
  }

  private static int lostIn(Difference.Part part) {
    Lines now = new Lines(part.after());
    Lines old = new Lines(part.before());
    // A dump with no location at all was printed without them, and so was a function that never had
    // any.
    // A pass that lowers to another IR keeps no instruction.
    if (part.units().get(0).isWhole()
        || !isLocated(old)
        || (!isLocated(now) && !knowsLack(now))
        || knowsLack(old) != knowsLack(now)) {
      return 0;
    }
    Supplier<Matching> matching = Suppliers.memoize(() -> part.align().matching().orElseThrow());
    int lost = 0;
    for (int line = 0; line < now.size(); line++) {
      Optional<Boolean> known = lacks(now, line);
      if (known.orElse(now.location(line) == null && !now.get(line).isBlank())) {
        int was = matching.get().oldLine(line);
        boolean had =
            was >= 0
                && !matching.get().isGuess(was)
                && lacks(old, was).map(lacked -> !lacked).orElse(old.location(was) != null);
        lost += had || (was < 0 && known.isPresent()) ? 1 : 0;
      }
    }
    return lost;
  }

  private static boolean knowsLack(Lines lines) {
    return !lines.isEmpty() && lacks(lines, 0).isPresent();
  }

  private static boolean isLocated(Lines lines) {
    return IntStream.range(0, lines.size())
        .anyMatch(
            line ->
                lines.location(line) != null
                    || lines.sectionAt(line).syntax().mentionsLocation(lines.get(line)));
  }

  private static Optional<Boolean> lacks(Lines lines, int line) {
    return lines.sectionAt(line).syntax().lacksLocation(lines.get(line));
  }
}

package dev.flipbook.viewer;

import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.Playback;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.Comparer;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.Remark;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two runs as one, whose steps are those that {@code compare} lines up. Each leads from the first
 * run's IR at that point to the second's, whether both ran it or only one.
 */
final class TwoRuns {
  private static final List<String> LETTERS = List.of("A", "B");

  private final Side first;
  private final Side second;
  private final List<RecordedStep> steps = new ArrayList<>();
  private final List<Subject.Paired> paired = new ArrayList<>();

  /** One of the runs, as far as the listed steps have come. */
  private static final class Side {
    final Playback playback;
    int position = -1;

    /** The step that is being listed, if this run ran it. */
    @Nullable RecordedStep step;

    Side(RunView run) {
      playback = new Playback(run.history(), run.history().steps(), null);
      run.steps().stream()
          .filter(own -> !own.isSkipped())
          .findFirst()
          .map(RecordedStep::before)
          .ifPresent(playback::show);
    }

    void advance(@Nullable RecordedStep next) {
      step = next == null || next.isSkipped() ? null : next;
      if (step != null) {
        playback.play(step, new Playback.Listener() {});
        position = Math.max(position, step.position());
      }
    }

    @Nullable Listing printed() {
      return step == null
          ? null
          : step.after() == null && step.leftIrAlone() ? step.before() : step.after();
    }

    /** Returns the last text of some units, or with none of the whole IR, if it is up to date. */
    @Nullable Listing known(List<UnitPath> units) {
      if (units.isEmpty()) {
        return playback.state().isWhole() && playback.doubts().isEmpty()
            ? Listing.of(Extent.WHOLE, playback.state().sections())
            : null;
      }
      List<Section> sections = new ArrayList<>();
      for (UnitPath unit : units) {
        List<Section> own = playback.state().get(unit);
        if (own.isEmpty() || own.stream().anyMatch(s -> playback.doubts().containsKey(s.unit()))) {
          return null;
        }
        sections.addAll(Section.shownAt(own, 0));
      }
      return Listing.of(Extent.UNITS, sections);
    }

    /** Returns this run's text of the part of the IR that the other has printed. */
    @Nullable Listing beside(Listing other) {
      return switch (other.extent()) {
        case WHOLE -> known(List.of());
        case UNITS ->
            known(Section.byUnit(other.sections()).stream().map(own -> own.get(0).unit()).toList());
        case FRAGMENT -> null;
      };
    }
  }

  private TwoRuns(RunView first, RunView second) {
    this.first = new Side(first);
    this.second = new Side(second);
  }

  static Subject of(RunView first, RunView second) {
    List<String> notices = new ArrayList<>();
    for (RunView run : List.of(first, second)) {
      Subject.of(run).notices().forEach(notice -> notices.add(run.path() + ": " + notice));
    }
    Comparer comparer = new Comparer(first, second, first.mask().withRenames(true));
    Comparer.Result result = comparer.compare();
    Comparer.Pair differing = new Comparer.Pair(result.first(), result.second());
    TwoRuns both = new TwoRuns(first, second);
    Integer opensAt = null;
    for (Comparer.Pair pair : comparer.lineUp()) {
      RecordedStep step = both.add(pair.first(), pair.second());
      if (pair.equals(differing)) {
        opensAt = step.position();
        String whose = LETTERS.get(both.first.step != null ? 0 : 1);
        notices.add("the runs first differ at " + whose + "'s step " + step);
      }
    }
    if (opensAt == null) {
      notices.add(
          "no difference was found, with renames ignored"
              + result.doubt().map(why -> ", but " + why).orElse(""));
    }
    notices.addAll(result.notes());
    History history = new History(first.history().origin(), both.steps);
    RunView run =
        new RunView(first.path(), history, notices, first.progress())
            .with(first.mask().acrossRuns());
    Predicate<UnitPath> filter = first.filter();
    return new Subject(
        filter == null ? run : run.onlyPaths(filter),
        List.of(first, second),
        notices,
        new Subject.Pairing(both.paired, opensAt));
  }

  private RecordedStep add(@Nullable RecordedStep a, @Nullable RecordedStep b) {
    first.advance(a);
    second.advance(b);
    RecordedStep own = requireNonNull(first.step != null || b == null ? a : b);
    RecordedStep step =
        new RecordedStep(
            own.number(),
            own.name(),
            own.ranOn(),
            own.occurrence(),
            new RecordedStep.Details(
                own.details().title(),
                -1,
                List.of(),
                Map.of(),
                -1,
                -1,
                own.details().skipped(),
                Map.of(),
                List.of()));
    boolean alone = (first.step == null) != (second.step == null);
    String note = alone ? "only " + LETTERS.get(first.step != null ? 0 : 1) + " ran this step" : "";
    boolean compared = own.isSkipped() || setSides(step);
    if (compared) {
      step.annotate(note);
    } else if (alone) {
      // The diff is the step's own work, and no proof that the runs differ or agree.
      step.setBefore(own.before());
      step.setAfter(own.after());
      step.setPartlyKnown(true);
      step.doubt(
          RecordedStep.ALL_UNITS, note + ", and the other does not show this part of the IR");
    } else {
      step.annotate("the runs do not both hold the same part of the IR after this step");
    }
    List<String> failures = new ArrayList<>();
    for (int i = 0; i < LETTERS.size(); i++) {
      String letter = LETTERS.get(i);
      RecordedStep side = i == 0 ? a : b;
      if (side != null) {
        for (Remark remark : side.details().remarks()) {
          step.addRemark(
              Remark.of(remark.unit(), "in " + letter + ": " + remark.message())
                  .at(remark.location().orElse(null)));
        }
        side.failure().ifPresent(cause -> failures.add("in " + letter + ": " + cause));
      }
    }
    step.fail(String.join("\n", failures));
    step.setPosition(steps.size());
    steps.add(step);
    paired.add(
        new Subject.Paired(
            Stream.of(first, second)
                .map(side -> side.step == null ? -1 : side.step.number())
                .toList(),
            Stream.of(first, second)
                .map(side -> side.step == null ? side.position : side.step.position())
                .toList(),
            alone && !compared));
    return step;
  }

  /** Gives a step both runs' texts, and returns whether they show the same part of the IR. */
  private boolean setSides(RecordedStep step) {
    Listing left = first.printed();
    Listing right = second.printed();
    if (left == null && right == null) {
      left = first.known(step.units());
      right = second.known(step.units());
    } else if (left == null) {
      left = first.beside(requireNonNull(right));
    } else if (right == null) {
      right = second.beside(left);
    }
    if (left == null || right == null || left.extent() != right.extent()) {
      return false;
    }
    step.setBefore(left);
    step.setAfter(right);
    step.setPartlyKnown(
        Stream.of(first.step, second.step).anyMatch(own -> own != null && own.isPartlyKnown()));
    return true;
  }
}

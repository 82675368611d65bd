package dev.flipbook.dump.read;

import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.read.Listing.Extent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the dumps of an LLVM or MLIR log into steps, and works out the input of each. */
final class LogHistory {
  /** LLVM numbers metadata and attribute groups anew in each dump. */
  private static final Pattern LLVM_NOISE = Pattern.compile("[!#](?<= .)\\d+");

  private static final Mask LLVM_MASK = new Mask(List.of(LLVM_NOISE));

  private final List<RunStep> steps = new ArrayList<>();
  private final Occurrences occurrences = new Occurrences();
  private final Map<String, RunStep.Details> titles = new HashMap<>();
  private final Map<String, String> names = new HashMap<>();
  private final IrState state = new IrState();
  private final LoopHistory loops = new LoopHistory(LLVM_MASK);

  /** By unit, the steps that have been printed before and not yet after. */
  private final Map<String, RunStep> begun = new HashMap<>();

  /** In a log with no dump after any pass: by function, the step whose result is not yet seen. */
  private final Map<String, RunStep> unsettled = new HashMap<>();

  private @Nullable Listing latest;
  private String lastFunction = "?";
  private boolean mlir;
  private boolean sawHeader;
  private boolean printsAfter;
  private boolean afterInliner;
  private long unreadable;

  boolean isEmpty() {
    return !sawHeader;
  }

  /** Returns the function that a header is about. The legacy manager's loops name none. */
  String functionOf(Header header) {
    List<String> functions = Header.functionsOf(header.unit());
    return functions.isEmpty() ? lastFunction : functions.get(0);
  }

  void add(Header header, Extent extent, List<Section> sections) {
    sawHeader = true;
    mlir = header.mlir();
    Listing listing = share(extent, sections);
    String unit = unitOf(header, listing);
    switch (header.kind()) {
      case START -> observe(listing);
      case BEFORE -> begin(header, unit, listing);
      case IGNORED -> {}
      default -> end(header, unit, listing);
    }
  }

  History finish(List<String> notices) {
    RunStep last = steps.isEmpty() ? null : steps.get(steps.size() - 1);
    if (printsAfter && last != null && last.equals(begun.get(last.unit()))) {
      last.details = last.details.failed("the log ends inside this pass");
    }
    if (unreadable > 0) {
      notices.add(
          unreadable
              + " dumps hold no IR that can be read; diffs, as from -print-changed=diff, can't");
    }
    return new History(mlir ? "MLIR" : "LLVM", steps, mlir ? Mask.NONE : LLVM_MASK, notices);
  }

  private void begin(Header header, String unit, @Nullable Listing listing) {
    observe(listing);
    if (listing != null && listing.extent() == Extent.FRAGMENT) {
      loops.announce(listing);
    }
    RunStep step = newStep(header, unit);
    if (listing != null && !printsAfter) {
      settle(step, listing);
    }
    step.before = listing;
    begun.put(step.unit(), step);
  }

  /** With no dump after a pass, the next sight of its unit is the best account of what it did. */
  private void settle(RunStep next, Listing sight) {
    List<String> shown = sight.sections().stream().map(Section::unit).toList();
    boolean whole = sight.extent() == Extent.WHOLE;
    for (String unit : whole ? List.copyOf(unsettled.keySet()) : shown) {
      RunStep step = unsettled.get(unit);
      if (step != null && sight.extent() == Extent.FRAGMENT) {
        step.details = step.details.noted("includes the work of the loop passes that follow");
      } else if (step != null) {
        unsettled.remove(unit);
        step.after = known(requireNonNull(step.before));
      }
    }
    RunStep previous = next.position == 0 ? null : steps.get(next.position - 1);
    Listing before = previous == null ? null : previous.before;
    if (previous != null && before != null && !whole) {
      if (before.extent() == Extent.WHOLE) {
        unsettled.remove("");
        previous.after = known(before);
        previous.partlyKnown = true;
      } else if (before.extent() == Extent.FRAGMENT && previous.unit().equals(next.unit())) {
        previous.after = sight;
      }
    }
    if (sight.extent() != Extent.FRAGMENT) {
      (whole ? List.of("") : shown).forEach(unit -> unsettled.put(unit, next));
    }
  }

  private void end(Header header, String unit, @Nullable Listing listing) {
    printsAfter = true;
    RunStep step = begun.get(unit);
    if (step != null && step.name().equals(header.pass())) {
      begun.remove(unit);
    } else {
      step = newStep(header, unit);
    }
    boolean ofLoop = unit.startsWith("loop ");
    if (ofLoop) {
      loops.reach(functionOf(header), step.name());
    }
    if (listing == null) {
      endWithoutText(step, header, ofLoop);
    } else if (listing.extent() == Extent.FRAGMENT) {
      step.before = loops.inputOf(step, listing, state.get(listing.sections().get(0).unit()));
      step.after = listing;
    } else {
      if (step.before == null || step.before.extent() != listing.extent()) {
        step.before = known(listing);
        step.partlyKnown = !state.isWhole() && !allKnown(listing);
        loops.noteOn(step, listing);
        noteSilentDeletions(step, listing);
      }
      step.after = listing;
      observe(listing);
    }
    if (header.kind() == Header.Kind.FAILED) {
      step.details = step.details.failed("the pass failed");
    }
  }

  /** LLVM's inliner deletes the functions that it made dead, and prints nothing about it. */
  private void noteSilentDeletions(RunStep step, Listing output) {
    if (output.extent() != Extent.WHOLE) {
      afterInliner |= step.name().equals("InlinerPass");
      return;
    }
    Set<String> left = output.sections().stream().map(Section::unit).collect(Collectors.toSet());
    if (afterInliner && state.sections().stream().anyMatch(old -> !left.contains(old.unit()))) {
      step.details = step.details.noted("the inliner may have deleted these functions earlier");
    }
    afterInliner = false;
  }

  private void endWithoutText(RunStep step, Header header, boolean ofLoop) {
    switch (header.kind()) {
      case UNCHANGED -> {
        step.changed = false;
        if (!ofLoop) {
          step.before = step.unit().isEmpty() ? wholeState() : unitsNamed(step.unit());
          step.after = step.before;
        }
      }
      case DELETED -> step.changed = true;
      case FILTERED -> {}
      default -> unreadable++;
    }
  }

  private RunStep newStep(Header header, String unit) {
    String pass = shared(header.pass());
    RunStep step = new RunStep(steps.size(), pass, shared(unit), occurrences.next(unit, pass));
    step.position = steps.size();
    step.details = titles.computeIfAbsent(header.title(), RunStep.Details::titled);
    steps.add(step);
    return step;
  }

  /** Cheaper than {@link String#intern}, which a log would call millions of times. */
  private String shared(String name) {
    return names.computeIfAbsent(name, same -> same);
  }

  private String unitOf(Header header, @Nullable Listing listing) {
    if (!header.unit().isEmpty() || listing == null || listing.extent() == Extent.WHOLE) {
      return header.unit();
    }
    List<String> names = listing.sections().stream().map(Section::unit).toList();
    if (listing.extent() == Extent.FRAGMENT) {
      return "loop in function " + names.get(0);
    }
    return names.size() == 1 ? names.get(0) : "(" + String.join(", ", names) + ")";
  }

  private void observe(@Nullable Listing listing) {
    if (listing == null || listing.extent() == Extent.FRAGMENT) {
      return;
    }
    loops.forget();
    state.apply(listing.extent(), listing.sections());
    if (listing.extent() == Extent.UNITS) {
      lastFunction = listing.sections().get(0).unit();
    }
  }

  /** Makes a listing of objects that earlier steps hold already, wherever the text is the same. */
  private @Nullable Listing share(Extent extent, List<Section> sections) {
    List<Section> shared = new ArrayList<>(sections.size());
    Map<Long, Section> between = extent == Extent.WHOLE ? new HashMap<>() : Map.of();
    if (extent == Extent.WHOLE) {
      state.sections().forEach(section -> between.put(section.hash(), section));
    }
    for (Section section : sections) {
      if (extent == Extent.WHOLE || !section.unit().isEmpty()) {
        Section old =
            section.unit().isEmpty() ? between.get(section.hash()) : state.get(section.unit());
        shared.add(
            old != null && old.sameContent(section) ? old.shownAt(section.indent()) : section);
      }
    }
    return shared.isEmpty() ? null : listing(extent, shared);
  }

  private Listing listing(Extent extent, List<Section> sections) {
    if (latest == null || latest.extent() != extent || !Change.same(latest.sections(), sections)) {
      latest = Listing.of(extent, sections);
    }
    return latest;
  }

  private @Nullable Listing wholeState() {
    return state.isWhole() ? listing(Extent.WHOLE, state.sections()) : null;
  }

  private @Nullable Listing unitsNamed(String unit) {
    List<Section> sections =
        Header.functionsOf(unit).stream().map(state::get).filter(Objects::nonNull).toList();
    return sections.isEmpty() ? null : listing(Extent.UNITS, sections);
  }

  private boolean allKnown(Listing listing) {
    return listing.sections().stream().allMatch(section -> state.get(section.unit()) != null);
  }

  /** Returns the last known text of what a listing shows, or null if none of it has been seen. */
  private @Nullable Listing known(Listing shown) {
    List<Section> sections = new ArrayList<>();
    if (shown.extent() == Extent.WHOLE && state.isWhole()) {
      sections.addAll(state.sections());
    } else {
      boolean any = state.isWhole();
      for (Section section : shown.sections()) {
        Section old = state.get(section.unit());
        any |= old != null;
        if (old != null || !state.isWhole()) {
          sections.add(old == null ? section : old.shownAt(section.shownIndent()));
        }
      }
      if (!any) {
        return null;
      }
      if (shown.extent() == Extent.WHOLE) {
        addVanished(sections);
      }
    }
    return Change.same(sections, shown.sections()) ? shown : Listing.of(shown.extent(), sections);
  }

  /** Adds the units that were seen alone, and are missing from the first dump of the module. */
  private void addVanished(List<Section> module) {
    Set<String> present = module.stream().map(Section::unit).collect(Collectors.toSet());
    int place = module.size();
    while (module.get(place - 1).unit().isEmpty()) {
      place--;
    }
    int depth = module.get(place - 1).shownIndent();
    for (Section section : state.sections()) {
      if (!present.contains(section.unit())) {
        module.add(place++, section.shownAt(depth));
      }
    }
  }
}

package dev.flipbook.dump.read.internal.format.llvm;

import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * Knows which differences between two dumps of a module need not be the work of the second one's
 * pass, because LLVM changes those functions where it prints nothing.
 */
final class UnprintedWork {
  /** The functions that passes were printed on since the last pass on the module. */
  private final Set<UnitPath> visited = new HashSet<>();

  private boolean afterInliner;

  /** Takes a step that has ended. */
  void ended(RecordedStep step, boolean idle) {
    if (step.unit().isWhole()) {
      visited.clear();
      afterInliner = false;
    } else {
      visited.addAll(step.units());
      afterInliner |= !idle && step.name().equals("InlinerPass");
    }
  }

  /**
   * Tells of each such function, with the reason.
   *
   * @param idlePassesArePrinted whether a function with no dump had no pass, or a filter hid it
   */
  void find(
      RecordedStep step,
      List<Section> known,
      List<Section> output,
      boolean idlePassesArePrinted,
      BiConsumer<UnitPath, String> doubt) {
    Set<UnitPath> left = output.stream().map(Section::unit).collect(Collectors.toSet());
    boolean onFunction = !step.unit().isWhole() && !LlvmUnits.isComponent(step.unit().name());
    for (Section section : known) {
      UnitPath unit = section.unit();
      if (unit.isWhole() || step.units().contains(unit)) {
        continue;
      }
      String why =
          afterInliner && !left.contains(unit)
              ? "the inliner may have deleted these functions earlier"
              : onFunction
                  ? "other functions changed where nothing was printed"
                  : step.unit().isWhole()
                          && idlePassesArePrinted
                          && !visited.isEmpty()
                          && !visited.contains(unit)
                      ? "includes the work of passes on functions that were not printed, as with -filter-print-funcs"
                      : "";
      if (!why.isEmpty()) {
        doubt.accept(unit, why);
        if (!left.contains(unit)) {
          doubt.accept(UnitPath.WHOLE, why); // Its attributes and metadata went with it.
        }
      }
    }
  }
}

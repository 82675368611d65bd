package dev.flipbook.dump.read.internal.format.llvm;

import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the input of LLVM's loop passes, whose dumps hold only the loop's blocks. A loop's name is
 * no guide: rotation changes it, and clang gives loops none. But LLVM runs the same passes over one
 * loop after another, so the first of them marks each new loop.
 */
final class LoopHistory {
  private UnitPath function = UnitPath.WHOLE;
  private final Set<String> passes = new HashSet<>();

  /** The first pass of each pipeline of loop passes since the function was printed. */
  private final Set<String> firstPasses = new HashSet<>();

  /**
   * Whether the pipeline has gone on to a second loop, so that a new pass starts another pipeline.
   */
  private boolean repeats;

  private @Nullable Listing last;
  private @Nullable LoopBlocks blocks;

  /** Whether a loop pass may have changed the function since its last dump. */
  private boolean stale;

  /** Says that a function has been printed whole, so that the loops' dumps are out of date. */
  void forget() {
    function = UnitPath.WHOLE;
  }

  /** Takes the header of a loop pass, and returns whether the pass before had the same loop. */
  boolean reach(UnitPath inFunction, String pass) {
    if (!inFunction.equals(function)) {
      function = inFunction;
      passes.clear();
      firstPasses.clear();
      stale = false;
    }
    if (passes.add(pass) && (repeats || firstPasses.isEmpty())) {
      firstPasses.add(pass);
      repeats = false;
    } else if (firstPasses.contains(pass)) {
      repeats = true;
    } else {
      return true;
    }
    loseLoop();
    return false;
  }

  /** Says that the next pass may have another loop. */
  void loseLoop() {
    last = null;
  }

  /** Gives a step its input, as far as the loop's last dump or the function's proves it. */
  void findInput(RecordedStep step, Listing output, List<Section> functionText) {
    step.setBefore(last);
    if (last != null || functionText.isEmpty()) {
      return;
    }
    if (blocks == null || !blocks.isOf(functionText.get(0))) {
      blocks = new LoopBlocks(functionText.get(0));
    }
    Section loop = output.sections().get(0);
    List<Section> old = List.of(blocks.asBefore(loop));
    if (new Difference(old, output.sections(), Mask.NONE).isEmpty()) {
      step.setBefore(output);
    } else if (stale) {
      step.annotate("its input was not printed, and other loop passes ran before it");
    } else if (LoopBlocks.areNamed(loop)) {
      step.setBefore(Listing.of(Extent.FRAGMENT, old));
      step.annotate("its input is pieced together, and lacks any block that it removed");
    } else {
      step.setChanged(true);
      step.annotate("its input was not printed, and blocks are numbered anew");
    }
  }

  /** Takes a loop pass that has ended, and returns whether the function may now differ. */
  boolean end(RecordedStep step) {
    Listing before = step.before();
    Listing after = step.after();
    if (!Boolean.FALSE.equals(step.changed())) {
      last = after != null && after.extent() == Extent.FRAGMENT ? after : null;
      stale |=
          before == null || after == null || !Section.same(before.sections(), after.sections());
    }
    return stale;
  }
}

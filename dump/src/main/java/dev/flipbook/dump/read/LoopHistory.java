package dev.flipbook.dump.read;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the input of LLVM's loop passes, whose dumps hold only the loop's blocks. A loop's name is
 * no guide: rotation changes it, and optimized compilers give loops none. But LLVM runs the same
 * passes over one loop after another, so the first of them marks each new loop.
 */
final class LoopHistory {
  private final Mask mask;
  private final List<String> changers = new ArrayList<>();
  private String function = "";
  private String firstPass = "";
  private @Nullable Listing last;
  private @Nullable Listing announced;

  LoopHistory(Mask mask) {
    this.mask = mask;
  }

  /** Says that a function has been printed whole, so that the loops' dumps are out of date. */
  void forget() {
    function = "";
    last = null;
    announced = null;
    changers.clear();
  }

  /** Takes a dump that was printed before a loop pass. */
  void announce(Listing input) {
    announced = input;
  }

  void reach(String inFunction, String pass) {
    if (!inFunction.equals(function)) {
      function = inFunction;
      firstPass = pass;
      changers.clear();
    }
    if (pass.equals(firstPass)) {
      last = null;
    }
  }

  @Nullable Listing inputOf(RunStep step, Listing output, @Nullable Section functionText) {
    Listing input = announced != null ? announced : last;
    if (input == null && functionText != null && changers.isEmpty()) {
      input = new LoopBlocks(functionText, output.sections().get(0));
    }
    announced = null;
    last = output;
    if (input == null || !new Change(input.sections(), output.sections(), mask).isEmpty()) {
      changers.add(step.label());
      return input;
    }
    return output;
  }

  /** Says so on a step whose diff includes the work of the loop passes before it. */
  void noteOn(RunStep step, Listing output) {
    if (!changers.isEmpty()
        && output.sections().stream().anyMatch(s -> s.unit().equals(function))) {
      step.details =
          step.details.noted("includes the work of loop passes: " + String.join(", ", changers));
    }
  }
}

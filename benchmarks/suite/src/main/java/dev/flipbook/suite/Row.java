package dev.flipbook.suite;

import dev.flipbook.text.Durations;
import java.util.Locale;

/** One line of the comparison, in nanoseconds. A peer that was not measured is NaN. */
record Row(Work work, double ours, double bytes, double llvm, double mlir) {
  static final String HEADER =
      "| Work | Flipbook, warm | LLVM 22 | MLIR 22 | Against the faster |\n|---|--:|--:|--:|--:|\n";

  /** Past this ratio one side has skipped the work, and only the two times say anything. */
  static final int LARGEST_RATIO = 1000;

  double ratio() {
    return (Double.isNaN(mlir) ? llvm : Math.min(llvm, mlir)) / ours;
  }

  String ratioText() {
    return ratio() > LARGEST_RATIO
        ? String.format(Locale.ROOT, "over %,d×", LARGEST_RATIO)
        : String.format(Locale.ROOT, ratio() < 100 ? "%.1f×" : "%.0f×", ratio());
  }

  String markdown() {
    String allocation =
        work == Work.NO_OP || work == Work.FUNCTION_STEP
            ? String.format(Locale.ROOT, ", %.0f bytes", bytes)
            : "";
    return String.format(
        Locale.ROOT,
        "| %s | %s%s | %s | %s | **%s** |\n",
        work.title,
        Durations.format(ours),
        allocation,
        Durations.format(llvm),
        Double.isNaN(mlir) ? "" : Durations.format(mlir),
        ratioText());
  }
}

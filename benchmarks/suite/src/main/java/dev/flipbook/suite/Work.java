package dev.flipbook.suite;

/** The rows of the comparison. */
public enum Work {
  FUNCTION_STEP("A no-op pass on each of 1,000 functions", 100_000, 8),
  FUNCTION_TIMED("The same, timed", 100_000, 12),
  ANALYSIS("Getting a function's cached analysis", 100_000, 2),
  NO_OP("One no-op step of sixteen, in two levels of groups", 16, 10),
  TIMED("One step, timed", 16, 12),
  TRACED("One step, traced to a file", 16, 5),
  PRINT_CHANGED("`--print-changed`, a pass that changed nothing", 16, 1000),
  DUMP("Dump the module after a pass that changed 1% of it", 1, 10),
  VERIFY("Verify after such a pass", 1, 20),
  PARSE_AND_PRINT("Parse and print the module", 1, 1),
  OPTIMIZE("Fold, simplify, CSE and DCE over it", 1, 1);

  final String title;

  /** How many events one run of our benchmark holds. */
  final int events;

  /** How many times faster than the faster peer we aim to be. */
  final int target;

  Work(String title, int events, int target) {
    this.title = title;
    this.events = events;
    this.target = target;
  }
}

package dev.flipbook.suite;

/** The rows of the comparison. */
public enum Work {
  FUNCTION_STEP("A no-op pass on each of 1,000 functions", 100_000),
  FUNCTION_TIMED("The same, timed", 100_000),
  ANALYSIS("Getting a function's cached analysis", 100_000),
  NO_OP("One no-op step of sixteen, in two levels of groups", 16),
  TIMED("One step, timed", 16),
  TRACED("One step, traced to a file", 16),
  PRINT_CHANGED("`--print-changed`, a pass that changed nothing", 16),
  DUMP("Dump the module after a pass that changed 1% of it", 1),
  VERIFY("Verify after such a pass", 1),
  PARSE_AND_PRINT("Parse and print the module", 1),
  OPTIMIZE("Fold, simplify, CSE and DCE over it", 1);

  final String title;

  /** How many events one run of our benchmark holds. */
  final int events;

  Work(String title, int events) {
    this.title = title;
    this.events = events;
  }
}

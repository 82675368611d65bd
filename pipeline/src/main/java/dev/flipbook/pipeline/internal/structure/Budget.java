package dev.flipbook.pipeline.internal.structure;

import java.util.Locale;

/** A limit on the work of one print. */
final class Budget {
  private final long most;
  private final String what;
  private long spent;

  private Budget(long most, String what) {
    this.most = most;
    this.what = what;
  }

  static Budget ofObjects() {
    return new Budget(1_000_000, "objects");
  }

  static Budget ofValues() {
    return new Budget(10_000_000, "fields and elements");
  }

  static Budget ofText() {
    return new Budget(100_000_000, "characters");
  }

  static Budget ofSorting() {
    return new Budget(200_000_000, "steps to sort its sets");
  }

  void spend(long amount) {
    spent += amount;
    if (spent > most) {
      throw new Unprintable(String.format(Locale.ROOT, "it takes more than %,d %s", most, what));
    }
  }
}

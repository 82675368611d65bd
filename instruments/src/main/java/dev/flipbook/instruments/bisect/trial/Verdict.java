package dev.flipbook.instruments.bisect.trial;

/** What one run of the program says. */
public enum Verdict {
  GOOD("good"),
  BAD("bad"),
  UNKNOWN("can't tell");

  private final String words;

  Verdict(String words) {
    this.words = words;
  }

  @Override
  public String toString() {
    return words;
  }
}

package dev.flipbook.hosts.agent.survey;

import java.util.Comparator;
import java.util.List;

/** Says how much a method looks like a compiler's passes. */
final class Ranking {
  private static final int MOST = 10;

  /** A candidate that scores less than this part of the best is noise. */
  private static final double NOISE = 0.05;

  /** Eight passes that share a method, and get an IR, score this with 6% of the time. */
  private static final double CONVINCING = 0.75;

  private static final double SLIGHT_SHARE = 0.06;

  private Ranking() {}

  /** How a method stands to the others of its type. */
  enum Kin {
    NONE,
    /** All its calls lay inside another's, so both stand for the same passes. */
    INNER_TWIN,
    /** It takes one kind of node, and the others take the rest. */
    ONE_KIND_OF_NODE
  }

  /**
   * A method, with what is known of the methods inside whose calls all of its own lay.
   *
   * @param around those of other types
   */
  record Entry<T>(T method, Evidence evidence, List<Evidence> around, Kin kin) {
    Entry(T method, Evidence evidence, List<Evidence> around) {
      this(method, evidence, around, Kin.NONE);
    }

    /** Returns why this may well be no pass, or the empty text. */
    String doubt() {
      Evidence.Subject subject = evidence.subject();
      if (kin == Kin.ONE_KIND_OF_NODE) {
        return "is a visitor's method for one kind of node";
      } else if (score() >= CONVINCING && subject.compareTo(Evidence.Subject.IR) >= 0) {
        return "";
      } else if (evidence.share() < SLIGHT_SHARE) {
        return "covers little of the time";
      } else if (evidence.inTurn() < 3) {
        return "has only two implementations that are called in turn";
      } else if (evidence.nested() > 0.5) {
        return "is mostly called inside itself, as in the walk of a tree";
      }
      boolean hasIr =
          subject.compareTo(
                  evidence.shareAMethod() ? Evidence.Subject.UNKNOWN : Evidence.Subject.IR)
              >= 0;
      return hasIr ? "" : "gets nothing that seems to be an IR";
    }

    /** What runs inside good passes is a part of each, such as its visit to one kind of node. */
    double score() {
      double own = Ranking.score(evidence);
      boolean isAPart =
          around.stream()
              .anyMatch(
                  outer ->
                      outer.subject().compareTo(Evidence.Subject.IR) >= 0
                          && 2 * Ranking.score(outer) > own);
      double place =
          switch (kin) {
            case NONE -> 1;
            case INNER_TWIN -> 0.9;
            case ONE_KIND_OF_NODE -> 0.6;
          };
      return own * place * (isAPart ? 0.45 : 1);
    }
  }

  static <T> List<Entry<T>> best(List<Entry<T>> entries) {
    double top = entries.stream().mapToDouble(Entry::score).max().orElse(0);
    return entries.stream()
        .filter(each -> each.score() > NOISE * top)
        .sorted(Comparator.comparingDouble(each -> -each.score()))
        .limit(MOST)
        .toList();
  }

  /** Each factor is a thing that passes do. A method must do them all to score well. */
  static double score(Evidence of) {
    // Many take their turn on one object, and more than a few dozen say no more.
    double many = Math.log(Math.min(of.inTurn(), 64)) / Math.log(2);
    // They cover much of the time. A short compile is mostly start-up, hence the root.
    double time = Math.sqrt(of.share());
    // A pass is one object or a few, where a kind of node is hundreds.
    double few = Math.sqrt(Math.min(1, 2.0 * of.implementations() / Math.max(1, of.receivers())));
    // Those that are seen on one object are a fair part of all that there are.
    double together = Math.sqrt(Math.min(1, 2.0 * of.inTurn() / of.implementations()));
    // They follow each other, where the walk of a tree goes deep.
    double flat = 1 - 0.3 * of.nested();
    // No one of them is all the work, as one is in a chain of wrappers.
    double spread = Math.min(1, 4 * (1 - of.costliest()) + 0.1);
    double subject =
        switch (of.subject()) {
          case PIPED_IR -> 1.5;
          case IR -> 1;
          case UNKNOWN -> 0.8;
          case CONTEXT -> 0.6;
          case NONE -> 0.55;
        };
    // Any method calls a few others in a row, so that means little unless they get an IR.
    double kin = of.shareAMethod() ? 1 : of.subject() == Evidence.Subject.IR ? 0.5 : 0.2;
    return kin * many * time * few * together * flat * spread * subject;
  }
}

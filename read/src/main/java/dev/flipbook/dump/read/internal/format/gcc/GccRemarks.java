package dev.flipbook.dump.read.internal.format.gcc;

import dev.flipbook.dump.read.internal.format.gcc.GccSplitter.Said;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Tells a pass's verdicts from its thinking aloud, which GCC's dumps mark as {@code missed} too.
 *
 * <p>The vectorizer tries a loop at each width, the preferred one first, and then its epilogue. So
 * it complains of loops that it does vectorize. Of one that it gives up, the first attempt has the
 * reason: the last, which {@code -fopt-info} reports, mostly fails for being too narrow.
 */
final class GccRemarks {
  private static final String GAVE_UP = "missed: couldn't vectorize loop";

  private static final Pattern ENDS_ATTEMPT =
      Pattern.compile(
          "missed: (?:bad |unexpected pattern|can't determine vectorization factor|Loop costings |unsupported SLP instances)");

  /** What GCC says in passing, and then does without. */
  private static final Pattern NO_OBSTACLE =
      Pattern.compile(
          "missed: (?:Unknown misalignment|misalign = |step unknown|reduc op not supported|can't operate on partial vectors|Node \\S+ has no profile-id)");

  private GccRemarks() {}

  /** Returns what holds of the remarks in one pass's dump. */
  static List<Said> verdicts(String pass, List<Said> all) {
    List<Said> remarks = all.stream().filter(said -> !says(said, NO_OBSTACLE)).toList();
    if (pass.equals("vect")) {
      return ofLoops(remarks);
    }
    // The other vectorizer complains of every statement that is in no group, vectors included.
    return pass.matches("slp\\d*")
        ? remarks.stream().filter(said -> isDone(said) || costsTooMuch(said, remarks)).toList()
        : remarks;
  }

  private static List<Said> ofLoops(List<Said> remarks) {
    List<Said> kept = new ArrayList<>();
    List<Said> attempts = new ArrayList<>();
    Said previous = null;
    for (Said said : remarks) {
      if (!attempts.isEmpty() && !Objects.equals(attempts.get(0).heading(), said.heading())) {
        attempts.clear();
      }
      if (!isDone(said) && !message(said).equals(GAVE_UP)) {
        attempts.add(said);
        continue;
      }
      kept.add(said);
      for (Said reason : isDone(said) ? List.<Said>of() : attempts) {
        // After a verdict, GCC may still try the statements of that loop's body.
        if (previous == null || samePlace(previous, said) || !samePlace(previous, reason)) {
          kept.add(reason);
          if (says(reason, ENDS_ATTEMPT)) {
            break;
          }
        }
      }
      attempts.clear();
      previous = said;
    }
    return kept;
  }

  private static boolean costsTooMuch(Said said, List<Said> all) {
    return message(said).contains("not profitable")
        && all.stream().noneMatch(other -> isDone(other) && samePlace(other, said));
  }

  private static boolean samePlace(Said one, Said other) {
    return Objects.equals(one.heading(), other.heading())
        && one.remark().remark().location().equals(other.remark().remark().location());
  }

  private static boolean isDone(Said said) {
    return said.remark().reportsChange();
  }

  private static boolean says(Said said, Pattern start) {
    return start.matcher(message(said)).lookingAt();
  }

  private static String message(Said said) {
    return said.remark().remark().message();
  }
}

package dev.flipbook.viewer;

import dev.flipbook.listing.Alignment;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Lines;
import dev.flipbook.listing.LongIntMap;
import dev.flipbook.listing.Matching;
import dev.flipbook.listing.Span;
import dev.flipbook.listing.Words;
import dev.flipbook.text.LineDiff;
import dev.flipbook.text.LineDiff.Edit;
import dev.flipbook.text.LineDiff.Word;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * Which line took another's place, and the stretches in which they differ; {@code marks.js} reads
 * it.
 */
final class Marks {
  /** How many of the lines that follow are tried for one that the matching gave no partner. */
  private static final int MOST_TRIES = 3;

  /**
   * For the old line and then the new: its state, as a step from the last, its length, and how many
   * places follow, which are the starts and ends of its marks. A name counts as one character, so
   * the places hold however it is renumbered.
   */
  final Packed numbers = new Packed();

  /** By a pair of states that has been tried: 1 if they are twins, and otherwise 0. */
  private final LongIntMap verdicts = new LongIntMap(0);

  private final Identities identities;
  private final int[] lastStates = new int[2];

  Marks(Identities identities) {
    this.identities = identities;
  }

  /** Takes a part that was lined up with renames ignored. */
  void add(Difference.Part part, Alignment lines) {
    Matching matching = lines.matching().orElseThrow();
    int[] old = identities.statesOf(part.before());
    int[] now = identities.statesOf(part.after());
    for (Edit edit : lines.edits()) {
      Map<Integer, List<Word>> oldWords = new HashMap<>();
      Map<Integer, List<Word>> newWords = new HashMap<>();
      BiPredicate<Integer, Integer> areTwins =
          (line, twin) -> {
            long pair = Words.mix(Words.mix(1, old[line]), now[twin]);
            if (verdicts.get(pair) < 0) {
              LineDiff.Marks marks =
                  LineDiff.marks(
                      oldWords.computeIfAbsent(line, own -> matching.words(true, own)),
                      newWords.computeIfAbsent(twin, own -> matching.words(false, own)));
              verdicts.put(pair, marks == null ? 0 : 1);
              if (marks != null) {
                write(0, old[line], lines.oldLines(), line, marks.old());
                write(1, now[twin], lines.newLines(), twin, marks.now());
              }
            }
            return verdicts.get(pair) == 1;
          };
      findTwins(matching, edit, areTwins);
    }
  }

  /** Tries each removed line with its partner, or else with the next added lines that have none. */
  private static void findTwins(
      Matching matching, Edit edit, BiPredicate<Integer, Integer> areTwins) {
    int next = edit.newFrom();
    for (int line = edit.from(); line < edit.to(); line++) {
      int partner = matching.newLine(line);
      if (partner >= edit.newFrom() && partner < edit.newTo()) {
        next = areTwins.test(line, partner) || partner == next ? Math.max(next, partner + 1) : next;
      } else if (partner < 0) {
        int end = Math.min(edit.newTo(), next + MOST_TRIES);
        for (int twin = next; twin < end && matching.oldLine(twin) < 0; twin++) {
          if (areTwins.test(line, twin)) {
            next = twin + 1;
            break;
          }
        }
      }
    }
  }

  private void write(int side, int state, Lines lines, int line, List<Word> marks) {
    String text = lines.get(line);
    List<Span> names =
        Span.of(text, lines.sectionAt(line).syntax()).stream().filter(Span::isName).toList();
    numbers.signed(state - lastStates[side]);
    lastStates[side] = state;
    numbers.number(place(text.length(), names));
    numbers.number(2 * marks.size());
    for (Word mark : marks) {
      numbers.number(place(mark.from(), names));
      numbers.number(place(mark.to(), names));
    }
  }

  private static int place(int index, List<Span> names) {
    int place = index;
    for (int i = 0; i < names.size() && names.get(i).to() <= index; i++) {
      place -= names.get(i).to() - names.get(i).from() - 1;
    }
    return place;
  }
}

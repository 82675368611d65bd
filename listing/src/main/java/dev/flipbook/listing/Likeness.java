package dev.flipbook.listing;

import java.util.Arrays;

/**
 * Scores how likely it is that two lines of one operation are the same instruction. Its own text
 * and operands count most. What uses its result only breaks ties, since a pass that deletes an
 * instruction hands those uses to another.
 */
final class Likeness {
  /** A score from which two lines are paired though other pairs are still unknown. */
  static final int STRONG = 10;

  /** The least score of a pair in the last round. */
  static final int WEAK = 4;

  // The weights were chosen with benchmarks/matching. Its result hardly moves if one is doubled.
  private static final int OPERATION = 3;
  private static final int SHAPE = 5;
  private static final int VALUE_NUMBER = 3;
  private static final int OPERAND = 5;
  private static final int OTHER_OPERAND = -4;
  private static final int SIMILAR_OPERAND = 2;
  private static final int USER = 3;
  private static final int SIMILAR_USERS = 4;
  private static final int BLOCK = 6;
  private static final int NEIGHBOUR = 2;
  private static final int SPELLING = 4;
  private static final int NEVER = -100;

  /** A call or a switch may have thousands of operands, and the first ones tell enough. */
  private static final int MOST_MENTIONS = 12;

  private final Pairs pairs;
  final Side old;
  final Side now;

  /** What is worked out once for the lines of one text. */
  static final class Side {
    final UnitListing text;

    /** A hash of the line and of all that its operands are computed from, as in value numbering. */
    final long[] valueNumbers;

    /** A hash of the operations that use the line's results, and the first line that does. */
    private final long[] users;

    private final int[] firstUser;

    /** The line on which each line's block starts. */
    final int[] blockStart;

    Side(UnitListing text) {
      this.text = text;
      valueNumbers = new long[text.size()];
      users = new long[text.size()];
      firstUser = new int[text.size()];
      blockStart = new int[text.size()];
      Arrays.fill(firstUser, -1);
      for (int line = 0; line < text.size(); line++) {
        blockStart[line] = line == 0 || text.isLabel(line) ? line : blockStart[line - 1];
        long number = text.shape(line);
        for (int at = text.firstMention(line); at < text.firstMention(line + 1); at++) {
          if (!text.isDefinition(at)) {
            number = Words.mix(number + 1, operandNumber(line, text.nameAt(at)));
          }
        }
        valueNumbers[line] = isLabelOrBareJump(line) ? 0 : number;
      }
    }

    /** Such a line computes nothing, and may be the only one of its kind by chance. */
    private boolean isLabelOrBareJump(int line) {
      return text.isLabel(line)
          || (text.mentionCount(line) == 1 && text.isJump(text.firstMention(line)));
    }

    private long operandNumber(int user, int name) {
      int definition = text.definition(name);
      if (definition < 0) {
        return text.spellingHash(name);
      }
      users[definition] += Words.mix(1, text.operation(user));
      firstUser[definition] = firstUser[definition] < 0 ? user : firstUser[definition];
      if (text.isLabel(definition) && text.labelOn(definition) == name) {
        return 0;
      }
      // A line may define several names, and a signature's keep their order whatever else it says.
      long ordinal = (long) name - text.nameAt(text.firstMention(definition));
      if (text.isLabel(definition) || definition >= user) {
        return text.operation(definition) + (definition < user ? ordinal : 0);
      }
      return valueNumbers[definition] + (text.isRedefined(name) ? 0 : ordinal);
    }
  }

  Likeness(Pairs pairs) {
    this.pairs = pairs;
    this.old = new Side(pairs.old);
    this.now = new Side(pairs.now);
  }

  int of(int line, int newLine) {
    int score = own(line, newLine);
    score += line > 0 && pairs.newLine(line - 1) == newLine - 1 && newLine > 0 ? NEIGHBOUR : 0;
    score += line + 1 < old.text.size() && pairs.newLine(line + 1) == newLine + 1 ? NEIGHBOUR : 0;
    return score;
  }

  /** Like {@link #of}, but whatever lines stand beside the two. */
  int own(int line, int newLine) {
    if (haveOtherConstants(line, newLine)) {
      return takesItsPlace(line, newLine) ? WEAK : NEVER;
    }
    int score = OPERATION + operands(line, newLine);
    score += old.text.shape(line) == now.text.shape(newLine) ? SHAPE : 0;
    long number = old.valueNumbers[line];
    score += number != 0 && number == now.valueNumbers[newLine] ? VALUE_NUMBER : 0;
    score += old.users[line] == now.users[newLine] && old.firstUser[line] >= 0 ? SIMILAR_USERS : 0;
    score += isUsedByPartnerOf(old.firstUser[line], newLine) ? USER : 0;
    score += pairs.newLine(old.blockStart[line]) == now.blockStart[newLine] ? BLOCK : 0;
    return score;
  }

  boolean haveOtherConstants(int line, int newLine) {
    return old.text.constants(line) != now.text.constants(newLine)
        && old.text.mentionCount(line) == now.text.mentionCount(newLine);
  }

  /** Returns whether a line has another's block, named operands and first user. */
  private boolean takesItsPlace(int line, int newLine) {
    for (int at = old.text.firstMention(line); at < old.text.firstMention(line + 1); at++) {
      int name = old.text.nameAt(at);
      int other =
          now.text.nameAt(now.text.firstMention(newLine) + at - old.text.firstMention(line));
      boolean undefined =
          old.text.definition(name) < 0
              && old.text.spellingHash(name) == now.text.spellingHash(other);
      if (!old.text.isDefinition(at) && pairs.newName(name) != other && !undefined) {
        return false;
      }
    }
    return pairs.newLine(old.blockStart[line]) == now.blockStart[newLine]
        && (old.firstUser[line] < 0 || isUsedByPartnerOf(old.firstUser[line], newLine));
  }

  private int operands(int line, int newLine) {
    int score = 0;
    int first = old.text.firstMention(line);
    int count = Math.min(MOST_MENTIONS, old.text.mentionCount(line));
    boolean sameCount = old.text.mentionCount(line) == now.text.mentionCount(newLine);
    for (int k = 0; k < count; k++) {
      int name = old.text.nameAt(first + k);
      int other = sameCount ? now.text.nameAt(now.text.firstMention(newLine) + k) : -1;
      if (old.text.isDefinition(first + k) && !old.text.isRedefined(name)) {
        score += other < 0 ? 0 : unpaired(name, other, true);
      } else if (pairs.newName(name) >= 0) {
        score += mentions(newLine, pairs.newName(name)) ? OPERAND : OTHER_OPERAND;
      } else if (other >= 0 && pairs.oldName(other) < 0) {
        score += unpaired(name, other, old.text.isDefinition(first + k));
      }
    }
    return score;
  }

  private int unpaired(int name, int newName, boolean isDefinition) {
    if (isDefinition) {
      return old.text.naming(name) != Syntax.Naming.RENUMBERED
              && old.text.spellingHash(name) == now.text.spellingHash(newName)
          ? SPELLING
          : 0;
    }
    int definition = old.text.definition(name);
    int newDefinition = now.text.definition(newName);
    return definition >= 0
            && newDefinition >= 0
            && !old.text.isLabel(definition)
            && old.text.shape(definition) == now.text.shape(newDefinition)
        ? SIMILAR_OPERAND
        : 0;
  }

  private boolean mentions(int newLine, int newName) {
    int first = now.text.firstMention(newLine);
    for (int k = Math.min(2 * MOST_MENTIONS, now.text.mentionCount(newLine)) - 1; k >= 0; k--) {
      if (now.text.nameAt(first + k) == newName) {
        return true;
      }
    }
    return false;
  }

  private boolean isUsedByPartnerOf(int user, int newLine) {
    return user >= 0
        && pairs.newLine(user) >= 0
        && now.text.mentionCount(newLine) > 0
        && mentions(pairs.newLine(user), now.text.nameAt(now.text.firstMention(newLine)));
  }
}

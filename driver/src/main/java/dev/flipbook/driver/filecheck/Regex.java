package dev.flipbook.driver.filecheck;

import dev.flipbook.driver.filecheck.Instruction.Op;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A compiled POSIX regular expression. Its match is the leftmost, and of those the longest, where
 * {@code java.util.regex} takes the first alternative that fits.
 */
record Regex(List<Instruction> code, int groups) {
  /** A match, with the text of at least the groups that are in no choice and no loop. */
  record Found(int start, int end, Map<Integer, String> groups) {}

  /**
   * Searches between two offsets, which count as the start and the end of a line.
   *
   * @throws IllegalArgumentException if there is no telling what FileCheck would find
   */
  Optional<Found> find(String text, int from, int to) {
    if (hasAnchorAfter(Op.WORD_START, Op.LINE_START) || hasAnchorAfter(Op.WORD_END, Op.LINE_END)) {
      throw new IllegalArgumentException(
          "FileCheck mismatches an anchor that can come directly after a word boundary");
    }
    if (hidesItsStart()) {
      throw new IllegalArgumentException(
          "FileCheck mismatches a pattern that starts as (a*|b) does; write (b|a*)");
    }
    Automaton automaton = new Automaton(code, text, from, to);
    return code.stream().anyMatch(each -> each.op() == Op.BACK_REFERENCE)
        ? new Backtracker(this, automaton, text).find(from, to)
        : automaton.leftmost(from).map(automaton::longest);
  }

  /** At each place FileCheck tries the ends of lines first, and then one boundary of a word. */
  private boolean hasAnchorAfter(Op boundary, Op lineAnchor) {
    IntStream after =
        IntStream.range(0, code.size())
            .filter(pc -> code.get(pc).op() == boundary)
            .map(pc -> pc + 1);
    return reachable(after).get(0, code.size()).stream()
        .mapToObj(pc -> code.get(pc).op())
        .anyMatch(op -> op == boundary || op == lineAnchor);
  }

  /**
   * FileCheck takes a match to start at the last place where its automaton was as at the beginning.
   * That is too late if reading a byte can lead back to that state.
   */
  private boolean hidesItsStart() {
    BitSet initial = reachable(IntStream.of(0));
    return !initial.get(code.size())
        && initial.stream().anyMatch(pc -> pc > 0 && code.get(pc - 1).op() == Op.BYTE);
  }

  /** Returns the instructions that these lead to, without passing a byte or an anchor. */
  private BitSet reachable(IntStream starts) {
    Deque<Integer> pending = new ArrayDeque<>(starts.boxed().toList());
    BitSet seen = new BitSet();
    while (!pending.isEmpty()) {
      int pc = pending.pop();
      if (!seen.get(pc) && pc < code.size()) {
        Instruction instruction = code.get(pc);
        if (instruction.op() != Op.BYTE && !instruction.isAnchor()) {
          pending.push(pc + instruction.next());
        }
        if (instruction.branches()) {
          pending.push(pc + instruction.operand());
        }
      }
      seen.set(pc);
    }
    return seen;
  }
}

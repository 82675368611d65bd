package dev.flipbook.driver.filecheck;

import dev.flipbook.driver.filecheck.Instruction.Op;
import dev.flipbook.driver.filecheck.Regex.Found;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a regular expression on a part of a text, following all its paths at once. */
final class Automaton {
  private final List<Instruction> code;
  private final String text;
  private final int from;
  private final int to;

  /** Where matches start, and each offset at which one ends, in rising order. */
  record Matches(int start, List<Integer> ends) {
    int lastEnd() {
      return ends.get(ends.size() - 1);
    }
  }

  private record Path(int pc, int start) {}

  Automaton(List<Instruction> code, String text, int from, int to) {
    this.code = code;
    this.text = text;
    this.from = from;
    this.to = to;
  }

  /** Returns the matches that start first, at this offset or later. */
  Optional<Matches> leftmost(int offset) {
    return run(0, code.size(), offset, to, to);
  }

  /**
   * Shares the longest match out among the groups. From left to right, each choice or loop takes
   * the most text that lets the rest match.
   */
  Found longest(Matches matches) {
    int end = matches.lastEnd();
    Map<Integer, Integer> opened = new HashMap<>();
    Map<Integer, String> groups = new HashMap<>();
    int lastClose = code.stream().map(Instruction::op).toList().lastIndexOf(Op.CLOSE_GROUP);
    int offset = matches.start();
    for (int pc = 0; pc <= lastClose; pc += code.get(pc).length()) {
      Instruction instruction = code.get(pc);
      int group = instruction.operand();
      switch (instruction.op()) {
        case BYTE -> offset++;
        case OPEN_GROUP -> opened.put(group, offset);
        case CLOSE_GROUP ->
            groups.put(group, text.substring(opened.getOrDefault(group, 0), offset));
        case CHOICE, LOOP -> offset = furthest(pc, pc + instruction.length(), offset, end);
        default -> {}
      }
    }
    return new Found(matches.start(), end, groups);
  }

  private int furthest(int pc, int rest, int offset, int end) {
    List<Integer> ends = run(pc, rest, offset, offset, end).orElseThrow().ends();
    for (int i = ends.size() - 1; i > 0; i--) {
      int split = ends.get(i);
      if (run(rest, code.size(), split, split, end).filter(m -> m.lastEnd() == end).isPresent()) {
        return split;
      }
    }
    return ends.get(0);
  }

  /** Runs the code from {@code entry} up to {@code exit}, from each start between two offsets. */
  private Optional<Matches> run(int entry, int exit, int firstStart, int lastStart, int end) {
    int[] visitedAt = new int[exit - entry + 1];
    Arrays.fill(visitedAt, -1);
    int best = Integer.MAX_VALUE;
    List<Integer> ends = new ArrayList<>();
    // Paths that started earlier stay in front, so they win where two paths meet.
    Deque<Path> paths = new ArrayDeque<>();
    Deque<Path> advanced = new ArrayDeque<>();
    for (int offset = firstStart; offset <= end; offset++) {
      if (offset <= lastStart && ends.isEmpty()) {
        paths.addLast(new Path(entry, offset));
      } else if (paths.isEmpty()) {
        break;
      }
      while (!paths.isEmpty()) {
        Path path = paths.pop();
        if (path.start > best || visitedAt[path.pc - entry] == offset) {
          continue;
        }
        visitedAt[path.pc - entry] = offset;
        if (path.pc == exit) {
          if (path.start < best) {
            best = path.start;
            ends.clear();
          }
          ends.add(offset);
          continue;
        }
        Instruction instruction = code.get(path.pc);
        if (instruction.op() == Op.BYTE) {
          if (offset < end && instruction.bytes().get(text.charAt(offset))) {
            advanced.addLast(new Path(path.pc + 1, path.start));
          }
        } else if (allows(instruction, offset)) {
          paths.push(new Path(path.pc + instruction.next(), path.start));
          if (instruction.branches()) {
            paths.push(new Path(path.pc + instruction.operand(), path.start));
          }
        }
      }
      Deque<Path> empty = paths;
      paths = advanced;
      advanced = empty;
    }
    return ends.isEmpty() ? Optional.empty() : Optional.of(new Matches(best, ends));
  }

  /** Returns false for an anchor that does not hold at this offset. */
  boolean allows(Instruction instruction, int offset) {
    return switch (instruction.op()) {
      case LINE_START -> offset == from || text.charAt(offset - 1) == '\n';
      case LINE_END -> offset == to || text.charAt(offset) == '\n';
      case WORD_START -> !isInWord(offset - 1) && isInWord(offset);
      case WORD_END -> isInWord(offset - 1) && !isInWord(offset);
      default -> true;
    };
  }

  private boolean isInWord(int offset) {
    char c = offset < from || offset >= to ? ' ' : text.charAt(offset);
    return c == '_' || (c < 128 && Character.isLetterOrDigit(c));
  }
}

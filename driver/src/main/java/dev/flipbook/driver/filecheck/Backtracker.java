package dev.flipbook.driver.filecheck;

import dev.flipbook.driver.filecheck.Automaton.Matches;
import dev.flipbook.driver.filecheck.Instruction.Op;
import dev.flipbook.driver.filecheck.Regex.Found;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Matches a regular expression that has back-references, which no automaton can. The automaton
 * proposes where a match may lie, and this tries one path after another there.
 */
final class Backtracker {
  private static final int MAX_STEPS = 20_000_000;

  private final Regex regex;
  private final Automaton automaton;
  private final String text;

  /** For each instruction, how many loops are open after it, or before it for a REPEAT. */
  private final int[] depth;

  /** Where the latest round began at each depth. As in FileCheck, going back leaves it alone. */
  private final int[] roundStart;

  private int steps;

  /** A path that is yet to be tried. Each group has two bounds, which are copied on a change. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Path(int pc, int offset, int[] bounds) {}

  Backtracker(Regex regex, Automaton automaton, String text) {
    this.regex = regex;
    this.automaton = automaton;
    this.text = text;
    depth = new int[regex.code().size()];
    roundStart = new int[depth.length];
    for (int pc = 0, open = 0; pc < depth.length; pc++) {
      Op op = regex.code().get(pc).op();
      open += op == Op.LOOP ? 1 : 0;
      depth[pc] = open;
      open -= op == Op.REPEAT ? 1 : 0;
    }
  }

  Optional<Found> find(int from, int to) {
    for (Optional<Matches> proposed = automaton.leftmost(from); proposed.isPresent(); ) {
      int start = proposed.get().start();
      List<Integer> ends = proposed.get().ends();
      for (int i = ends.size() - 1; i >= 0; i--) {
        Optional<Found> found = match(start, ends.get(i), from, to);
        if (found.isPresent()) {
          return found;
        }
      }
      if (start == to) {
        throw new IllegalArgumentException(
            "FileCheck mismatches a back-reference in a pattern that can match no text at all");
      }
      proposed = automaton.leftmost(start + 1);
    }
    return Optional.empty();
  }

  private Optional<Found> match(int start, int end, int from, int to) {
    int[] unset = new int[2 * regex.groups() + 2];
    Arrays.fill(unset, -1);
    Deque<Path> paths = new ArrayDeque<>(List.of(new Path(0, start, unset)));
    while (!paths.isEmpty()) {
      if (++steps > MAX_STEPS) {
        throw new IllegalArgumentException(
            "there are too many ways to match a pattern that uses what it has just matched");
      }
      Path path = paths.pop();
      if (path.pc < regex.code().size()) {
        // Here FileCheck sees no line start after the last line end.
        boolean pastLastLine = path.offset == to && to > from;
        if (!pastLastLine || regex.code().get(path.pc).op() != Op.LINE_START) {
          step(path, end, paths);
        }
      } else if (path.offset == end) {
        return Optional.of(new Found(start, end, groups(path.bounds)));
      }
    }
    return Optional.empty();
  }

  /** Pushes the ways on from a path, the preferred one last. */
  private void step(Path path, int end, Deque<Path> paths) {
    int pc = path.pc;
    int offset = path.offset;
    Instruction instruction = regex.code().get(pc);
    int operand = instruction.operand();
    Path onward = new Path(pc + instruction.next(), offset, path.bounds);
    switch (instruction.op()) {
      case BYTE -> {
        if (offset < end && instruction.bytes().get(text.charAt(offset))) {
          paths.push(new Path(pc + 1, offset + 1, path.bounds));
        }
      }
      case OPEN_GROUP, CLOSE_GROUP -> {
        int[] bounds = path.bounds.clone();
        bounds[2 * operand + (instruction.op() == Op.OPEN_GROUP ? 0 : 1)] = offset;
        paths.push(new Path(pc + 1, offset, bounds));
      }
      case CHOICE -> {
        paths.push(new Path(pc + operand, offset, path.bounds));
        paths.push(onward);
      }
      case LOOP -> {
        roundStart[depth[pc]] = offset;
        paths.push(onward);
      }
      case REPEAT -> {
        paths.push(onward);
        if (roundStart[depth[pc]] != offset) {
          roundStart[depth[pc]] = offset;
          paths.push(new Path(pc + operand, offset, path.bounds));
        }
      }
      case BACK_REFERENCE -> {
        int first = path.bounds[2 * operand];
        int length = path.bounds[2 * operand + 1] - first;
        if (first >= 0
            && offset + length <= end
            && text.regionMatches(offset, text, first, length)) {
          paths.push(new Path(pc + instruction.length(), offset + length, path.bounds));
        }
      }
      default -> {
        if (automaton.allows(instruction, offset)) {
          paths.push(onward);
        }
      }
    }
  }

  private Map<Integer, String> groups(int[] bounds) {
    Map<Integer, String> groups = new HashMap<>();
    for (int group = 1; group <= regex.groups(); group++) {
      if (bounds[2 * group] >= 0) {
        groups.put(group, text.substring(bounds[2 * group], bounds[2 * group + 1]));
      }
    }
    return groups;
  }
}

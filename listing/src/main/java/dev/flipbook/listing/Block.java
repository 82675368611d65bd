package dev.flipbook.listing;

import java.util.List;

/**
 * A basic block: some lines of a unit, which control enters at the first and leaves at the last.
 *
 * @param name the empty string for the lines before the first label, if nothing names them
 * @param successors the indexes of the blocks to which control may go, in the order of the text
 * @param hidesEdges whether an exception may lead from it to a block that the text does not name
 */
public record Block(
    String name, int from, int to, List<Integer> successors, Exit exit, boolean hidesEdges) {
  /** What is known of the ways out of a block. */
  public enum Exit {
    PLAIN,
    /** It has two successors, and goes to the first if its condition holds. */
    CONDITION,
    /** The text does not prove its successors, as after a call that may never return. */
    GUESSED
  }

  /** Drops repeated successors. A condition that leads to one block either way decides nothing. */
  public Block {
    successors = successors.size() < 2 ? List.copyOf(successors) : distinct(successors);
    exit = exit == Exit.CONDITION && successors.size() != 2 ? Exit.PLAIN : exit;
  }

  public Block(String name, int from, int to, List<Integer> successors, Exit exit) {
    this(name, from, to, successors, exit, false);
  }

  private static List<Integer> distinct(List<Integer> all) {
    return all.stream().distinct().toList();
  }

  /**
   * Returns where a block's lines end, without the blank lines, braces and comments that follow.
   */
  public static int trimmed(List<String> lines, int from, int to) {
    int end = to;
    while (end > from + 1 && isFiller(lines.get(end - 1))) {
      end--;
    }
    return end;
  }

  private static boolean isFiller(String line) {
    return line.isBlank() || "};#".indexOf(line.charAt(0)) >= 0 || line.strip().equals("}");
  }
}

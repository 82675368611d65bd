package dev.flipbook.listing;

/**
 * Takes the pieces of a line from a {@link Syntax}, from left to right. What it is not given is
 * overlooked, so a line of which it gets neither text nor a name is decoration.
 */
public interface Scan {
  /** What one mention of a name says about it. */
  enum Role {
    DEFINES,
    /** It defines the name, unless that is in scope already. */
    INTRODUCES,
    USES,
    /** It names the block that starts on this line. */
    LABELS,
    /** It names a block to which control may go from this line. */
    JUMPS
  }

  /** Takes text that is compared as it is. */
  void text(String line, int from, int to);

  /** Takes a name, which a new binding would keep in scope down to this depth. */
  void name(String line, int from, int to, Role role, int depth);

  /**
   * Takes text that says which instruction this is, and that no pass changes in place: its opcode,
   * say, and the function that it calls. It must be given as {@link #text} too. A line that has
   * none is only ever the same instruction as a line with the same text.
   */
  default void operation(String line, int from, int to) {}

  /**
   * Takes a constant operand. A pass may put a constant in the place of a value, but one that wants
   * another constant mostly makes a new instruction. It must be given as {@link #text} too.
   */
  default void constant(String line, int from, int to) {}

  /** Ends the scope of the names that were bound deeper than this. */
  default void leave(int depth) {}

  /** Says that a block with no label starts after this line, and what jumps or phis call it. */
  default void entry(String name) {}

  /** Says that control can't fall from this line into the next block. */
  default void endsBlock() {}

  /** Says that of this line's two jumps the first is taken if a condition holds. */
  default void tests() {}

  /** Takes the declaration of a variable, which a syntax may need to know of on later lines. */
  default void declare(String variable) {}

  default boolean isDeclared(String variable) {
    return true;
  }
}

package dev.flipbook.driver.filecheck;

import java.util.BitSet;

/**
 * One instruction of a compiled regular expression. Jumps are relative, so code can be copied.
 *
 * @param operand a distance to jump, or the number of a group
 * @param length how many instructions the choice, loop or back-reference that starts here takes
 * @param bytes those that a {@code BYTE} accepts
 */
record Instruction(Op op, int operand, int length, BitSet bytes) {
  private static final BitSet NONE = new BitSet();

  enum Op {
    BYTE,
    LINE_START,
    LINE_END,
    WORD_START,
    WORD_END,
    OPEN_GROUP,
    CLOSE_GROUP,
    /** Goes on, or else jumps. */
    CHOICE,
    JUMP,
    LOOP,
    /** Jumps back to the body of the loop, or else goes on. */
    REPEAT,
    /** A copy of the group's code follows, which matches whatever the reference can, and more. */
    BACK_REFERENCE
  }

  Instruction(Op op, int operand, int length) {
    this(op, operand, length, NONE);
  }

  boolean isAnchor() {
    return op == Op.LINE_START || op == Op.LINE_END || op == Op.WORD_START || op == Op.WORD_END;
  }

  /** Returns whether this can both go on to the next instruction and jump. */
  boolean branches() {
    return op == Op.CHOICE || op == Op.REPEAT;
  }

  /** Returns the distance to the instruction that follows if no branch is taken. */
  int next() {
    return op == Op.JUMP ? operand : 1;
  }
}

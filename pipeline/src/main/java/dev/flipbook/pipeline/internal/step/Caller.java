package dev.flipbook.pipeline.internal.step;

/** On whose behalf a hook runs. Each counts steps by itself, and has its own warnings. */
public enum Caller {
  /** The program, which gave its instruments to a context. */
  PROGRAM,
  /** Whoever watches the program from outside: {@code FLIPBOOK}, or a test around the compiler. */
  OUTSIDE
}

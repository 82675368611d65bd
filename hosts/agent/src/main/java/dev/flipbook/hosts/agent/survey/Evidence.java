package dev.flipbook.hosts.agent.survey;

/**
 * What one run shows of a method.
 *
 * @param share the part of the process's time that lay in its calls
 * @param inTurn the most implementations that worked on one object, one after the other
 * @param implementations how many there were, told apart by name or else by class
 * @param receivers on how many objects it was called
 * @param nested the part of its calls that lay inside another
 * @param costliest the part of its time that went to one implementation
 * @param subject what the likeliest of its arguments seems to be
 * @param shareAMethod false for different methods that one driver calls in a row
 */
record Evidence(
    double share,
    int inTurn,
    int implementations,
    int receivers,
    double nested,
    double costliest,
    Subject subject,
    boolean shareAMethod) {
  /** From the least to the most telling. */
  enum Subject {
    NONE,
    CONTEXT,
    UNKNOWN,
    IR,
    /** An IR that each call hands on to the next, as its result. */
    PIPED_IR
  }
}

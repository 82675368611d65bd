package dev.flipbook.instruments.bisect.trial;

/**
 * How one run of the test ended.
 *
 * @param printed the last lines of what it printed or threw
 * @param timedOut whether it was killed for taking too long, which counts as bad
 */
public record Outcome(Verdict verdict, String printed, boolean timedOut) {}

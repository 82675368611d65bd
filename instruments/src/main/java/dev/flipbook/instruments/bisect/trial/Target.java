package dev.flipbook.instruments.bisect.trial;

/** What is searched: something that lists its decisions, and runs with a selection of them. */
public interface Target {
  /** Runs the test once. The trial of {@link Plan#ALL} lists the decisions. */
  Trial run(Plan plan);

  /** Runs the test once, with nothing of Flipbook's in it. */
  Verdict runUnwatched();

  /** Returns whether it can follow any plan, or only one that allows a prefix of its decisions. */
  boolean allowsSubsets();

  /** Says what the user should check if it listed no decision. */
  String whyNoStep();

  /** Says what still runs with every decision off, if the user can change that. */
  default String whatStaysOn() {
    return "";
  }
}

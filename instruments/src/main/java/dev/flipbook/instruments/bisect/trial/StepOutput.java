package dev.flipbook.instruments.bisect.trial;

/**
 * What one step, optional or mandatory, made of its input in one trial.
 *
 * @param place the same for this step in every trial
 * @param input a hash of the IR before it
 * @param output a hash of the IR after it, or how it failed
 * @param afterRefusal whether the plan had turned down a step or a rewrite by the time that it
 *     ended. That may have changed what the IR's text does not show.
 */
public record StepOutput(
    String place,
    String label,
    String input,
    String output,
    boolean afterRefusal,
    boolean isFocus) {
  /** Returns what two trials must share for their outputs to be compared. */
  public String placeAndInput() {
    return place + " " + input;
  }
}

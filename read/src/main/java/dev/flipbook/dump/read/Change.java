package dev.flipbook.dump.read;

import dev.flipbook.listing.Difference;

/** The difference between two texts of the IR, by lines. */
public final class Change {
  private final Difference difference;

  Change(Difference difference) {
    this.difference = difference;
  }

  /** Returns whether the texts are the same. */
  public boolean isEmpty() {
    return difference.isEmpty();
  }

  /** Returns how many lines were added. */
  public int added() {
    return difference.added();
  }

  /** Returns how many lines were removed. */
  public int removed() {
    return difference.removed();
  }

  /** Returns this change as {@link Run#ignoringRenames} would give it. */
  public Change ignoringRenames() {
    return new Change(difference.ignoringRenames());
  }

  /** Returns whether {@link #ignoringRenames} would leave fewer than half of the lines. */
  public boolean isMostlyRenaming() {
    return difference.isMostlyRenaming();
  }

  /** Returns a unified diff with these labels, or the empty string if nothing differs. */
  public String unified(String beforeLabel, String afterLabel, boolean colour) {
    return difference.unified(beforeLabel, afterLabel, colour);
  }

  /** Like {@link #unified}, with each line's place in the source after it. */
  public String unifiedWithLocations(String beforeLabel, String afterLabel, boolean colour) {
    return difference.unified(beforeLabel, afterLabel, colour, true);
  }
}

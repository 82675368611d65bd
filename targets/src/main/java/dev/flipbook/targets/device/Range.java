package dev.flipbook.targets.device;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The work-items of a launch, in one to three dimensions. Immutable. */
public final class Range {
  private final List<Long> sizes;
  private final List<Long> groupSizes;

  private Range(List<Long> sizes, List<Long> groupSizes) {
    this.sizes = sizes;
    this.groupSizes = groupSizes;
  }

  /**
   * Makes a range whose work-groups the driver chooses. With a size of 0, nothing runs.
   *
   * @throws InvalidRangeException if there are not one to three sizes, or one is negative
   */
  public static Range of(long... sizes) {
    if (sizes.length < 1 || sizes.length > 3) {
      throw new InvalidRangeException("a range has one to three dimensions, not " + sizes.length);
    } else if (LongStream.of(sizes).anyMatch(size -> size < 0)) {
      throw new InvalidRangeException(
          "the range " + Arrays.toString(sizes) + " has a negative size");
    }
    return new Range(LongStream.of(sizes).boxed().toList(), List.of());
  }

  /**
   * Returns this range, cut into work-groups of these sizes.
   *
   * @throws InvalidRangeException unless there is one for each dimension, which divides it
   */
  public Range inGroupsOf(long... group) {
    if (group.length != sizes.size()
        || IntStream.range(0, group.length)
            .anyMatch(i -> group[i] < 1 || sizes.get(i) % group[i] != 0)) {
      throw new InvalidRangeException(
          "work-groups of " + Arrays.toString(group) + " don't divide the range " + sizes);
    }
    return new Range(sizes, LongStream.of(group).boxed().toList());
  }

  /** Returns the size of each dimension. */
  public List<Long> sizes() {
    return sizes;
  }

  /** Returns the sizes of a work-group, or none if the driver chooses. */
  public List<Long> groupSizes() {
    return groupSizes;
  }

  @Override
  public String toString() {
    return sizes + (groupSizes.isEmpty() ? "" : " in groups of " + groupSizes);
  }
}

/** Small statistics over an array. */
class Ranges {
  static int min(int[] values) {
    int least = values[0];
    for (int value : values) {
      least = Math.min(least, value);
    }
    return least;
  }

  static int max(int[] values) {
    int most = values[0];
    for (int value : values) {
      most = Math.max(most, value);
    }
    return most;
  }

  static int middle(int[] values) {
    int parts = 1 + 1;
    return (min(values) + max(values)) / parts;
  }
}

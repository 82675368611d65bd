/** Small numeric kernels, written for the reader. The passes make them quick. */
public class Kernels {
  static int square(int x) {
    return x * x;
  }

  /** Inlining shows that both calls compute the same thing, and the loop needs it only once. */
  static int energy(int[] samples, int gain) {
    int total = 0;
    for (int i = 0; i < samples.length; i++) {
      total += samples[i] * square(gain) + square(gain) * 8;
    }
    return total;
  }

  /** Every input is known, so nothing is left but the answer. */
  static int secondsPerWeek() {
    int hours = 24;
    int days = 7;
    boolean leapSecond = false;
    int seconds = days * hours * square(60);
    if (leapSecond) {
      seconds++;
    }
    return seconds;
  }
}

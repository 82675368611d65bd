/**
 * Kernels to profile as hardware: {@code flipbook hls profile examples/Circuits.java}, or {@code
 * flipbook run examples/Circuits.java -O3 --hls} for what each pass does to them.
 */
public class Circuits {
  /** Marks a method that becomes a hardware module. Flipbook goes by an annotation's name alone. */
  @interface Task {}

  /** The length of an array. */
  @interface Size {
    int value();
  }

  /** Deals an array's elements to this many memories in turn. */
  @interface Partition {
    int value();
  }

  /** With four banks, unrolling by four buys four times the speed for four times the DSPs. */
  @Task
  static int dot(@Size(256) @Partition(4) int[] a, @Size(256) @Partition(4) int[] b) {
    int sum = 0;
    for (int i = 0; i < 256; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** Each addition waits for the one before, so unrolling buys nothing. */
  @Task
  static float total(@Size(256) float[] samples) {
    float sum = 0;
    for (int i = 0; i < 256; i++) {
      sum += samples[i];
    }
    return sum;
  }

  @Task
  static void multiply(@Size(256) short[] a, @Size(256) short[] b, @Size(256) int[] product) {
    rows:
    for (int i = 0; i < 16; i++) {
      columns:
      for (int j = 0; j < 16; j++) {
        int sum = 0;
        terms:
        for (int k = 0; k < 16; k++) {
          sum += a[i * 16 + k] * b[k * 16 + j];
        }
        product[i * 16 + j] = sum;
      }
    }
  }

  /** The counts take block memory, and a round may need the count that the last one stored. */
  @Task
  static int mode(@Size(4096) int[] pixels) {
    int[] counts = new int[1024];
    count:
    for (int i = 0; i < pixels.length; i++) {
      counts[pixels[i] & 1023]++;
    }
    int best = 0;
    int most = 0;
    search:
    for (int value = 0; value < counts.length; value++) {
      if (counts[value] > most) {
        most = counts[value];
        best = value;
      }
    }
    return best;
  }
}

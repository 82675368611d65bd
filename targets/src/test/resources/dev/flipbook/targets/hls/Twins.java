/** Java that does the work of kernels whose synthesis reports are public; see docs/hls.md. */
class Twins {
  static final float[] HALVES = {
    1f, 0x1p-1f, 0x1p-2f, 0x1p-3f, 0x1p-4f, 0x1p-5f, 0x1p-6f, 0x1p-7f,
    0x1p-8f, 0x1p-9f, 0x1p-10f, 0x1p-11f, 0x1p-12f, 0x1p-13f, 0x1p-14f, 0x1p-15f
  };
  static final float[] ARCTANGENTS = {
    0.7853982f, 0.4636476f, 0.2449787f, 0.1243550f, 0.0624188f, 0.0312398f, 0.0156237f, 0.0078123f,
    0.0039062f, 0.0019531f, 0.0009766f, 0.0004883f, 0.0002441f, 0.0001221f, 0.0000610f, 0.0000305f
  };
  static final float R = 0.70710678f;
  static final float[] COSINES = {1, R, 0, -R, -1, -R, 0, R};
  static final float[] SINES = {-0f, -R, -1, -R, 0, R, 1, R};

  /** An 11-tap filter with its delay line in registers. Four of the taps are zero. */
  @Task
  static int fir(@Size(10) @Partition int[] past, int x) {
    int y = x * 53 + past[1] * -91 + past[3] * 313 + past[4] * 500;
    y += past[5] * 313 + past[7] * -91 + past[9] * 53;
    past[9] = past[8];
    past[8] = past[7];
    past[7] = past[6];
    past[6] = past[5];
    past[5] = past[4];
    past[4] = past[3];
    past[3] = past[2];
    past[2] = past[1];
    past[1] = past[0];
    past[0] = x;
    return y;
  }

  /** Cartesian to polar, in sixteen rotations. */
  @Task
  @Pipeline("off")
  static void cordic(float x, float y, @Size(2) @Partition float[] polar) {
    boolean right = x >= 0;
    boolean below = y <= 0;
    float u = right ? x : below ? -y : y;
    float v = right ? y : below ? x : -x;
    float angle = right ? 0 : below ? 1.5707964f : -1.5707964f;
    for (int i = 0; i < 16; i++) {
      float sign = v < 0 ? 1f : -1f;
      float turned = u - v * sign * HALVES[i];
      v += u * sign * HALVES[i];
      u = turned;
      angle += sign * ARCTANGENTS[i];
    }
    polar[0] = u / 1.6467602f;
    polar[1] = -angle;
  }

  /** An 8-point transform. The original's pipeline unrolls its loop over the bins. */
  @Task
  static void dft(@Size(8) float[] re, @Size(8) float[] im) {
    float[] binsRe = new float[8];
    float[] binsIm = new float[8];
    for (int k = 0; k < 8; k++) {
      binsRe[k] = 0;
      binsIm[k] = 0;
    }
    for (int n = 0; n < 8; n++) {
      bins(binsRe, binsIm, 0, n, re[n], im[n]);
      bins(binsRe, binsIm, 4, n, re[n], im[n]);
    }
    for (int k = 0; k < 8; k++) {
      re[k] = binsRe[k];
      im[k] = binsIm[k];
    }
  }

  static void bins(float[] re, float[] im, int k, int n, float x, float y) {
    bin(re, im, k, n, x, y);
    bin(re, im, k + 1, n, x, y);
    bin(re, im, k + 2, n, x, y);
    bin(re, im, k + 3, n, x, y);
  }

  static void bin(float[] re, float[] im, int k, int n, float x, float y) {
    int turn = k * n % 8;
    re[k] += x * COSINES[turn] - y * SINES[turn];
    im[k] += x * SINES[turn] + y * COSINES[turn];
  }

  /** Doubles sixteen floats a round. Banks stand in for the original's wide streams. */
  @Task
  static void stream(@Size(256) @Partition(16) float[] in, @Size(256) @Partition(16) float[] out) {
    for (int i = 0; i < 256; i += 16) {
      doubleFour(in, out, i);
      doubleFour(in, out, i + 4);
      doubleFour(in, out, i + 8);
      doubleFour(in, out, i + 12);
    }
  }

  static void doubleFour(float[] in, float[] out, int i) {
    out[i] = in[i] * 2;
    out[i + 1] = in[i + 1] * 2;
    out[i + 2] = in[i + 2] * 2;
    out[i + 3] = in[i + 3] * 2;
  }

  /** Adds one to a 32 by 32 matrix. An array stands in for the original's output queue. */
  @Task
  @Pipeline("off")
  static void stage(@Size(1024) int[] a, @Size(1024) int[] b) {
    for (int i = 0; i < 32; i++) {
      for (int j = 0; j < 32; j++) {
        b[i * 32 + j] = a[i * 32 + j] + 1;
      }
    }
  }

  @Task
  static int window(@Size(27) byte[] a, @Size(27) byte[] b) {
    int sum = 0;
    for (int i = 0; i < 3; i++) {
      for (int j = 0; j < 3; j++) {
        for (int k = 0; k < 3; k++) {
          sum += a[i * 9 + j * 3 + k] * b[i * 9 + j * 3 + k];
        }
      }
    }
    return sum;
  }
}

/** Checksums: constant tables, short loops of a known length, and small callees. */
public class Checksums {
  private static final int ADLER_MODULUS = 65521;
  private static final int CRC_POLYNOMIAL = 0xEDB88320;
  private static final int[] ISBN_WEIGHTS = {1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3};

  static int unsigned(byte b) {
    return b & 0xFF;
  }

  static int adler32(byte[] data) {
    int low = 1;
    int high = 0;
    for (byte b : data) {
      low = (low + unsigned(b)) % ADLER_MODULUS;
      high = (high + low) % ADLER_MODULUS;
    }
    return high * 65536 + low;
  }

  /** At -O3 the loop over the bits becomes straight code. */
  static int crc32(byte[] data) {
    int crc = -1;
    for (byte b : data) {
      crc ^= unsigned(b);
      for (int bit = 0; bit < 8; bit++) {
        crc = crc >>> 1 ^ ((crc & 1) != 0 ? CRC_POLYNOMIAL : 0);
      }
    }
    return ~crc;
  }

  /** With unroll{full=12}, the weights are read while compiling. */
  static int isbnCheckDigit(int[] digits) {
    int sum = 0;
    for (int i = 0; i < ISBN_WEIGHTS.length; i++) {
      sum += digits[i] * ISBN_WEIGHTS[i];
    }
    return (10 - sum % 10) % 10;
  }
}

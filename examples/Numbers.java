/** Whole numbers: recursion, switches, labelled jumps, traps, and code that turns out to be dead. */
public class Numbers {
  private static final boolean CHECKED = false;

  /** A recursive method is never inlined, and --remarks says so. */
  static int gcd(int a, int b) {
    return b == 0 ? Math.abs(a) : gcd(b, a % b);
  }

  static boolean isLeapYear(int year) {
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  }

  static int daysInMonth(int year, int month) {
    return switch (month) {
      case 1, 3, 5, 7, 8, 10, 12 -> 31;
      case 4, 6, 9, 11 -> 30;
      case 2 -> isLeapYear(year) ? 29 : 28;
      default -> throw new IllegalArgumentException("no month " + month);
    };
  }

  /** Nothing reads the peak once the check is folded away, so the loop stops carrying it. */
  static int collatzSteps(long start) {
    int steps = 0;
    long peak = start;
    for (long n = start; n > 1; steps++) {
      n = n % 2 == 0 ? n / 2 : 3 * n + 1;
      peak = Math.max(peak, n);
    }
    if (CHECKED && peak > Integer.MAX_VALUE) {
      throw new ArithmeticException();
    }
    return steps;
  }

  static int countPrimes(int limit) {
    int count = 0;
    candidates:
    for (int n = 2; n < limit; n++) {
      for (int divisor = 2; divisor <= n / divisor; divisor++) {
        if (n % divisor == 0) {
          continue candidates;
        }
      }
      count++;
    }
    return count;
  }
}

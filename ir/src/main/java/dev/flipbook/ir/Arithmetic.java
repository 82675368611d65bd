package dev.flipbook.ir;

/**
 * The meaning of each operation on primitive values, for the interpreter and for folding alike.
 *
 * <p>Java leaves the bits of a computed NaN open. Here it is always the canonical one, so that
 * results don't depend on the processor.
 */
final class Arithmetic {
  private Arithmetic() {}

  static boolean dividesByZero(Op op, Type type, long divisor) {
    return divisor == 0 && (op == Op.DIV || op == Op.REM) && !type.isFloating();
  }

  /** Computes on the bits of operands whose first is of {@code type}. A divisor is not zero. */
  static long apply(Op op, Type type, Type result, long a, long b, long c) {
    return switch (op) {
      case SELECT -> a != 0 ? b : c;
      case BITCAST -> a;
      case CAST -> cast(type, result, a);
      default ->
          type.isFloating()
              ? floating(op, type, a, b, c)
              : Bits.wrap(result, integer(op, type == Type.LONG, a, b));
    };
  }

  private static long integer(Op op, boolean wide, long a, long b) {
    int mask = wide ? 63 : 31;
    long unsigned = wide ? a : a & 0xFFFF_FFFFL;
    return switch (op) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case DIV -> a / b;
      case REM -> a % b;
      case NEG -> -a;
      case ABS -> Math.abs(a);
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case NOT -> ~a;
      case SHL -> a << (b & mask);
      case SHR -> a >> (b & mask);
      case USHR -> unsigned >>> (b & mask);
      case POPCOUNT -> Long.bitCount(unsigned);
      case CLZ -> Long.numberOfLeadingZeros(unsigned) - (wide ? 0 : 32);
      case CTZ -> Math.min(Long.numberOfTrailingZeros(a), mask + 1);
      case EQ -> truth(a == b);
      case NE -> truth(a != b);
      case LT -> truth(a < b);
      case LE -> truth(a <= b);
      case GT -> truth(a > b);
      case GE -> truth(a >= b);
      default -> throw new IllegalArgumentException(op + " is not an integer operation");
    };
  }

  // A double has more than twice a float's precision, so rounding twice gives the float result of
  // every operation here but fma.
  private static long floating(Op op, Type type, long a, long b, long c) {
    double x = real(type, a);
    double y = real(type, b);
    return switch (op) {
      case EQ -> truth(x == y);
      case NE -> truth(x != y);
      case LT -> truth(x < y);
      case LE -> truth(x <= y);
      case GT -> truth(x > y);
      case GE -> truth(x >= y);
      case FMA ->
          bits(
              type,
              type == Type.FLOAT
                  ? Math.fma((float) x, (float) y, (float) real(type, c))
                  : Math.fma(x, y, real(type, c)));
      default -> bits(type, real(op, x, y));
    };
  }

  private static double real(Op op, double x, double y) {
    return switch (op) {
      case ADD -> x + y;
      case SUB -> x - y;
      case MUL -> x * y;
      case DIV -> x / y;
      case REM -> x % y;
      case NEG -> -x;
      case ABS -> Math.abs(x);
      case MIN -> Math.min(x, y);
      case MAX -> Math.max(x, y);
      case SQRT -> Math.sqrt(x);
      case FLOOR -> Math.floor(x);
      case CEIL -> Math.ceil(x);
      case RINT -> Math.rint(x);
      case SIN -> Math.sin(x);
      case COS -> Math.cos(x);
      case TAN -> Math.tan(x);
      case ASIN -> Math.asin(x);
      case ACOS -> Math.acos(x);
      case ATAN -> Math.atan(x);
      case ATAN2 -> Math.atan2(x, y);
      case SINH -> Math.sinh(x);
      case COSH -> Math.cosh(x);
      case TANH -> Math.tanh(x);
      case EXP -> Math.exp(x);
      case EXPM1 -> Math.expm1(x);
      case LOG -> Math.log(x);
      case LOG10 -> Math.log10(x);
      case LOG1P -> Math.log1p(x);
      case POW -> Math.pow(x, y);
      case CBRT -> Math.cbrt(x);
      case HYPOT -> Math.hypot(x, y);
      default -> throw new IllegalArgumentException(op + " is not a floating operation");
    };
  }

  private static double real(Type type, long bits) {
    return type == Type.FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  private static long cast(Type from, Type to, long bits) {
    if (from.isFloating()) {
      double x = real(from, bits);
      return to.isFloating() ? bits(to, x) : to == Type.LONG ? (long) x : Bits.wrap(to, (int) x);
    }
    return switch (to) {
      case FLOAT -> Float.floatToIntBits((float) bits);
      case DOUBLE -> Double.doubleToLongBits((double) bits);
      default -> Bits.wrap(to, bits);
    };
  }

  private static long bits(Type type, double value) {
    return type == Type.FLOAT
        ? Float.floatToIntBits((float) value)
        : Double.doubleToLongBits(value);
  }

  private static long truth(boolean value) {
    return value ? 1 : 0;
  }
}

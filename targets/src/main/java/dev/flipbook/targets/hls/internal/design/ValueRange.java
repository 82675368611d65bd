package dev.flipbook.targets.hls.internal.design;

import dev.flipbook.ir.Op;
import dev.flipbook.ir.Type;
import java.math.BigInteger;
import java.util.Arrays;

/** The least and the greatest value that an integer can have. */
public record ValueRange(long low, long high) {
  public static int width(Type type) {
    return switch (type) {
      case BOOLEAN -> 1;
      case BYTE -> 8;
      case SHORT, CHAR -> 16;
      case INT, FLOAT -> 32;
      default -> 64;
    };
  }

  static ValueRange of(Type type) {
    long least = -1L << (width(type) - 1);
    return type == Type.CHAR
        ? new ValueRange(0, Character.MAX_VALUE)
        : new ValueRange(least, ~least);
  }

  /** Returns the range of an operation's result, which is the type's own if it might wrap. */
  static ValueRange of(Op op, Type type, ValueRange a, ValueRange b) {
    int shift = (int) b.low & (width(type) - 1);
    try {
      ValueRange exact =
          switch (op) {
            case ADD -> new ValueRange(Math.addExact(a.low, b.low), Math.addExact(a.high, b.high));
            case SUB ->
                new ValueRange(
                    Math.subtractExact(a.low, b.high), Math.subtractExact(a.high, b.low));
            case MUL -> a.times(b);
            case SHL ->
                b.isConstant() ? a.times(new ValueRange(1L << shift, 1L << shift)) : of(type);
            case SHR, USHR ->
                !b.isConstant()
                    ? of(type)
                    : op == Op.SHR || a.low >= 0 || shift == 0
                        ? new ValueRange(a.low >> shift, a.high >> shift)
                        : new ValueRange(0, -1L >>> (Long.SIZE - width(type) + shift));
            case DIV ->
                b.isConstant() && b.low > 0
                    ? new ValueRange(a.low / b.low, a.high / b.low)
                    : of(type);
            case REM ->
                b.low > 0 ? new ValueRange(a.low < 0 ? 1 - b.high : 0, b.high - 1) : of(type);
            case AND ->
                b.low >= 0
                    ? new ValueRange(0, b.high)
                    : a.low >= 0 ? new ValueRange(0, a.high) : of(type);
            case MIN -> new ValueRange(Math.min(a.low, b.low), Math.min(a.high, b.high));
            case MAX -> new ValueRange(Math.max(a.low, b.low), Math.max(a.high, b.high));
            case NEG -> a.times(new ValueRange(-1, -1));
            case ABS -> a.union(a.times(new ValueRange(-1, -1))).atLeast(0);
            case SELECT -> a.union(b);
            case CAST -> a;
            default -> of(type);
          };
      return exact.fits(type) ? exact : of(type);
    } catch (ArithmeticException wraps) {
      return of(type);
    }
  }

  private ValueRange times(ValueRange other) {
    long[] corners = {
      Math.multiplyExact(low, other.low), Math.multiplyExact(low, other.high),
      Math.multiplyExact(high, other.low), Math.multiplyExact(high, other.high)
    };
    Arrays.sort(corners);
    return new ValueRange(corners[0], corners[3]);
  }

  ValueRange union(ValueRange other) {
    return new ValueRange(Math.min(low, other.low), Math.max(high, other.high));
  }

  /** Returns the part of this up to a value, or else its low end. */
  ValueRange atMost(long most) {
    return new ValueRange(low, Math.max(low, Math.min(high, most)));
  }

  /** Returns the part of this from a value on, or else its high end. */
  ValueRange atLeast(long least) {
    return new ValueRange(Math.min(high, Math.max(low, least)), high);
  }

  boolean fits(Type type) {
    return low >= of(type).low && high <= of(type).high;
  }

  public boolean isConstant() {
    return low == high;
  }

  /** Returns how many wires carry such a value. */
  public int bits() {
    int size = Math.max(BigInteger.valueOf(low).bitLength(), BigInteger.valueOf(high).bitLength());
    return Math.max(1, size + (low < 0 ? 1 : 0));
  }
}

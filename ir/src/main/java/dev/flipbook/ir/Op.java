package dev.flipbook.ir;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a {@link Stmt.Let} computes, with Java's meaning. Arithmetic is on {@code int}, {@code
 * long}, {@code float} and {@code double}; narrower values are cast first.
 */
public enum Op {
  /** {@code a + b}. */
  ADD(2, Rule.ARITHMETIC),
  /** {@code a - b}. */
  SUB(2, Rule.ARITHMETIC),
  /** {@code a * b}. */
  MUL(2, Rule.ARITHMETIC),
  /** {@code a / b}. Traps if {@code b} is an integer zero. */
  DIV(2, Rule.ARITHMETIC),
  /** {@code a % b}. Traps if {@code b} is an integer zero. */
  REM(2, Rule.ARITHMETIC),
  /** {@code -a}. */
  NEG(1, Rule.ARITHMETIC),
  /** {@link Math#abs(int)} and its overloads. */
  ABS(1, Rule.ARITHMETIC),
  /** {@link Math#min(int, int)} and its overloads. */
  MIN(2, Rule.ARITHMETIC),
  /** {@link Math#max(int, int)} and its overloads. */
  MAX(2, Rule.ARITHMETIC),
  /** {@code a & b}, on integers or booleans. */
  AND(2, Rule.LOGIC),
  /** {@code a | b}, on integers or booleans. */
  OR(2, Rule.LOGIC),
  /** {@code a ^ b}, on integers or booleans. */
  XOR(2, Rule.LOGIC),
  /** {@code ~a} on an integer, or {@code !a} on a boolean. */
  NOT(1, Rule.LOGIC),
  /** {@code a << b}, where {@code b} is an {@code int}. */
  SHL(2, Rule.SHIFT),
  /** {@code a >> b}, where {@code b} is an {@code int}. */
  SHR(2, Rule.SHIFT),
  /** {@code a >>> b}, where {@code b} is an {@code int}. */
  USHR(2, Rule.SHIFT),
  /** The number of one bits, as an {@code int}. */
  POPCOUNT(1, Rule.COUNT),
  /** The number of leading zero bits, as an {@code int}. */
  CLZ(1, Rule.COUNT),
  /** The number of trailing zero bits, as an {@code int}. */
  CTZ(1, Rule.COUNT),
  /** {@code a == b}, on numbers, booleans or arrays. */
  EQ(2, Rule.EQUALITY),
  /** {@code a != b}, on numbers, booleans or arrays. */
  NE(2, Rule.EQUALITY),
  /** {@code a < b}. */
  LT(2, Rule.ORDER),
  /** {@code a <= b}. */
  LE(2, Rule.ORDER),
  /** {@code a > b}. */
  GT(2, Rule.ORDER),
  /** {@code a >= b}. */
  GE(2, Rule.ORDER),
  /** Converts a number to the result's type. */
  CAST(1, Rule.CAST),
  /** Reads the same bits as the other type of the same width. */
  BITCAST(1, Rule.BITCAST),
  /** {@code select condition, ifTrue, ifFalse}. */
  SELECT(3, Rule.SELECT),
  /** {@code a * b + c} with one rounding, on {@code float} or {@code double}. */
  FMA(3, Rule.FLOATING),
  /** {@link Math#sqrt}, on {@code double}. */
  SQRT(1, Rule.DOUBLE),
  /** {@link Math#floor}, on {@code double}. */
  FLOOR(1, Rule.DOUBLE),
  /** {@link Math#ceil}, on {@code double}. */
  CEIL(1, Rule.DOUBLE),
  /** {@link Math#rint}, on {@code double}. */
  RINT(1, Rule.DOUBLE),
  /** {@link Math#sin}, on {@code double}. */
  SIN(1, Rule.DOUBLE),
  /** {@link Math#cos}, on {@code double}. */
  COS(1, Rule.DOUBLE),
  /** {@link Math#tan}, on {@code double}. */
  TAN(1, Rule.DOUBLE),
  /** {@link Math#asin}, on {@code double}. */
  ASIN(1, Rule.DOUBLE),
  /** {@link Math#acos}, on {@code double}. */
  ACOS(1, Rule.DOUBLE),
  /** {@link Math#atan}, on {@code double}. */
  ATAN(1, Rule.DOUBLE),
  /** {@link Math#atan2}, on {@code double}. */
  ATAN2(2, Rule.DOUBLE),
  /** {@link Math#sinh}, on {@code double}. */
  SINH(1, Rule.DOUBLE),
  /** {@link Math#cosh}, on {@code double}. */
  COSH(1, Rule.DOUBLE),
  /** {@link Math#tanh}, on {@code double}. */
  TANH(1, Rule.DOUBLE),
  /** {@link Math#exp}, on {@code double}. */
  EXP(1, Rule.DOUBLE),
  /** {@link Math#expm1}, on {@code double}. */
  EXPM1(1, Rule.DOUBLE),
  /** {@link Math#log}, on {@code double}. */
  LOG(1, Rule.DOUBLE),
  /** {@link Math#log10}, on {@code double}. */
  LOG10(1, Rule.DOUBLE),
  /** {@link Math#log1p}, on {@code double}. */
  LOG1P(1, Rule.DOUBLE),
  /** {@link Math#pow}, on {@code double}. */
  POW(2, Rule.DOUBLE),
  /** {@link Math#cbrt}, on {@code double}. */
  CBRT(1, Rule.DOUBLE),
  /** {@link Math#hypot}, on {@code double}. */
  HYPOT(2, Rule.DOUBLE),
  /**
   * Makes an array of zeros, of the result's type and the operand's length. Traps if that is
   * negative.
   */
  NEW(1, Rule.NEW),
  /** {@code array.length}. */
  LENGTH(1, Rule.LENGTH),
  /** {@code array[index]}. Traps if the index is out of bounds. */
  LOAD(2, Rule.LOAD);

  private enum Rule {
    ARITHMETIC,
    LOGIC,
    SHIFT,
    COUNT,
    EQUALITY,
    ORDER,
    CAST,
    BITCAST,
    SELECT,
    FLOATING,
    DOUBLE,
    NEW,
    LENGTH,
    LOAD
  }

  private final int arity;
  private final Rule rule;
  private final String text = name().toLowerCase(Locale.ROOT);

  Op(int arity, Rule rule) {
    this.arity = arity;
    this.rule = rule;
  }

  /** Returns how many operands this takes. */
  public int arity() {
    return arity;
  }

  /**
   * Returns the comparison that gives the other answer, if this is a comparison. For an order, that
   * holds only if neither operand is a NaN.
   */
  public Optional<Op> opposite() {
    return Optional.ofNullable(
        switch (this) {
          case EQ -> NE;
          case NE -> EQ;
          case LT -> GE;
          case GE -> LT;
          case GT -> LE;
          case LE -> GT;
          default -> null;
        });
  }

  /**
   * Computes this, if every operand is a constant. Gives nothing if one is not, if it would trap or
   * make an array, or if the types don't fit.
   *
   * @param result the type of the result
   */
  public Optional<Const> fold(Type result, List<? extends Value> operands) {
    for (int i = 0; i < operands.size(); i++) {
      if (!(operands.get(i) instanceof Const)) {
        return Optional.empty();
      }
    }
    if (this == NEW || !accepts(result, operands)) {
      return Optional.empty();
    }
    Type type = operands.get(0).type();
    long b = bits(operands, 1);
    if (Arithmetic.dividesByZero(this, type, b)) {
      return Optional.empty();
    }
    return Optional.of(
        new Const(
            result, Arithmetic.apply(this, type, result, bits(operands, 0), b, bits(operands, 2))));
  }

  private static long bits(List<? extends Value> constants, int index) {
    return index < constants.size() ? ((Const) constants.get(index)).bits() : 0;
  }

  /** Returns whether this can make a result of that type from these operands. */
  boolean accepts(Type result, List<? extends Value> operands) {
    if (operands.size() != arity) {
      return false;
    }
    Type first = operands.get(0).type();
    Type last = operands.get(arity - 1).type();
    boolean alike = first == last && operands.get(arity / 2).type() == first;
    boolean integer = first == Type.INT || first == Type.LONG;
    boolean number = integer || first.isFloating();
    return switch (rule) {
      case ARITHMETIC -> alike && number && result == first;
      case LOGIC -> alike && (integer || first == Type.BOOLEAN) && result == first;
      case SHIFT -> integer && last == Type.INT && result == first;
      case COUNT -> integer && result == Type.INT;
      case EQUALITY -> alike && (number || !first.isNumeric()) && result == Type.BOOLEAN;
      case ORDER -> alike && number && result == Type.BOOLEAN;
      case CAST -> first.isNumeric() && result.isNumeric();
      case BITCAST ->
          EnumSet.of(first, result).equals(EnumSet.of(Type.INT, Type.FLOAT))
              || EnumSet.of(first, result).equals(EnumSet.of(Type.LONG, Type.DOUBLE));
      case SELECT -> first == Type.BOOLEAN && operands.get(1).type() == result && last == result;
      case FLOATING -> alike && first.isFloating() && result == first;
      case DOUBLE -> alike && first == Type.DOUBLE && result == first;
      case NEW -> first == Type.INT && result.isArray();
      case LENGTH -> first.isArray() && result == Type.INT;
      case LOAD -> first.isArray() && last == Type.INT && result == first.element();
    };
  }

  /** Returns the name in the text form, such as {@code add}. */
  @Override
  public String toString() {
    return text;
  }
}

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
  ADD(2, Rule.ARITHMETIC),
  SUB(2, Rule.ARITHMETIC),
  MUL(2, Rule.ARITHMETIC),
  DIV(2, Rule.ARITHMETIC),
  REM(2, Rule.ARITHMETIC),
  NEG(1, Rule.ARITHMETIC),
  ABS(1, Rule.ARITHMETIC),
  MIN(2, Rule.ARITHMETIC),
  MAX(2, Rule.ARITHMETIC),
  AND(2, Rule.LOGIC),
  OR(2, Rule.LOGIC),
  XOR(2, Rule.LOGIC),
  NOT(1, Rule.LOGIC),
  SHL(2, Rule.SHIFT),
  SHR(2, Rule.SHIFT),
  USHR(2, Rule.SHIFT),
  POPCOUNT(1, Rule.COUNT),
  CLZ(1, Rule.COUNT),
  CTZ(1, Rule.COUNT),
  EQ(2, Rule.EQUALITY),
  NE(2, Rule.EQUALITY),
  LT(2, Rule.ORDER),
  LE(2, Rule.ORDER),
  GT(2, Rule.ORDER),
  GE(2, Rule.ORDER),
  /** Converts a number to the result's type. */
  CAST(1, Rule.CAST),
  /** Reads the same bits as the other type of the same width. */
  BITCAST(1, Rule.BITCAST),
  /** {@code select condition, ifTrue, ifFalse}. */
  SELECT(3, Rule.SELECT),
  FMA(3, Rule.FLOATING),
  SQRT(1, Rule.DOUBLE),
  FLOOR(1, Rule.DOUBLE),
  CEIL(1, Rule.DOUBLE),
  RINT(1, Rule.DOUBLE),
  SIN(1, Rule.DOUBLE),
  COS(1, Rule.DOUBLE),
  TAN(1, Rule.DOUBLE),
  ASIN(1, Rule.DOUBLE),
  ACOS(1, Rule.DOUBLE),
  ATAN(1, Rule.DOUBLE),
  ATAN2(2, Rule.DOUBLE),
  SINH(1, Rule.DOUBLE),
  COSH(1, Rule.DOUBLE),
  TANH(1, Rule.DOUBLE),
  EXP(1, Rule.DOUBLE),
  EXPM1(1, Rule.DOUBLE),
  LOG(1, Rule.DOUBLE),
  LOG10(1, Rule.DOUBLE),
  LOG1P(1, Rule.DOUBLE),
  POW(2, Rule.DOUBLE),
  CBRT(1, Rule.DOUBLE),
  HYPOT(2, Rule.DOUBLE),
  /** Makes an array of zeros, of the result's type and the operand's length. */
  NEW(1, Rule.NEW),
  LENGTH(1, Rule.LENGTH),
  /** {@code load array, index}. */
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

  @Override
  public String toString() {
    return text;
  }
}

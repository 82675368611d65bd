package dev.flipbook.driver.filecheck;

import java.math.BigInteger;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The inside of {@code [[#%x,NAME: == expression]]}, each part of which may be left out.
 *
 * @param name the variable that it defines
 * @param value that of the expression. Without one, any number matches.
 */
record NumericBlock(
    NumberFormat format, @Nullable String name, @Nullable Function<Variables, BigInteger> value) {

  /** Throws {@link IllegalArgumentException} if the block is malformed. */
  static NumericBlock parse(String source, int line, Declarations declarations) {
    return new Parser(source, line, declarations).block();
  }

  private static final class Parser {
    private static final int MAX_OPERANDS = 200;
    private static final Map<String, BinaryOperator<BigInteger>> FUNCTIONS =
        Map.of(
            "add", BigInteger::add,
            "sub", BigInteger::subtract,
            "mul", BigInteger::multiply,
            "div", Parser::divide,
            "min", BigInteger::min,
            "max", BigInteger::max);
    private static final Map<String, Integer> RADIXES =
        Map.of("0x", 16, "0X", 16, "0b", 2, "0B", 2, "0o", 8, "0", 8, "", 10);

    private final String source;
    private final int line;
    private final Declarations declarations;
    private final Matcher token;

    /** The formats of the variables in the expression. */
    private final Set<NumberFormat> implied = new HashSet<>();

    private int position;
    private int operands;

    Parser(String source, int line, Declarations declarations) {
      this.source = source;
      this.line = line;
      this.declarations = declarations;
      this.token = Pattern.compile("").matcher(source);
    }

    NumericBlock block() {
      NumberFormat format = null;
      int precision = 0;
      if (take("%(#(?=[.\\d]*[xX]))?(?:\\.(\\d{1,3}))?([udxX])? ?,")) {
        precision = token.group(2) == null ? 0 : Integer.parseInt(token.group(2));
        if (token.group(3) != null) {
          format = new NumberFormat(token.group(3).charAt(0), precision, token.group(1) != null);
        }
      }
      String name = take("(" + CheckPattern.NAME + ") ?:") ? token.group(1) : null;
      Function<Variables, BigInteger> value = take("==") || !take("\\z") ? sum() : null;
      expect("\\z", "'+', '-' or the end");
      if (format == null && implied.size() > 1) {
        throw new IllegalArgumentException(
            "the variables have different formats, so the block must start with its own");
      }
      if (format == null) {
        format = implied.stream().findAny().orElse(new NumberFormat('u', precision, false));
      }
      if (name != null) {
        declarations.defineNumber(name, format, line);
      }
      return new NumericBlock(format, name, value);
    }

    private Function<Variables, BigInteger> sum() {
      Function<Variables, BigInteger> sum = operand();
      while (take("([+-])")) {
        BinaryOperator<BigInteger> operator =
            token.group(1).equals("+") ? BigInteger::add : BigInteger::subtract;
        sum = apply(operator, sum, operand());
      }
      return sum;
    }

    private Function<Variables, BigInteger> operand() {
      if (++operands > MAX_OPERANDS) {
        throw new IllegalArgumentException(
            "a numeric block has more than " + MAX_OPERANDS + " operands");
      }
      if (take("\\(")) {
        Function<Variables, BigInteger> inner = sum();
        expect("\\)", "')'");
        return inner;
      }
      if (take("(" + CheckPattern.NAME + ") ?\\(")) {
        return call(token.group(1));
      }
      if (take("@LINE\\b")) {
        implied.add(NumberFormat.UNSIGNED);
        return variables -> BigInteger.valueOf(line);
      }
      if (take("(" + CheckPattern.NAME + ")")) {
        String name = token.group(1);
        implied.add(declarations.useNumber(name, line));
        return variables -> variables.number(name);
      }
      expect("(-?)(0[xXbBo]|0(?=\\d)|)(\\p{Alnum}+)", "a number, a variable or a format");
      try {
        BigInteger literal =
            new BigInteger(
                token.group(1) + token.group(3), RADIXES.getOrDefault(token.group(2), 10));
        return variables -> literal;
      } catch (NumberFormatException e) {
        throw new IllegalArgumentException("'" + token.group().strip() + "' is not a number", e);
      }
    }

    private Function<Variables, BigInteger> call(String name) {
      BinaryOperator<BigInteger> function = FUNCTIONS.get(name);
      if (function == null) {
        throw new IllegalArgumentException(
            "there is no function " + name + "; there are add, sub, mul, div, min and max");
      }
      Function<Variables, BigInteger> first = sum();
      expect(",", "a second argument");
      Function<Variables, BigInteger> second = sum();
      expect("\\)", "')'");
      return apply(function, first, second);
    }

    private static Function<Variables, BigInteger> apply(
        BinaryOperator<BigInteger> operator,
        Function<Variables, BigInteger> left,
        Function<Variables, BigInteger> right) {
      return variables -> operator.apply(left.apply(variables), right.apply(variables));
    }

    private static BigInteger divide(BigInteger dividend, BigInteger divisor) {
      if (divisor.signum() == 0) {
        throw new IllegalArgumentException("a numeric block divides by zero");
      }
      return dividend.divide(divisor);
    }

    private boolean take(String regex) {
      token.usePattern(Pattern.compile(" ?" + regex)).region(position, source.length());
      boolean seen = token.lookingAt();
      position = seen ? token.end() : position;
      return seen;
    }

    private void expect(String regex, String wanted) {
      if (!take(regex)) {
        throw new IllegalArgumentException(
            "in a numeric block, expected "
                + wanted
                + " at '"
                + source.substring(position)
                + "]]'");
      }
    }
  }
}

package dev.flipbook.ir;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.testing.Jvm;
import dev.flipbook.testing.SampleArguments;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InterpreterTest {
  /** Each operation as Java writes it. */
  private static final String MEANINGS =
      """
      add a+b, sub a-b, mul a*b, div a/b, rem a%b, neg -a, and a&b, or a|b, xor a^b, not ~a, \
      shl a<<b, shr a>>b, ushr a>>>b, eq a==b, ne a!=b, lt a<b, le a<=b, gt a>b, ge a>=b, \
      popcount Box.bitCount(a), clz Box.numberOfLeadingZeros(a), \
      ctz Box.numberOfTrailingZeros(a), cast a, select a?b:c, length a.length, load a[b]""";

  private record Case(Op op, Type result, List<Var> parameters) {}

  @Test
  void everyOperationOnEveryTypeAgreesWithTheJvm() throws NoSuchMethodException {
    List<Case> cases = allCases();
    assertThat(cases.stream().map(Case::op).distinct()).hasSize(Op.values().length);
    StringBuilder source = new StringBuilder("class Meanings {\n");
    List<Func> functions = new ArrayList<>();
    for (Case each : cases) {
      String name = "f" + functions.size();
      Var result = new Var("r", each.result);
      Body body =
          new Body(
              List.of(new Stmt.Let(result, each.op, List.<Value>copyOf(each.parameters))),
              new Exit.Return(List.of(result)));
      functions.add(new Func(name, each.parameters, List.of(each.result), Map.of(), body));
      String parameters =
          each.parameters.stream()
              .map(parameter -> parameter.type() + " " + parameter.name())
              .collect(Collectors.joining(", "));
      source.append(
          "static %s %s(%s) { return (%1$s) (%s); }\n"
              .formatted(each.result, name, parameters, inJava(each)));
    }
    Class<?> meanings = Jvm.load("Meanings", source + "}");
    Interpreter interpreter =
        new Interpreter(new IrModule(List.of(), functions)).withLimits(100, 1);
    for (Func function : functions) {
      Class<?>[] types =
          function.parameters().stream()
              .map(parameter -> parameter.type().javaClass())
              .toArray(Class<?>[]::new);
      Method method = meanings.getDeclaredMethod(function.name(), types);
      for (int seed = 0; seed < 150; seed++) {
        Object[] arguments = SampleArguments.of(types, seed);
        Outcome outcome = interpreter.call(function.name(), arguments);
        if (outcome instanceof Outcome.Returned returned) {
          assertThat(Jvm.returned(returned.value(), arguments))
              .as("%s", function)
              .isEqualTo(Jvm.call(method, arguments));
        } else if (outcome instanceof Outcome.Trapped trapped) {
          assertThat(Jvm.trapped(trapped.exception(), arguments))
              .as("%s", function)
              .isEqualTo(Jvm.call(method, arguments));
        } else {
          assertThat(function.toString()).contains("= new ");
        }
      }
    }
  }

  private static List<Case> allCases() {
    List<Case> cases = new ArrayList<>();
    for (Op op : Op.values()) {
      for (Type result : Type.values()) {
        for (Type first : Type.values()) {
          for (Type rest : op.arity() == 1 ? List.of(first) : List.of(Type.values())) {
            List<Var> parameters =
                List.of(new Var("a", first), new Var("b", rest), new Var("c", rest))
                    .subList(0, op.arity());
            if (op.accepts(result, parameters)) {
              cases.add(new Case(op, result, parameters));
            }
          }
        }
      }
    }
    return cases;
  }

  private static String inJava(Case each) {
    Type first = each.parameters.get(0).type();
    if (each.op == Op.NEW) {
      return "new " + each.result.element() + "[a]";
    } else if (each.op == Op.NOT && first == Type.BOOLEAN) {
      return "!a";
    } else if (each.op == Op.BITCAST) {
      return switch (first) {
        case INT -> "Float.intBitsToFloat(a)";
        case FLOAT -> "Float.floatToRawIntBits(a)";
        case LONG -> "Double.longBitsToDouble(a)";
        default -> "Double.doubleToRawLongBits(a)";
      };
    }
    return Stream.of(MEANINGS.split(", "))
        .filter(meaning -> meaning.startsWith(each.op + " "))
        .map(
            meaning ->
                meaning
                    .substring(meaning.indexOf(' '))
                    .replace("Box", first == Type.INT ? "Integer" : "Long"))
        .findFirst()
        .orElse(
            "Math."
                + each.op
                + "("
                + String.join(", ", List.of("a", "b", "c").subList(0, each.op.arity()))
                + ")");
  }

  private static Interpreter of(String text) {
    return new Interpreter(IrModule.parse(text, "test.ir"));
  }

  @Test
  void passesLoopValuesAllAtOnce() {
    Interpreter swap =
        of(
            "func @f() -> int { loop ^l(%a: int = 1, %b: int = 2, %done: boolean = false) { if %done { return %b } continue ^l(%b, %a, true) } unreachable }");
    assertThat(swap.call("f")).hasToString("1");
  }

  @Test
  void givesUpAtItsLimits() {
    assertThat(of("func @f() { loop ^l { continue ^l } unreachable }").withLimits(50, 5).call("f"))
        .hasToString("gave up: still running after the limit of 50 operations");
    assertThat(of("func @f() { call @f() return }").call("f"))
        .hasToString("gave up: calls nest deeper than the limit of 10000");
    assertThat(of("func @f() { %a: long[] = new 2000000000 return }").call("f"))
        .hasToString("gave up: an array of 2000000000 elements is over the limit of 67108864");
    assertThat(of("func @f() { %a: long[] = new 1600 return }").withLimits(50, 5).call("f"))
        .hasToString("gave up: an array of 1600 elements takes it over the limit of 50 operations");
  }

  @Test
  void keepsTablesConstant() {
    Interpreter interpreter =
        of(
            "table @t: int[] = [7] func @put() { store @t, 0, 1 return } func @get() -> int[] { return @t }");
    assertThat(interpreter.call("put")).hasToString("trap: StoreIntoTable");
    ((int[]) requireNonNull(((Outcome.Returned) interpreter.call("get")).value()))[0] = 8;
    assertThat(interpreter.call("get")).hasToString("[7]");
  }

  @Test
  void refusesWrongArgumentsAndInvalidIr() {
    assertThatThrownBy(() -> of("func @f(%x: long) { return }").call("f", 1))
        .hasMessage("@f takes [long]");
    assertThatThrownBy(() -> of("func @f(%x: long[]) { return }").call("f", new Object[1]))
        .hasMessage("@f takes [long[]]");
    Func invalid =
        new Func(
            "f",
            List.of(),
            List.of(Type.INT),
            Map.of(),
            new Body(List.of(), new Exit.Return(List.of(Const.TRUE))));
    assertThatThrownBy(() -> new Interpreter(new IrModule(List.of(), List.of(invalid))))
        .hasMessage(
            "can't run invalid IR: in @f, at `return true`: expected a result (int), found (boolean)");
  }

  @Test
  void foldsOnlyConstantsThatFitAndDoNotTrap() {
    assertThat(Op.DIV.fold(Type.INT, List.of(Const.of(-7), Const.of(2))))
        .contains(Const.of(-7 / 2));
    assertThat(Op.DIV.fold(Type.INT, List.of(Const.of(7), Const.of(0)))).isEmpty();
    assertThat(Op.DIV.fold(Type.INT, List.of(Const.of(7), Const.of(2.0)))).isEmpty();
    assertThat(Op.DIV.fold(Type.INT, List.of(Const.of(7)))).isEmpty();
    assertThat(Op.DIV.fold(Type.INT, List.of(Const.of(7), new Var("x", Type.INT)))).isEmpty();
    assertThat(Op.NEW.fold(Type.INT_ARRAY, List.of(Const.of(7)))).isEmpty();
  }
}

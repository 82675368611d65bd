package dev.flipbook.ir.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.InputException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InvocationTest {
  private static IrModule module(String... signatures) {
    return IrModule.parse(
        Stream.of(signatures)
            .map(signature -> "func @" + signature + " {\n return\n}\n")
            .collect(Collectors.joining()),
        "test");
  }

  private static Object argument(String type, String literal) {
    return Invocation.of(module("f(%x: " + type + ")"), "f", List.of(literal)).arguments().get(0);
  }

  @Test
  void literalsMeanWhatTheyMeanToJavac() {
    assertThat(argument("int", "-2147483648")).isEqualTo(-2147483648);
    assertThat(argument("int", "0xFFFF_FFFF")).isEqualTo(0xFFFF_FFFF);
    assertThat(argument("long", "0xFFFFFFFF")).isEqualTo(Long.valueOf(0xFFFFFFFF));
    assertThat(argument("long", "0xFFFFFFFFL")).isEqualTo(0xFFFFFFFFL);
    assertThat(argument("long", "9000000000")).isEqualTo(9000000000L);
    assertThat(argument("int", "017")).isEqualTo(017);
    assertThat(argument("byte", "-0b101")).isEqualTo((byte) -0b101);
    assertThat(argument("double", "1e3")).isEqualTo(1e3);
    assertThat(argument("double", "0.1f")).isEqualTo((double) 0.1f);
    assertThat(argument("float", "2")).isEqualTo(2f);
    assertThat(argument("float", "-Infinity")).isEqualTo(Float.NEGATIVE_INFINITY);
    assertThat(argument("char", "a")).isEqualTo('a');
    assertThat(argument("char", "'\\n'")).isEqualTo('\n');
    assertThat(argument("int", "'a'")).isEqualTo((int) 'a');
    assertThat(argument("char[]", "['a', ',', 98]")).isEqualTo(new char[] {'a', ',', 98});
    assertThat(argument("boolean[]", "{true,false}")).isEqualTo(new boolean[] {true, false});
    assertThat(argument("int[]", "[ ]")).isEqualTo(new int[0]);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int|2147483648|does not fit in int",
        "byte|128|does not fit in byte",
        "float|1e39|does not fit in float",
        "double|-1e999|does not fit in double",
        "double|1e39f|does not fit in float",
        "int|2.5|expected int",
        "boolean|1|expected boolean",
        "int[]|3|expected an array",
        "int[]|[1,,2]|expected int",
        "double|x|expected double"
      })
  void aBadArgumentIsNamed(String type, String literal, String cause) {
    assertThatThrownBy(() -> argument(type, literal))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("argument 1 of f (" + type + " x)", cause);
  }

  @Test
  void argumentsChooseAmongOverloadsButNotAmongClasses() {
    IrModule module =
        module(
            "A.f-int(%x: int)",
            "A.f-long(%x: long)",
            "A.f-float(%x: float)",
            "A.f-double(%x: double)",
            "A.g()",
            "B.g()");
    assertThat(
            Stream.of("1", "1L", "9000000000", "1f", "1.0")
                .map(literal -> Invocation.of(module, "f", List.of(literal)).function().name()))
        .containsExactly("A.f-int", "A.f-long", "A.f-long", "A.f-float", "A.f-double");
    assertThat(Invocation.of(module, "B.g", List.of()).function().name()).isEqualTo("B.g");
    assertThatThrownBy(() -> Invocation.of(module, "g", List.of()))
        .hasMessage("'g' is ambiguous; give a full name: A.g, B.g");
    assertThatThrownBy(() -> Invocation.of(module, "f", List.of("true")))
        .hasMessageStartingWith("the arguments fit no overload");
  }

  @Test
  void blanksAroundAnArgumentDoNotChangeTheOverload() {
    IrModule module =
        module(
            "f-ints(%x: int[])", "f-longs(%x: long[])", "f-int(%x: int)", "f-double(%x: double)");
    assertThat(
            Stream.of(" [1, 2] ", " 1 ")
                .map(literal -> Invocation.of(module, "f", List.of(literal)).function().name()))
        .containsExactly("f-ints", "f-int");
  }
}

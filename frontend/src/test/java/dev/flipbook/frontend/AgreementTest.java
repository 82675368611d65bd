package dev.flipbook.frontend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.Interpreter;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Outcome;
import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Jvm;
import dev.flipbook.testing.SampleArguments;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What compiles must do what javac's code does. */
class AgreementTest {
  @Test
  void cornersOfTheLanguage() throws IOException {
    String source = Files.readString(Checkout.path("frontend/src/test/resources/Corners.txt"));
    Compilation compilation = JavaFrontend.compile(source, "Corners.java");
    assertThat(compilation.leftOut()).isEmpty();
    assertAgree(compilation.module(), "Corners", source, 60);
  }

  /** Calls each method of the library, and each that is one operation, through a wrapper. */
  @Test
  void theJdksMethods() {
    StringBuilder source = new StringBuilder("class Calls {\n");
    int count = 0;
    for (Class<?> type :
        List.of(
            Math.class,
            StrictMath.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            Byte.class,
            Short.class)) {
      for (Method method : type.getMethods()) {
        Class<?>[] types = method.getParameterTypes();
        if (java.lang.reflect.Modifier.isStatic(method.getModifiers())
            && method.getReturnType().isPrimitive()
            && Stream.of(types).allMatch(Class::isPrimitive)) {
          String parameters =
              IntStream.range(0, types.length)
                  .mapToObj(i -> types[i] + " p" + i)
                  .collect(Collectors.joining(", "));
          source.append(
              "static %s %s_%d(%s) { return %s.%2$s(%s); }\n"
                  .formatted(
                      method.getReturnType(),
                      method.getName(),
                      count++,
                      parameters,
                      type.getSimpleName(),
                      parameters.replaceAll("\\w+ p", "p")));
        }
      }
    }
    Compilation compilation = JavaFrontend.compile(source + "}", "Calls.java");
    assertThat(compilation.leftOut())
        .allMatch(method -> method.reason().endsWith("whose source is not given"));
    assertThat(compilation.module().functions())
        .filteredOn(function -> function.name().startsWith("Calls."))
        .hasSizeGreaterThan(150);
    assertAgree(compilation.module(), "Calls", source + "}", 400);
  }

  private static void assertAgree(IrModule module, String className, String source, int samples) {
    Interpreter interpreter = new Interpreter(module).withLimits(100_000, 100);
    for (Method method : Jvm.load(className, source).getDeclaredMethods()) {
      List<String> types =
          Stream.of(method.getParameterTypes())
              .map(type -> "-" + type.getTypeName().replace("[]", "s"))
              .toList();
      String name = className + "." + method.getName();
      Func function =
          module
              .function(name + String.join("", types))
              .or(() -> module.function(name))
              .orElse(null);
      for (int seed = 0; function != null && seed < samples; seed++) {
        Object[] arguments = SampleArguments.of(method.getParameterTypes(), seed);
        Outcome outcome = interpreter.call(function.name(), arguments);
        String actual =
            outcome instanceof Outcome.Returned returned
                ? Jvm.returned(returned.value(), arguments)
                : Jvm.trapped(outcome.toString().replace("trap: ", ""), arguments);
        assertThat(actual)
            .as(function.name())
            .isEqualTo(Jvm.call(method, SampleArguments.of(method.getParameterTypes(), seed)));
      }
    }
  }
}

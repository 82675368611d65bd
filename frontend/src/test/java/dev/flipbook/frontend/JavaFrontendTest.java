package dev.flipbook.frontend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.Interpreter;
import dev.flipbook.pipeline.InputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JavaFrontendTest {
  @Test
  void readsLikeTheSource() {
    String source =
        """
        class Sums {
          static final int ROWS = 8;
          @Task @MaxCycles(ROWS * 2) @Clock(mhz = 5, name = "a b") @SuppressWarnings("x")
          static int sum(@Size(64) int[] a, int n) {
            int total = 0;
            rows: for (int i = 0; i < n; i++) total += a[i];
            return total;
          }
          static void sum() {}
        }
        """;
    assertThat(JavaFrontend.compile(source, "Sums.java").module())
        .hasToString(
            """
            func @Sums.sum-ints-int(%a: int[], %n: int) -> int [clock, clock.mhz=5, clock.name="a b", max-cycles=16, size.a=64, task] {
              %total.2: int = loop ^rows(%total: int = 0, %i: int = 0) {
                %done: boolean = ge %i, %n
                if %done {
                  break ^rows(%total)
                }
                %load: int = load %a, %i
                %total.1: int = add %total, %load
                %i.1: int = add %i, 1
                continue ^rows(%total.1, %i.1)
              }
              return %total.2
            }

            func @Sums.sum() {
              return
            }
            """);
  }

  @Test
  void leavesOutCallersTooAndKeepsTheRest() {
    Compilation compilation =
        JavaFrontend.compile(
            """
            class A {
              static int top(int x) { return middle(Math.floorMod(x, 3)); }
              static int middle(int x) { String s = "" + x; return top(x); }
              static int fine() { return 1; }
            }
            """,
            "A.java");
    assertThat(compilation.module().functions()).extracting(Func::name).containsExactly("A.fine");
    assertThat(compilation.leftOut())
        .extracting(LeftOut::toString)
        .containsExactly(
            "A.java:2:34: A.top: it calls A.middle, which is left out",
            "A.java:3:30: A.middle: the type String is not supported");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "static final int[] T = {1}; static int f() { return T[0]; } static { T[0] = 2; }|might be stored into",
        "static final int[] T = {1}; static int f() { return T[0]; } void g() { (A.T[0])++; }|might be stored into",
        "static final int[] T = {1}; static int f() { int[] t = T, u = t; u[0] = 2; return T[0]; }|might be stored into",
        "static final int[] T = {1}; static int f() { return T[0]; } static int[] g() { return T; }|might be stored into",
        "static final int[] T = {1}; static int f() { g(T); return T[0]; } static void g(int[] a) { a[0] = 2; }|might be stored into",
        "static final int[] T = {1}; static int f() { return T[0]; } static { java.util.Arrays.fill(T, 2); }|might be stored into",
        "static final int[] T = {1}; static final int[] U = T; static int f() { return T[0]; }|might be stored into",
        "static int n = 1; static int f() { return n; }|not a static final",
        "static final int N; static { N = 1; } static int f() { return N; }|not initialized with constants",
        "static final int N = A.M, M = Math.abs(-1); static int f() { return N; }|not initialized with constants",
        "static final int N = A.N + 1; static int f() { return N; }|not initialized with constants",
        "static final int N = 1; static class B extends Unseen { static int f() { return N; } }|might belong to Unseen",
        "static int g(int x) { return 1; } static class B extends Unseen { static int f() { return g(1); } }|might belong to Unseen",
        "static class B extends Unseen { static int g(long x) { return 1; } static int f() { return g(1); } }|might belong to Unseen",
        "static final Object Math = null; static int f() { return Math.abs(-1); }|calls an object",
        "static int g(Integer x) { return 1; } static int f() { return g(1); }|without boxing",
        "static int g(int... x) { return 1; } static int f() { return g(1, 2); }|without boxing or variable arguments",
        "static double g(double x) { return x; } static double f(int x) { return g(switch (x) { case 0 -> 1f; default -> x; }); }|arms differ in type",
        "static int f(int x) { assert x > 0; return x; }|`assert x > 0;` is not supported",
        "static int f(int x) { try { return 1 / x; } finally { } }|is not supported",
        "static int f(int[] a) { throw new Error(String.valueOf(a)); }|without boxing",
        "static double f() { return Math.random(); }|whose source is not given",
        "static int f(long x) { return x; }|expected int, found long",
        "static int f(int x) { if (x > 0) return 1; }|might end without returning",
        "static int f() { int x; return x; }|read before it is assigned",
        "static int[] f() { return null; }|is not supported",
        "static int f(int[][] a) { return 0; }|the type int[][] is not supported",
        "int f() { return 1; }|it is not static",
      })
  void neverGuesses(String members, String reason) {
    Compilation compilation = JavaFrontend.compile("class A { " + members + " }", "A.java");
    assertThat(compilation.leftOut())
        .filteredOn(method -> method.method().endsWith(".f"))
        .singleElement()
        .extracting(LeftOut::reason)
        .asString()
        .contains(reason);
    assertThat(compilation.module().verify()).isEmpty();
  }

  @Test
  void filesSeeEachOther(@TempDir Path directory) throws IOException {
    Path first = directory.resolve("a b.java");
    Path second = directory.resolve("Math.java");
    Files.writeString(
        first,
        "package p;\r\nimport q.Math;\r\nimport static q.Math.*;\r\nclass A { static int größe() { return Math.abs(K) + abs(1); } }",
        StandardCharsets.UTF_16);
    Files.writeString(
        second,
        "\uFEFFpackage q; public class Math { public static final int K = -3; public static int abs(long x) { return (int) x * 10; } static int abs(int x) { return 0; } }");
    assertThat(
            new Interpreter(JavaFrontend.compile(List.of(first, second)).module()).call("A.größe"))
        .hasToString("-20");
    assertThatThrownBy(() -> JavaFrontend.compile(List.of(second, second)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("q.Math is also defined in");
  }

  @Test
  void methodsOutsideAClassAreNamedAfterTheirFile(@TempDir Path directory) throws IOException {
    String source = "static int f() { return 1; }\nvoid main() {}\n";
    Path first = Files.writeString(directory.resolve("One.java"), source);
    Path second = Files.writeString(directory.resolve("Two.java"), source);
    assertThat(JavaFrontend.compile(List.of(first, second)).module().functions())
        .extracting(function -> function.name())
        .containsExactly("One.f", "Two.f");
  }

  @Test
  void unnamedVariablesDoNotClash() {
    String source =
        "class A { static int f(int[] a) { int n = 0; int _ = n++; for (int _ : a) for (int _ : a) n++; return n; } }";
    Interpreter interpreter = new Interpreter(JavaFrontend.compile(source, "A.java").module());
    assertThat(interpreter.call("A.f", (Object) new int[3])).hasToString("10");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "class A { static int f() { return 1 } }|1:37: syntax error: unexpected '}'; is a ';' missing?",
        "class A { static int f() { return 1; }|1:38: syntax error: unexpected end of the file",
        "class A { # }|1:11: syntax error: a stray character",
        "class A { /* }|1:15: syntax error: a stray character, or a quote or comment",
        "class A { static void f() {} static void f() {} }|1:42: A.f is defined twice",
        "class A extends B {} class B extends A {}|1:17: A inherits from itself",
      })
  void locatesBadInput(String source, String message) {
    assertThatThrownBy(
            () ->
                JavaFrontend.compile(
                    source
                        + (source.contains("extends")
                            ? " class C extends A { static int f() { return x; } }"
                            : ""),
                    "A.java"))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("A.java:" + message);
  }

  @Test
  void namesAFileThatIsMissingOrBinary(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("A.java");
    assertThatThrownBy(() -> JavaFrontend.compile(List.of(file)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("A.java");
    Files.write(
        file,
        new byte[] {(byte) 0xCA, (byte) 0xFE, (byte) 0xBA, (byte) 0xBE, 0, 0, 0, 61, 0, 0, 1});
    assertThatThrownBy(() -> JavaFrontend.compile(List.of(file)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("A.java");
  }

  private static final Charset WINDOWS = Charset.forName("windows-1252");

  private static List<Path> savedOnWindows(Path directory, String member) throws IOException {
    return List.of(
        Files.writeString(
            directory.resolve("A.java"), "class A {\r\n" + member + "\r\n}", WINDOWS));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "static int f() { return '€'; }",
        "static final char C = '€'; static int f() { return C; }",
        "static int f() { int größe = '€'; return größe; }",
        "@Name(\"€\") static int f() { return 8364; }",
        "static int f(@Name(\"€\") int... none) { return 8364; } static int f() { return 8364; }"
      })
  void aStrayByteThatWouldChangeTheResultIsRefused(String member, @TempDir Path directory)
      throws IOException {
    List<Path> files = savedOnWindows(directory, member);
    assertThatThrownBy(() -> JavaFrontend.compile(files))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("A.java:2:", "--encoding");
    assertThat(JavaFrontend.compile(files, WINDOWS).module())
        .hasToString(
            JavaFrontend.compile("class A {" + member + "}", "A.java").module().toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "// café",
        "/** Größe in €*/",
        "String s = \"café\"; char g() { return '€'; }",
        "static void main(String[] a) { System.out.println(\"5 €\"); }",
        "@SuppressWarnings(\"é\")"
      })
  void aStrayByteThatChangesNothingIsPassedOver(String member, @TempDir Path directory)
      throws IOException {
    List<Path> files = savedOnWindows(directory, member + "\nstatic int f() { return '\\uDFFF'; }");
    assertThat(new Interpreter(JavaFrontend.compile(files).module()).call("A.f"))
        .hasToString(String.valueOf(0xDFFF));
  }
}

package dev.flipbook.hosts.natives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import dev.flipbook.dump.read.Run;
import dev.flipbook.hosts.natives.compiler.Compilers;
import dev.flipbook.hosts.natives.watch.NativeWatch;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds a watched build to the plain one. */
class WatchBuildTest extends Builds {
  private Flags dump() {
    return Flags.NONE.with("dump", temporary.resolve("out").toString());
  }

  private Flags dumpAndTime() {
    return dump()
        .with("time", "")
        .with("json", "")
        .with("report", temporary.resolve("times").toString());
  }

  private Shell.Result watch(String compiler, Flags flags, boolean mayHook, String script) {
    NativeWatch watch =
        new NativeWatch(
            Compilers.known().named(List.of(compiler)),
            flags.with("attach", compiler),
            UnaryOperator.identity(),
            mayHook);
    Shell shell = Shell.in(project);
    for (Map.Entry<String, String> variable : watch.variables().entrySet()) {
      shell = shell.with(variable.getKey(), variable.getValue());
    }
    try {
      return shell.run("sh", "-c", script);
    } finally {
      watch.finish();
    }
  }

  /** Returns each run's name, and the units of the steps that changed its IR. */
  private List<String> runs() {
    List<String> runs = new ArrayList<>();
    for (Path directory : Run.runsIn(temporary.resolve("out"))) {
      try (Run run = Run.open(directory)) {
        assertThat(run.steps()).anyMatch(step -> run.changed(step).orElse(false));
        assertThat(run.notices()).noneMatch(notice -> notice.contains("threads"));
        runs.add(run.name().orElseThrow().replace(project + "/", ""));
      }
    }
    return runs;
  }

  private List<String> timedPasses() throws JsonParserException {
    return JsonParser.object().from(read(temporary.resolve("times"))).getArray("passes").stream()
        .map(row -> ((JsonObject) row).getString("pass"))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCompileIsReachedAndItsWordsStreamsAndStatusAreKept(boolean mayHook) {
    Installed.program("gcc");
    write("a \"b\".c", "int f(int x) { int unused; return x * N; }\n");
    write("more", "-DN='(1 + 1)' -Wall\n\"a \\\"b\\\".c\"");
    write("bad.c", "int g( {\n");
    String script = "gcc -O0 -c @more -o a.o; cksum <a.o; gcc -c bad.c";
    Shell.Result plain = sh(script);
    assertThat(plain.err()).contains("unused", "bad.c");
    assertThat(watch("gcc", dump(), mayHook, script)).isEqualTo(plain);
    assertThat(runs()).containsExactly("a \"b\".c");
  }

  @ParameterizedTest
  @CsvSource({
    "clang, clang-22, -g, InstCombinePass",
    "gcc, gcc, -g, ''",
    "gcc, gcc, -O2, ''",
    "clang, clang-14, -O2, InstCombinePass"
  })
  void aParallelBuildIsTheSameByteForByte(
      String compiler, String program, String option, String pass) throws JsonParserException {
    if (option.equals("-g")) {
      require(program, "make");
    } else {
      requireSlowest(program, "make");
    }
    copy("overflow");
    write("src/list.c", read(project.resolve("src/list.c")) + "static int unused;\n");
    String script =
        "make -s -B -j3 CC=" + program + " CFLAGS='-O2 -Wall " + option + "' && cksum src/*.o prog";
    Shell.Result plain = sh(script);
    assertThat(plain.err()).contains("unused");
    assertThat(watch(compiler, dumpAndTime(), true, script)).isEqualTo(plain);
    assertThat(runs()).containsExactly("src/hash.c", "src/list.c", "src/main.c");
    // GCC's clock may not tick in so small a compile.
    assertThat(timedPasses()).containsAll(pass.isEmpty() ? List.of() : List.of(pass));
  }

  @Test
  void cmakeStoresNothingOfOursAndItsTreeIsReached() {
    require("cmake", "ninja", "clang-22", "ccache");
    copy("alias");
    String script =
        "export CCACHE_DIR=\"$PWD/cache\"; CC=clang-22 cmake -G Ninja -DCMAKE_C_COMPILER_LAUNCHER=ccache -B build && ninja -C build";
    Flags narrow = dump().with("run", "bits.c|main.c").with("unit", "pun");
    assertThat(watch("clang", narrow, true, script).status()).isZero();
    assertThat(runs()).containsExactly("bits.c");
    try (Run run = Run.open(Run.runsIn(temporary.resolve("out")).get(0))) {
      assertThat(run.units()).containsExactly("pun");
    }
    assertThat(sh("grep -rlE '/flipbook[0-9]+/' build; find cache -name '*R'").out()).isEmpty();
  }

  @Test
  void theLinkOfThinLtoIsARun() {
    requireSlowest("clang-22", "ld.lld-22");
    copy("lto");
    String script = "clang-22 -O2 -flto=thin -fuse-ld=lld-22 add.c main.c -o prog && cksum prog";
    assertThat(watch("clang", dumpAndTime(), true, script)).isEqualTo(sh(script));
    assertThat(runs()).containsExactly("add.c", "main.c", "prog (link)");
  }

  @Test
  void cargoGetsTheSameCratesAndAVariableThatAShellWouldDrop() throws JsonParserException {
    requireSlowest("cargo");
    copy("crates");
    write(".cargo/config.toml", "[env]\nODD-NAME = \"kept\"\n");
    write(
        "src/main.rs",
        read(project.resolve("src/main.rs")) + "const _: &str = env!(\"ODD-NAME\");\n");
    String script = "rm -rf target; cargo build --release --offline -q && cksum target/release/app";
    Shell.Result plain = sh(script);
    assertThat(plain.status()).isZero();
    assertThat(watch("rustc", dumpAndTime(), true, script)).isEqualTo(plain);
    assertThat(runs()).containsExactly("app", "checks");
    assertThat(timedPasses()).contains("InstCombinePass");
  }

  @ParameterizedTest
  @CsvSource({
    "llvm, opt, 'opt-22 -O1 -S <wraps.ll | llc-22', InstCombinePass, stdin;stdin (2)",
    "mlir, mlir, mlir-opt-22 scale.mlir --canonicalize, Canonicalizer, scale.mlir"
  })
  void aToolKeepsItsInputAndOutput(
      String compiler, String fault, String script, String pass, String names)
      throws JsonParserException {
    require(script.split(" ", 2)[0]);
    copy(fault);
    assertThat(watch(compiler, dumpAndTime(), true, script)).isEqualTo(sh(script));
    assertThat(runs()).containsExactly(names.split(";", -1));
    assertThat(timedPasses()).contains(pass);
  }

  /** {@code expand-memcmp} runs between the two passes, and makes the loads and the xor. */
  @Test
  void theCodeGeneratorsMainPassesOnTheIrAreStepsWithTheirOwnWork() {
    require("clang-22");
    write(
        "a.c",
        """
        int g(int), memcmp(const void *, const void *, unsigned long);
        int f(long *a, int n) {
          for (int i = 0; i < n; i++) a[i * 3] = g(i);
          return memcmp(a, a + n, 12) == 0;
        }
        """);
    assertThat(watch("clang", dump(), true, "clang-22 -O2 -c a.c").status()).isZero();
    try (Run run = Run.open(Run.runsIn(temporary.resolve("out")).get(0))) {
      assertThat(diffOf(run, "loop-reduce")).contains("+  %lsr.iv = phi");
      assertThat(run.textAfter(run.select("codegenprepare").get(0)).orElseThrow()).contains("xor");
      assertThat(diffOf(run, "codegenprepare")).doesNotContainPattern("\\+.*xor");
    }
  }

  private static String diffOf(Run run, String pass) {
    return run.change(run.select(pass).get(0)).orElseThrow().unified("", "", false);
  }

  @Test
  void aFlagThatNeedsAJvmIsRefused() {
    assertThatThrownBy(() -> watch("gcc", dump().with("verify-each", ""), true, "true"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("--verify-each does not work with --attach gcc");
  }
}

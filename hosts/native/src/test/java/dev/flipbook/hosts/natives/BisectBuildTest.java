package dev.flipbook.hosts.natives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import dev.flipbook.hosts.natives.bisect.NativeBuild;
import dev.flipbook.hosts.natives.compiler.Compilers;
import dev.flipbook.hosts.natives.replay.ToolReducer;
import dev.flipbook.hosts.natives.replay.ToolReproducer;
import dev.flipbook.instruments.bisect.Bisect;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each expected pass was confirmed with the compiler's own switch, without Flipbook. */
class BisectBuildTest extends Builds {
  private final List<String> progress = new ArrayList<>();

  private Bisect bisect(String compiler, String script) {
    return Bisect.command(List.of("sh", "-c", "cd \"$0\" && " + script, project.toString()))
        .progress(progress::add)
        .build(NativeBuild.of(Compilers.known().named(List.of(compiler)), found()));
  }

  private Path found() {
    return temporary.resolve("what was found");
  }

  private static JsonObject answer(Bisect bisect) {
    try {
      return JsonParser.object().from(bisect.run().toJson());
    } catch (JsonParserException e) {
      throw new AssertionError(e);
    }
  }

  private JsonObject assertFinds(String compiler, String setting, String file, String step) {
    JsonObject answer = answer(bisect(compiler, setting + " sh test.sh"));
    assertThat(answer.getString("first_bad_file")).endsWith("/" + file);
    assertThat(answer.getString("first_bad_step")).matches("\\d+_" + step);
    assertThat(answer.getArray("first_bad_commands")).isNotEmpty();
    assertThat(answer.getString("effect")).contains("\n-");
    return answer;
  }

  private void run(JsonObject answer, String commands) {
    answer.getArray(commands).forEach(line -> assertThat(sh(line.toString()).status()).isZero());
  }

  @Test
  void clangUnderMake() {
    require("clang-22", "opt-22", "make");
    copy("overflow");
    JsonObject answer =
        assertFinds("clang", "CC=clang-22", "src/hash.c", "EarlyCSEPass on will_overflow");
    assertThat(answer.getString("first_bad_rewrite")).isEqualTo("early-cse#1");
    assertThat(answer.getString("effect")).contains("hash.c:6  return sum < x;");
    assertThat(answer.getBoolean("step_repeats")).isTrue();

    assertThat(project.resolve("src/hash.o")).as("an object of a trial").doesNotExist();
    assertThat(project.resolve("prog")).doesNotExist();
    run(answer, "last_good_commands");
    assertThat(sh("CC=clang-22 sh test.sh").status()).isZero();
    run(answer, "first_bad_commands");
    assertThat(sh("CC=clang-22 sh test.sh").status()).isOne();
  }

  @Test
  void gccWhenItTakesTwoFiles() {
    require("gcc");
    copy("pair");
    JsonObject answer = assertFinds("gcc", "CC=gcc", "right.c", "fre1 on right");
    assertThat(answer.getArray("other_bad_files")).singleElement().asString().endsWith("/left.c");
    run(answer, "last_good_commands");
    assertThat(sh("gcc left.o right.o main.o -o prog && ./prog").status()).isZero();
    run(answer, "first_bad_commands");
    assertThat(sh("gcc left.o right.o main.o -o prog && ./prog").status()).isOne();
  }

  @Test
  void rustcUnderCargo() {
    require("cargo");
    copy("crates");
    JsonObject answer =
        assertFinds("rustc", "", "checks/src/lib.rs", "EarlyCSEPass on checks::will_overflow");
    assertThat(sh("cargo build --release --offline").err())
        .as("the crate that a trial built is not fresh")
        .contains("Compiling checks")
        .doesNotContain("BISECT");
    Shell.Result byHand = sh(answer.getArray("first_bad_commands").getString(0));
    assertThat(byHand.status()).as("the crate reads a variable of cargo's").isZero();
    assertThat(byHand.err().lines()).isNotEmpty().allMatch(line -> line.startsWith("BISECT"));
  }

  @Test
  void optOnItsStandardInput() {
    require("opt-22", "lli-22");
    copy("opt");
    JsonObject answer = answer(bisect("llvm", "sh test.sh"));
    assertThat(answer.getString("first_bad_step")).isEqualTo("007_InstCombinePass on wraps");
    assertThat(ToolReproducer.open(found()).run(Duration.ofMinutes(1)).repeats()).isTrue();
  }

  @Test
  void mlirOpt() {
    require("mlir-opt-22");
    copy("mlir");
    assertThat(
            assertFinds("mlir", "", "scale.mlir", "canonicalize on scale")
                .getBoolean("step_repeats"))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "lto,      clang, clang-22, CC=clang-22 LTO=-flto=thin LINKER=-fuse-ld=lld-22, prog (link), EarlyCSEPass on wraps",
    "lto,      gcc,   gcc,        CC=gcc LTO=-flto,  prog (link), ccp2 on wraps",
    "alias,    clang, ninja,      CC=clang-22,       bits.c,      InstCombinePass on pun",
    "alias,    gcc,   ninja,      CC=gcc,            bits.c,      fre1 on pun",
    "restrict, clang, clang++-22, CXX=clang++-22,    shift.cpp,   InstCombinePass on row::exchange",
    "restrict, gcc,   g++,        CXX=g++,           shift.cpp,   fre1 on row::exchange",
    "overflow, clang, clang-14,   CC=clang-14,       src/hash.c,  EarlyCSEPass on will_overflow",
    "overflow, gcc,   gcc,        CC=gcc,            src/hash.c,  ccp1 on will_overflow",
    "borrows,  rustc, rustc,      '',                main.rs,     InstCombinePass on main::cells::exchange",
    "promise,  rustc, rustc,      '',                table.rs,    EarlyCSEPass on table::is_small",
    "shared,   rustc, rustup,     RUSTUP_TOOLCHAIN=nightly, peek.rs, GVN on peek::peek"
  })
  void morePrograms(
      String fault, String compiler, String needs, String setting, String file, String step) {
    requireSlowest(needs);
    Installed.require(
        !needs.equals("rustup") || sh("rustc +nightly -V").status() == 0,
        "no nightly rustc is installed");
    copy(fault);
    assertFinds(compiler, setting, file, step);
  }

  @Test
  void aPassThatCrashesIsFoundThoughTheTestCannotTellAndItsInputIsReduced() {
    requireSlowest("opt-22", "llvm-reduce-22");
    copy("opt");
    JsonObject answer =
        answer(
            bisect(
                "llvm",
                "LLVM_DISABLE_SYMBOLIZATION=1 opt-22 -passes='function(sroa),function(trigger-crash-function,gvn)' wraps.ll -o out.bc || exit 125"));
    assertThat(answer.getString("first_bad_step")).isEqualTo("004_trigger-crash-function on twice");
    assertThat(answer.getString("fault")).isEqualTo("crash");
    assertThat(ToolReducer.reduce(ToolReproducer.open(found()), Duration.ofMinutes(1), null).text())
        .containsOnlyOnce("define ");
  }

  @Test
  void aPassThatHangsIsFound() {
    requireSlowest("clang-22");
    write(
        "long.c",
        """
        void use(int);
        void quick(void) { use(1); }
        void endless(void) {
        #pragma clang loop unroll_count(900000)
          for (int i = 0; i < 900000; i++) use(i);
        }
        """);
    JsonObject answer =
        answer(
            bisect(
                    "clang",
                    "clang-22 -O2 -mllvm -pragma-unroll-threshold=999999999 -c long.c || exit 125")
                .timeout(Duration.ofSeconds(2)));
    assertThat(answer.getString("first_bad_step")).matches("\\d+_loop-unroll-full on endless");
    assertThat(answer.getString("fault")).isEqualTo("hang");
  }

  /** Without inlining the program does not link, and the test calls that bad. */
  @Test
  void aBuildThatFailsInATrialIsNeverBad() {
    requireSlowest("clang-22");
    copy("overflow");
    write("src/inline.c", "inline int one(void) { return 1; }\nint uses(void) { return one(); }\n");
    JsonObject answer =
        answer(
            bisect("clang", "clang-22 -O2 src/*.c -o prog && [ \"$(./prog)\" = '42 16777619 1' ]"));
    assertThat(progress).contains("run 3, every optional pass off: can't tell");
    assertThat(answer.getString("first_bad_file")).endsWith("hash.c");
    assertThat(answer.getString("first_bad_step")).endsWith("EarlyCSEPass on will_overflow");
  }

  /** The fault is in a tool whose output another file includes. */
  @Test
  void aStoredObjectIsNotUsedOnceItsHeaderHasChanged() {
    requireSlowest("gcc");
    copy("overflow");
    write(
        "tool.c",
        "#include <stdio.h>\nint will_overflow(int);\nint main(void) { printf(\"#define WRAPS %d\\n\", will_overflow(2147483642)); }\n");
    write("user.c", "#include \"made.h\"\nint main(void) { return !WRAPS; }\n");
    JsonObject answer =
        answer(
            bisect(
                "gcc",
                "gcc -O2 tool.c src/hash.c -o tool && ./tool >made.h && gcc -O2 user.c -o user && ./user"));
    assertThat(answer.getString("first_bad_step")).endsWith("ccp1 on will_overflow");
  }

  @Test
  void aTreeThatIsUpToDateIsSaidToBe() {
    require("gcc", "make");
    copy("overflow");
    sh("make CC=gcc");
    assertThatThrownBy(bisect("gcc", "CC=gcc sh test.sh")::run)
        .hasMessageContaining("It compiled nothing with gcc")
        .hasMessageContaining("clean first");
    assertThat(project.resolve("prog")).exists();
  }
}

package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code flipbook hooks}, which is told nothing about the compiler. */
class HooksTest {
  @TempDir Path directory;

  @Test
  void theProfileOfTheBestHookWorks() throws IOException {
    LongTests.require();
    Programs.compile(directory, Checkout.path("src/test/resources/Acme.java"));
    Hosts hosts = new Hosts(directory);
    List<String> acme = Shell.java("-cp", ".", "com.acme.Acme");
    Shell.Result result = hosts.flipbook("hooks --json -o acme.profile", acme);
    JsonNode best = new ObjectMapper().readTree(result.out()).path(0);
    assertThat(best.path("hook").asText()).as(result.err()).isEqualTo("com.acme.Acme$Phase#run");
    assertThat(best.path("ir").asText()).isEqualTo("arg1");
    assertThat(best.path("names"))
        .map(JsonNode::asText)
        .startsWith("Trim", "Acme.lambda", "Broken");
    assertThat(result.err()).contains("apap!!apap!!\n");
    hosts.flipbook("watch --attach acme.profile --dump out", acme);
    assertThat(directory.resolve("out/002_Broken.txt")).hasContent("apap");
  }

  @Test
  void aMethodReferenceIsNamedForItsMethod() throws IOException {
    LongTests.require();
    Programs.compile(directory, Checkout.path("src/test/resources/Blocks.java"));
    Shell.Result result =
        new Hosts(directory).flipbook("hooks", Shell.java("-cp", ".", "com.acme.Blocks"));
    assertThat(result.out())
        .as(result.err())
        .contains("4 passes: Blocks.thread, Renamer.rename, String.strip, Blocks.lambda\n");
  }

  @Test
  void aVisitorIsListedOnceAndWithADoubt() throws IOException {
    LongTests.requireSlowest();
    Files.writeString(
        directory.resolve("J.java"),
        "class J { int f(int[] a) { int s = 0; for (int x : a) s += x; return s; } }");
    Shell.Result result =
        new Hosts(directory)
            .flipbook("hooks --json", Shell.java("com.sun.tools.javac.Main", "J.java"));
    assertThat(new ObjectMapper().readTree(result.out()))
        .as(result.err())
        .filteredOn(each -> each.path("hook").asText().contains("JCTree$Visitor#"))
        .filteredOn(each -> each.path("ir_type").asText().contains("JCTree$"))
        .singleElement()
        .satisfies(each -> assertThat(each.path("doubt").asText()).contains("one kind of node"));
  }

  @Test
  void aCommandWithNoJvmIsBadInput() {
    LongTests.require();
    Shell.Result result = Shell.in(directory).flipbook("hooks", "--", "true");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("the command ran no JVM");
  }

  @ParameterizedTest
  @CsvSource({
    "scala2, scala.tools.nsc.Global$GlobalPhase#apply, typer",
    "scala3, dotty.tools.dotc.core.Phases$Phase#runOn, typer",
    "kotlin, org.jetbrains.kotlin.config.phaser.NamedCompilerPhase#invoke, ForLoopsLowering",
    "spark-3, org.apache.spark.sql.catalyst.rules.Rule#apply, ColumnPruning",
    "trino, io.trino.sql.planner.optimizations.PlanOptimizer#optimize, PredicatePushDown",
    "closure, com.google.javascript.jscomp.CompilerPass#process, inlineFunctions",
    "groovy, org.codehaus.groovy.control.CompilationUnit$PhaseOperation#doPhaseOperation, lambda",
    "proguard, proguard.pass.Pass#execute, Shrinker",
    "ecj, org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration#resolve, analyseCode"
  })
  void theRightHookOfARealCompilerIsAmongTheFirstThree(String host, String hook, String pass)
      throws IOException {
    LongTests.requireSlowest();
    Hosts hosts = new Hosts(directory);
    Shell.Result result = hosts.flipbook("hooks --json -o found.profile", hosts.compile(host, "a"));
    assertThat(new ObjectMapper().readTree(result.out()).findValuesAsText("hook").stream().limit(3))
        .as(result.err())
        .contains(hook);
    Shell.Result timed =
        hosts.flipbook("watch --attach found.profile --time", hosts.compile(host, "b"));
    assertThat(timed.status()).isZero();
    assertThat(timed.err()).contains(pass + ": ").doesNotContain("warning: the hook");
  }
}

package dev.flipbook.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.flipbook.driver.TestFile;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Has JUnit run a user's tests, all at once, and looks at how each ended. */
class FlipbookExtensionTest {
  @TempDir static Path files;
  @TempDir static Path output;
  private static final Map<String, TestExecutionResult> RESULTS = new HashMap<>();

  @ExtendWith(FlipbookExtension.class)
  static class Sample {
    private static String apply(Pass<StringBuilder> pass, String text) {
      return pass.apply(new StringBuilder(text)).toString();
    }

    @Test
    void passes() {
      assertEquals("a!", apply(Words.SHOUT, "a"));
      assertEquals("Sample.passes", PassContext.current().name().orElseThrow());
    }

    @Test
    void wrongAnswer() {
      try (PassContext own = PassContext.builder().ignoreOutsideFlags().enter()) {
        assertEquals("b", apply(Words.REVERSE, apply(Words.SHOUT, "a")));
      }
    }

    @Test
    void namedRun() {
      String answer;
      try (PassContext own = PassContext.builder().name("request").enter()) {
        answer = apply(Words.SHOUT, "a");
      }
      assertEquals("b", answer);
    }

    @Test
    void invalidOutput() {
      apply(Words.ASK, "a");
    }

    @Test
    void invalidInput() {
      apply(Words.SHOUT, "?");
    }

    @Test
    void staleAnalysis() {
      apply(Words.LIAR, "a");
    }

    @Test
    void crash() {
      apply(Pass.of("cut", ir -> ir.deleteCharAt(9)), "a");
    }

    @Test
    void noPass() {
      throw new IllegalStateException("no pass ran");
    }

    @Test
    void aborted() {
      abort(apply(Words.SHOUT, "a"));
    }

    @ParameterizedTest(name = "../same")
    @ValueSource(strings = {"a", "b"})
    void twice(String text) {
      assertEquals("a!", apply(Words.SHOUT, text));
    }

    @TestFactory
    Stream<DynamicTest> files() {
      return PassTests.in(files);
    }
  }

  @BeforeAll
  static void runTheSample() throws IOException {
    Files.writeString(files.resolve("good.words"), "RUN: --passes shout\nab\nCHECK: ab!\n");
    Files.writeString(files.resolve("bad.words"), "RUN: --passes shout,reverse\nab\nCHECK: ab!\n");
    Files.writeString(files.resolve("invalid.words"), "RUN: --passes ask\nab\nCHECK: ab?\n");
    Files.writeString(files.resolve("notes.txt"), "Not a test.\n");
    EngineTestKit.engine("junit-jupiter")
        .selectors(selectClass(Sample.class))
        .configurationParameter("flipbook.junit.output", output.toString())
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "true")
        .configurationParameter("junit.jupiter.execution.parallel.mode.default", "concurrent")
        .execute()
        .testEvents()
        .finished()
        .stream()
        .forEach(
            event ->
                RESULTS.merge(
                    event.getTestDescriptor().getDisplayName().replace("()", ""),
                    event.getRequiredPayload(TestExecutionResult.class),
                    (one, other) -> one.getThrowable().isPresent() ? one : other));
  }

  private static Throwable failure(String test) {
    return RESULTS.get(test).getThrowable().orElseThrow();
  }

  private static String line(String test, String label) {
    return Pattern.compile("(?m)^" + label + ": (.*)")
        .matcher(failure(test).getMessage())
        .results()
        .findFirst()
        .orElseThrow(() -> new AssertionError(failure(test)))
        .group(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "wrongAnswer|expected: <b> but was: <!a>|shout reverse",
        "namedRun|expected: <b> but was: <a!>|shout",
        "invalidOutput|step 000_ask left the IR invalid: it has a question mark|ask",
        "invalidInput|already invalid before step 000_shout|shout",
        "staleAnalysis|length|liar",
        "crash|StringIndexOutOfBoundsException|cut",
        "../same|but was: <b!>|shout",
        "bad.words|step 001_reverse removed the expected text|shout reverse",
        "invalid.words|left the IR invalid|ask"
      })
  void aFailureSaysWhyAndWhereItsDumpAndPageAre(String test, String why, String steps) {
    assertThat(failure(test)).hasMessageContaining(why);
    Path dump = Path.of(line(test, "dump"));
    assertThat(dump.getParent()).hasParent(output);
    try (Run run = Run.open(dump)) {
      assertThat(run.steps()).extracting(RunStep::name).containsExactly(steps.split(" ", -1));
    }
    assertThat(Path.of(URI.create(line(test, "page"))))
        .content()
        .containsIgnoringCase("<!doctype html>");
  }

  @Test
  void aTestThatDoesNotFailLeavesNothing() {
    assertThat(RESULTS.get("passes").getThrowable()).isEmpty();
    assertThat(RESULTS.get("good.words").getThrowable()).isEmpty();
    assertThat(failure("aborted")).isInstanceOf(TestAbortedException.class).hasMessage("a!");
    assertThat(output.toFile().list()).hasSize(9);
  }

  @Test
  void aFailureKeepsItsKind() {
    assertThat(failure("wrongAnswer"))
        .isInstanceOfSatisfying(
            AssertionFailedError.class,
            e ->
                assertThat(List.of(e.getExpected().getValue(), e.getActual().getValue()))
                    .containsExactly("b", "!a"));
    assertThat(failure("crash"))
        .isNotInstanceOf(AssertionError.class)
        .hasCauseInstanceOf(StringIndexOutOfBoundsException.class);
    assertThat(failure("noPass"))
        .isInstanceOf(IllegalStateException.class)
        .hasMessage("no pass ran");
  }

  @Test
  void aDirectoryWithNoTestIsAnError(@TempDir Path empty) {
    assertThatThrownBy(() -> PassTests.in(empty))
        .hasMessage(empty + ": holds no test; expected a .words file");
  }

  @Test
  void aRerunRemovesOnlyWhatTheLastRunWrote(@TempDir Path root) throws IOException {
    EngineTestKit.Builder test =
        EngineTestKit.engine("junit-jupiter")
            .selectors(selectMethod(Sample.class, "namedRun"))
            .configurationParameter("flipbook.junit.output", root.toString());
    test.execute();
    Path own = root.resolve(root.toFile().list()[0]);
    Path notes = Files.writeString(own.resolve("request/notes.txt"), "mine");
    test.execute();
    assertThat(notes).hasContent("mine");
    assertThat(own.toFile().list())
        .containsExactlyInAnyOrder(".flipbook-written", "request", "request.html");
  }

  @Test
  void anUpdateLosesNoTextThatSharesALineWithACheck(@TempDir Path tests) throws IOException {
    String text = "RUN: --passes shout\nab\ncd CHECK: old\n";
    Path file = Files.writeString(tests.resolve("a.words"), text);
    assertThatThrownBy(new TestFile(file, UTF_8, List.of())::update)
        .hasMessageContaining("a.words:3:1: --update would lose the text before this check");
    assertThat(file).hasContent(text);
  }
}

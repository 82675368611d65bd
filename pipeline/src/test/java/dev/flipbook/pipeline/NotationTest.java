package dev.flipbook.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The two small languages: pipeline strings and lists of flags. */
class NotationTest extends Fixture {
  private final PassCatalog<String> catalog =
      PassCatalog.of(
          List.of(
              append("dce"),
              ScopeTest.REPEAT,
              Pass.of("cut", ir -> ir.substring(0, Math.min(4, ir.length())))));

  @Test
  void aPipelineStringRunsAndRoundTrips() {
    Pass<String> pipeline =
        catalog.parse(" dce , repeat{ times = 3 },fixpoint{max=4}(cut,fixpoint(cut))", "p");
    assertThat(pipeline.apply("")).isEqualTo("dced");
    assertThat(pipeline).hasToString("dce,repeat{times=3},fixpoint{max=4}(cut,fixpoint(cut))");
    assertThat(
            Sequential.of(
                    "s", append("a"), Fixpoint.of("f", append(PassInfo.of("h").withOptLevel(2))))
                .describe(1))
        .isEqualTo("a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "dce,dec|p:1:5: unknown pass 'dec'; did you mean 'dce'?",
        "dce,|p:1:5: expected a pass name",
        "fixpoint(dce|p:1:13: expected ')'",
        "dce)|p:1:4: expected ',' or the end",
        "repeat{times=0}|p:1:8: bad value '0' for times",
        "fixpoint{n=1}(dce)|p:1:10: fixpoint has no option 'n'"
      })
  void aBadPipelineStringGetsItsColumn(String text, String message) {
    assertThatThrownBy(() -> catalog.parse(text, "p"))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void deepNestingIsRefused() {
    assertThat(catalog.parse("fixpoint(".repeat(100) + "cut" + ")".repeat(100), "p").apply("a"))
        .isEqualTo("a");
    assertThatThrownBy(() -> catalog.parse("fixpoint(".repeat(100_000), "p"))
        .hasMessageContaining("limit of 100");
  }

  @Provide
  Arbitrary<String> soup() {
    return Arbitraries.of(
            "dce",
            "repeat",
            "fixpoint",
            "times",
            "max",
            "unit",
            "json",
            "disable",
            "3",
            "-",
            ",",
            ",",
            "(",
            ")",
            "{",
            "}",
            "=",
            " ",
            "\"",
            "'",
            "\n",
            "\r",
            "#",
            "é",
            "\uD83D",
            "\0")
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "2", tries = 4000)
  void anyTextGivesAResultOrALocatedError(@ForAll("soup") String text) {
    for (Function<String, Object> parser :
        List.<Function<String, Object>>of(
            each -> catalog.parse(each, "p"), each -> Flags.parse(each, "p"))) {
      try {
        String printed = parser.apply(text).toString();
        assertThat(parser.apply(printed)).hasToString(printed);
      } catch (InputException e) {
        assertThat(e.getMessage()).containsPattern("^p:\\d+:\\d+: ");
      }
    }
  }

  @Property(seed = "3", tries = 300)
  void anyValueSurvivesTheFlagsText(
      @ForAll @Size(max = 3) List<@net.jqwik.api.From("soup") String> values) {
    List<String> given = values.stream().filter(value -> !value.isEmpty()).toList();
    Flags flags = Flags.NONE;
    for (String value : given) {
      flags = flags.with("disable", value);
    }
    assertThat(Flags.parse(flags.toString(), "p").values("disable")).isEqualTo(given);
  }

  @Test
  void badFlagsAreExplained() {
    assertThatThrownBy(() -> Flags.parse("json,dissable=a", "FLIPBOOK"))
        .hasMessageStartingWith(
            "FLIPBOOK:1:6: unknown key 'dissable' (did you mean 'disable'?); the keys are disable, require, unit");
    assertThatThrownBy(() -> Flags.parse("json=1", "F"))
        .hasMessageContaining("json takes no value");
    assertThatThrownBy(() -> Flags.parse("disable", "F"))
        .hasMessageContaining("disable needs a value: disable=PASS");
    assertThatThrownBy(() -> Flags.parse("unit=(", "F").units())
        .hasMessageStartingWith("bad value '(' for unit: Unclosed group");
  }

  @Test
  void unitPatternsMatchWholeWords() {
    Predicate<String> units = Flags.parse("unit=sum,unit='g{1,2}'", "F").units().orElseThrow();
    assertThat(
            Stream.of(
                    "sum",
                    "K.sum",
                    "K.sum-int",
                    "<K: int sum()>",
                    "sumSquares",
                    "checksum",
                    "gg",
                    "ggg")
                .filter(units))
        .containsExactly("sum", "K.sum", "K.sum-int", "<K: int sum()>", "gg");
  }

  @Test
  void flagsConfigureAContext() {
    Pass<String> pipeline =
        Sequential.of("s", append("a"), append(PassInfo.of("h").withOptLevel(3)));
    assertThat(run(context().flags(Flags.parse("disable=a, require=h", "F")), pipeline))
        .isEqualTo("h");
  }

  @Test
  void theCaretLinesUpUnderTabsAndLongLinesAreCut() {
    assertThat(InputException.at("f", "a\r\n\tb c", 6, "bad"))
        .hasMessage("f:2:4: bad\n\tb c\n\t  ^");
    assertThat(InputException.at("f", "x".repeat(1000), 1, 501, "bad"))
        .hasMessage("f:1:501: bad\n" + "x".repeat(120) + "\n" + " ".repeat(60) + "^");
  }

  @Test
  void aNestingWithNoProviderSaysWhatIsMissing() {
    Nesting<String> words =
        Nesting.of("word", StringBuilder.class, inner -> Pass.of("never", ir -> ir));
    assertThatThrownBy(
            () -> PassCatalog.<String>of(List.of()).with(words).parse("word(fold)", "--passes"))
        .hasMessageStartingWith(
            "--passes:1:5: word(...) has no passes: list a second PassProvider, for the class of one word");
  }

  @Test
  void aQuotedLineCannotCommandATerminalAndKeepsItsColumns() {
    String line = "a\033" + (char) 0x9b + (char) 0x202e + "\tb";
    assertThat(InputException.at("f", line, 1, 6, "bad"))
        .hasMessage("f:1:6: bad\na???\tb\n    \t^");
  }
}

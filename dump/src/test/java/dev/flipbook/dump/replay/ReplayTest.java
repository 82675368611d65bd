package dev.flipbook.dump.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.dump.SaveReproducer;
import dev.flipbook.pipeline.Flag;
import dev.flipbook.pipeline.FlagProvider;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Option;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.PassProvider;
import dev.flipbook.pipeline.Step;
import dev.flipbook.pipeline.StepRejectedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

public class ReplayTest {
  private static final Option<Integer> MOST = Option.ofInt("most", 99, 0, 99);

  /** Spoils its input, then fails if that had too many x's, or in another way if it had none. */
  private static final Pass<StringBuilder> SPOIL =
      Pass.<StringBuilder>withScope(
              PassInfo.of("spoil").withOptions(MOST),
              (ir, scope) -> {
                long count = ir.chars().filter(c -> c == 'x').count();
                ir.setLength(0);
                if (count == 0) {
                  throw new IllegalStateException("none");
                }
                if (count > scope.get(MOST)) {
                  throw new IllegalStateException("too many");
                }
                return ir;
              })
          .requiring(Pass.of("prepare", ir -> ir.append("x\r\n")));

  private static final Pass<StringBuilder> DOUBLE = Pass.of("double", ir -> ir.append(ir));

  @TempDir Path directory;
  private final List<String> warnings = new ArrayList<>();

  /** Offers the pass, and is the adapter of its mutable IR. */
  public static final class Provider
      implements PassProvider<StringBuilder>,
          IrAdapter.Parsing<StringBuilder>,
          IrAdapter.Verifying<StringBuilder>,
          IrAdapter.Shrinking<StringBuilder> {
    @Override
    public Class<StringBuilder> type() {
      return StringBuilder.class;
    }

    @Override
    public List<Pass<StringBuilder>> passes() {
      return List.of(SPOIL, DOUBLE);
    }

    @Override
    public String print(StringBuilder ir) {
      return ir.toString();
    }

    @Override
    public StringBuilder parse(String text, String origin) {
      return new StringBuilder(text);
    }

    @Override
    public Optional<String> verify(StringBuilder ir) {
      return ir.indexOf("(") >= 0 == ir.indexOf(")") >= 0
          ? Optional.empty()
          : Optional.of("a bracket has no partner");
    }

    @Override
    public Stream<StringBuilder> shrink(StringBuilder ir) {
      return IntStream.range(0, ir.length()).mapToObj(i -> new StringBuilder(ir).deleteCharAt(i));
    }
  }

  private void crash(PassContext.Builder builder) {
    crash(builder, "axbx");
  }

  private void crash(PassContext.Builder builder, String input) {
    try (PassContext context =
        builder.warnings(warnings::add).instruments(new SaveReproducer(directory)).enter()) {
      Pass<StringBuilder> outer = Pass.of("outer", SPOIL.with("most", "1")::apply);
      assertThatThrownBy(() -> outer.apply(new StringBuilder(input))).hasMessage("too many");
    }
  }

  @Test
  void theInnermostStepOfAMutableIrIsSavedReplayedAndReduced() {
    crash(PassContext.builder().adapter(new Provider()));
    assertThat(warnings)
        .containsExactly("step 002_spoil failed; its reproducer is in " + directory);
    Replay replay = Replay.open(directory);
    assertThat(List.of(replay.step(), replay.pass(), replay.failure()))
        .containsExactly("002_spoil", "spoil", "java.lang.IllegalStateException: too many");
    assertThat(replay.input()).isEqualTo("axbxx\r\n");
    assertThatThrownBy(replay::run).hasMessage("too many");
    assertThat(replay.reduce().text()).isEqualTo("xx");
  }

  @ParameterizedTest
  @CsvSource({"(axbx),(x)x", "(axbx,xx"})
  void aValidInputIsReducedOnlyToAValidOne(String input, String reduced) {
    crash(PassContext.builder().adapter(new Provider()), input);
    assertThat(Replay.open(directory).reduce().text()).isEqualTo(reduced);
  }

  @Test
  void aLaterFailureTakesThePlaceOfAnEarlierOne() {
    try (PassContext context =
        PassContext.builder()
            .warnings(warnings::add)
            .instruments(new SaveReproducer(directory))
            .enter()) {
      for (String name : List.of("first", "../second")) {
        assertThatThrownBy(() -> Pass.<String>of(name, ir -> ir.substring(9)).apply("ir"))
            .isInstanceOf(IndexOutOfBoundsException.class);
      }
    }
    assertThat(directory.toFile().list())
        .containsExactlyInAnyOrder("reproducer.json", "001_.._second.input.txt");
    assertThatThrownBy(() -> Replay.open(directory))
        .hasMessageContaining("'../second' is not known here");
  }

  @Test
  void anIrThatCannotBeParsedSaysSo() {
    crash(PassContext.builder());
    assertThatThrownBy(() -> Replay.open(directory)).hasMessageContaining("IrAdapter.Parsing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "\"version\":1|\"version\":2|needs a newer Flipbook",
        "\"pass\"|\"p\"|expected a member \"pass\"",
        "flipbook-reproducer|other|is not a Flipbook reproducer",
        "\"input\":\"|\"input\":\"../|in the same directory",
        "\"opt_level\":2|\"opt_level\":\"2\"|\"opt_level\" has the wrong type",
        "\"version\":1|\"version\":?|:1:43: this is not valid JSON",
        "\"opt_level\":2|\"opt_level\":|not valid JSON"
      })
  void aDamagedReproducerIsExplained(String from, String to, String cause) throws IOException {
    crash(PassContext.builder().adapter(new Provider()));
    Path file = directory.resolve("reproducer.json");
    Files.writeString(file, Files.readString(file).replace(from, to));
    assertThatThrownBy(() -> Replay.open(directory))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }

  @Test
  void aParentThatWrapsTheFailureDoesNotTakeItsPlace() {
    Pass<String> inner = Pass.of("inner", ir -> ir.substring(9));
    Pass<String> outer =
        Pass.of(
            "outer",
            ir -> {
              try {
                return inner.apply(ir);
              } catch (IndexOutOfBoundsException e) {
                throw new IllegalStateException("while compiling", e);
              }
            });
    try (PassContext context = saving()) {
      assertThatThrownBy(() -> outer.apply("ir")).hasMessage("while compiling");
    }
    assertThat(directory.toFile().list())
        .containsExactlyInAnyOrder("reproducer.json", "001_inner.input.txt");
  }

  @Test
  void ofNestedStepsThatAreInterruptedTheInnermostIsSaved() {
    Pass<String> inner =
        Pass.of(
            "inner",
            ir -> {
              PassContext.current().close();
              return ir;
            });
    try (PassContext context = saving()) {
      Pass.<String>of("outer", inner::apply).apply("ir");
    }
    assertThat(directory.toFile().list())
        .containsExactlyInAnyOrder("reproducer.json", "001_inner.input.txt");
  }

  private PassContext saving() {
    return PassContext.builder()
        .warnings(warnings::add)
        .instruments(new SaveReproducer(directory))
        .enter();
  }

  @Test
  void anAdapterThatIsGoneGivesWayToTheOneListedForItsIr() throws IOException {
    try (PassContext context = saving()) {
      assertThatThrownBy(() -> Pass.<String>of("p", ir -> ir.substring(9)).apply("ir"))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
    Path file = directory.resolve("reproducer.json");
    Files.writeString(file, Files.readString(file).replace("TextAdapter", "Gone"));
    assertThat(RecordedAdapter.find(ReproducerReader.read(file)).parse("text", "test"))
        .isEqualTo("text");
    Files.writeString(file, Files.readString(file).replace("java.lang.String\"", "my.Ir\""));
    assertThatThrownBy(() -> Replay.open(directory))
        .hasMessageContaining("Gone, is not known here");
  }

  @ParameterizedTest
  @CsvSource({
    "lint,is not known here",
    "limit,is not known here",
    "limit=x,bad value",
    "dump=out,may name no file"
  })
  void aCheckThatCannotBeRepeatedIsNeverTakenToHavePassed(String check, String cause)
      throws IOException {
    crash(PassContext.builder().adapter(new Provider()));
    Path file = directory.resolve("reproducer.json");
    Files.writeString(
        file, Files.readString(file).replace("\"check\":\"\"", "\"check\":\"" + check + "\""));
    assertThatThrownBy(() -> Replay.open(directory)).hasMessageContainingAll(check, cause);
  }

  /** A user's check, which takes a value and words its verdict by the input. */
  public static final class MaxSize implements FlagProvider {
    @Override
    public List<Flag> flags() {
      return List.of(Flag.of("test.max-size", "N", "Reject a long IR."));
    }

    @Override
    public void configure(Flags flags, PassContext.Builder context) {
      flags
          .value("test.max-size", Integer::valueOf)
          .ifPresent(
              most ->
                  context.instruments(
                      new PassInstrument() {
                        @Override
                        public void afterPass(Step step, IrView ir) {
                          if (ir.text().length() > most) {
                            throw new StepRejectedException(
                                "test.max-size=" + most, ir.text().length() + " characters");
                          }
                        }
                      }));
    }
  }

  @Test
  void aUsersCheckIsRepeatedWithItsValue() {
    try (PassContext context =
        PassContext.builder()
            .adapter(new Provider())
            .warnings(warnings::add)
            .flags(Flags.parse("test.max-size=5", "test").with("reproducer", directory.toString()))
            .enter()) {
      assertThatThrownBy(() -> DOUBLE.apply(new StringBuilder("aaaaaaaa")))
          .hasMessage("16 characters");
    }
    assertThat(Replay.open(directory).reduce().text()).isEqualTo("aaa");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPushedStepKeepsItsReproducerWhenTheFailurePassesThrough(boolean outerIsAPass) {
    try (PassContext context =
        PassContext.builder()
            .warnings(warnings::add)
            .instruments(new SaveReproducer(directory))
            .enter()) {
      Runnable inner =
          () ->
              context
                  .ask(PassInfo.of("inner"), "f", null, () -> "small")
                  .run(() -> "small", () -> SPOIL.withoutPrerequisites().with("most", "x"));
      Runnable outer =
          outerIsAPass
              ? () ->
                  Pass.<String>of(
                          "outer",
                          ir -> {
                            inner.run();
                            return ir;
                          })
                      .apply("large")
              : () ->
                  context
                      .ask(PassInfo.of("outer"), "", null, () -> "large")
                      .run(() -> "large", inner);
      assertThatThrownBy(outer::run).hasMessageContaining("bad value");
    }
    assertThat(directory.resolve("001_inner.input.txt")).hasContent("small");
    assertThat(warnings).hasSize(1);
  }
}

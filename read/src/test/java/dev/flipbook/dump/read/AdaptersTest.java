package dev.flipbook.dump.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.instruments.PrintChanged;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Dumps of IRs that have no adapter, a failing one, or several. */
class AdaptersTest {
  @TempDir Path out;
  private final List<String> warnings = new ArrayList<>();

  private static final class Node {
    int value;
  }

  private record Tree(String name, Node root) {}

  private PassContext.Builder context(DumpIR.Builder dump) {
    return PassContext.builder().name("run").warnings(warnings::add).instruments(dump.build());
  }

  private static List<Optional<Boolean>> changes(Run run) {
    return run.steps().stream().map(run::changed).toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anIrThatCannotBePrintedCostsOnlyItsOwnSteps(boolean recorder) {
    DumpIR.Builder dump = recorder ? DumpIR.builder(out).onlyIfFailed() : DumpIR.builder(out);
    IrAdapter<Integer> inverse = IrAdapter.of(Integer.class, "txt", ir -> "" + 12 / ir);
    try (PassContext context = context(dump).adapter(inverse).enter()) {
      Pass.<Integer>of("double", ir -> 2 * ir).apply(1);
      Pass.<Runnable>of("plain", ir -> ir).then(Pass.of("plain", ir -> ir)).apply(() -> {});
      Pass.<Integer>of("zero", ir -> 0).then(Pass.of("three", ir -> 3)).apply(2);
      context.failRun();
    }
    try (Run run = Run.open(out)) {
      assertThat(run.isUnfinished()).isFalse();
      assertThat(run.steps())
          .map(step -> run.textAfter(step).orElse("none"))
          .containsExactly("6", "none", "none", "none", "4");
      assertThat(changes(run).subList(1, 5)).containsOnly(Optional.empty());
    }
    assertThat(warnings)
        .filteredOn(warning -> warning.contains("without their IR"))
        .satisfiesExactly(
            first -> assertThat(first).contains("Lambda", "fields"),
            second -> assertThat(second).contains("Integer", "ArithmeticException"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void identitiesProveNeitherThatTheIrChangedNorThatItDidNot(boolean alsoPrinted)
      throws IOException {
    PassContext.Builder builder =
        context(DumpIR.builder(out)).adapter(IrAdapter.of(Tree.class, "txt", Tree::toString));
    if (alsoPrinted) {
      builder.instruments(new PrintChanged(new StringBuilder()));
    }
    Pass<Tree> mutate =
        Pass.of(
            "mutate",
            ir -> {
              ir.root.value++;
              return ir;
            });
    Tree tree = new Tree("a", new Node());
    try (PassContext context = builder.enter()) {
      Pass.<Tree>of("copy", ir -> new Tree(ir.name, new Node())).apply(tree);
      mutate.apply(tree);
      Pass.<Tree>of("rename", ir -> new Tree("b", ir.root)).apply(tree);
      Pass.<List<String>>of("mail", ir -> ir).apply(List.of("me@bad", "java.lang.String@1f"));
    }
    assertThat(tree.root.value).isEqualTo(1);
    assertThat(Files.readAllLines(out.resolve(".flipbook/manifest.jsonl")).get(2))
        .contains("\"changed\":null");
    try (Run run = Run.open(out)) {
      assertThat(changes(run))
          .containsExactly(
              Optional.empty(), Optional.empty(), Optional.of(true), Optional.of(false));
    }
    assertThat(warnings).singleElement().asString().contains("can't tell", "$Node");
  }

  private record Renaming<T>(Class<T> type, List<String> renamable) implements IrAdapter<T> {
    @Override
    public String print(T ir) {
      return "a" + ir + " = load\nuse a" + ir + "\n";
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "b\\d+"})
  void adaptersWithOneExtensionKeepTheirOwnRenamableNames(String other) {
    Pass<Integer> renumber = Pass.of("renumber", ir -> ir + 1);
    Pass<Long> change = Pass.of("change", ir -> ir + 1);
    try (PassContext context =
        context(DumpIR.builder(out))
            .adapter(new Renaming<>(Integer.class, List.of("a\\d+")))
            .adapter(new Renaming<>(Long.class, other.isEmpty() ? List.of() : List.of(other)))
            .enter()) {
      renumber.apply(1);
      change.apply(2L);
      renumber.apply(3);
    }
    try (Run run = Run.open(out).ignoringRenames()) {
      assertThat(changes(run))
          .containsExactly(Optional.of(false), Optional.of(true), Optional.of(false));
    }
  }
}

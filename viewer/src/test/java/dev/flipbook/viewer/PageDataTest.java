package dev.flipbook.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.format.flipbook.FlipbookFormat;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.listing.Mask;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Sequential;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageDataTest {
  @TempDir Path dump;

  @Test
  void aboveTheLimitOnChangedLinesOnlyTheHistoryIsLeftOut() throws IOException {
    try (PassContext context = PassContext.builder().instruments(new DumpIR(dump)).enter()) {
      Pass<String> grow = Pass.of("grow", ir -> ir + "line\n");
      Pass<String> all = Sequential.of("all", grow, Pass.of("idle", ir -> ir), grow);
      context.check(all);
      all.apply("line\n");
    }
    try (Input input = new Input(dump, UTF_8, progress -> {})) {
      History history = requireNonNull(new FlipbookFormat().readDirectory(input));
      RunView run = new RunView(dump, history, List.of(), progress -> {});
      // The two steps that changed the text left 2 and 3 lines.
      assertLimit(Subject.of(run), 5, "blame", "origins", "values", "spellings");
      assertLimit(TwoRuns.of(run, run), 10, "blame", "origins", "values", "spellings");
    }
  }

  @Test
  void whatTheRunsPatternsMatchIsNoChangeInEitherMode() throws IOException {
    try (PassContext context = PassContext.builder().instruments(new DumpIR(dump)).enter()) {
      Pass<String> move = Pass.of("move", ir -> "load 0x2f\n");
      context.check(move);
      move.apply("load 0x1e\n");
    }
    try (Input input = new Input(dump, UTF_8, progress -> {})) {
      History history = requireNonNull(new FlipbookFormat().readDirectory(input));
      RunView plain = new RunView(dump, history, List.of(), progress -> {});
      RunView masked = plain.with(new Mask(List.of(Pattern.compile("0x\\w+")), false));
      // The kinds and lengths of one run of lines in each mode: the same, for one line.
      assertThat(part(PageData.of(Subject.of(masked), SourceFiles.NAMED_LINES, 9), "diffs"))
          .isEqualTo("\2\0\1".repeat(2));
      assertThat(part(PageData.of(Subject.of(plain), SourceFiles.NAMED_LINES, 9), "diffs"))
          .isEqualTo("\4\1\1\2\1".repeat(2));
    }
  }

  private static void assertLimit(Subject subject, int lines, String... history)
      throws IOException {
    Map<String, byte[]> whole = PageData.of(subject, SourceFiles.NAMED_LINES, lines);
    Map<String, byte[]> cut = PageData.of(subject, SourceFiles.NAMED_LINES, lines - 1);
    assertThat(whole.keySet())
        .filteredOn(part -> !cut.containsKey(part))
        .containsExactlyInAnyOrder(history);
    assertThat(part(whole, "about")).doesNotContain("too large");
    assertThat(part(cut, "about")).contains("too large for the page to hold blame");
  }

  private static String part(Map<String, byte[]> parts, String name) throws IOException {
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(requireNonNull(parts.get(name))))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}

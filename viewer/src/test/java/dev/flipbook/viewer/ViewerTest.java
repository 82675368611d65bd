package dev.flipbook.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.flipbook.dump.DumpIR;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Sequential;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The viewer's data holds every text of the run. The browser's tests cover what is done with it.
 */
class ViewerTest {
  @TempDir Path dump;

  private Run run(String input, List<Pass<String>> passes) {
    try (PassContext context =
        PassContext.builder()
            .adapter(IrAdapter.of(String.class, "ir", ir -> ir))
            .instruments(new DumpIR(dump))
            .enter()) {
      Sequential.of("all", passes).apply(input);
    }
    return Run.open(dump);
  }

  private static Pass<String> replacing(String name, String from, String to) {
    return Pass.of(name, ir -> ir.replace(from, to));
  }

  static byte[] part(String page, String name) throws IOException {
    Matcher element = Pattern.compile("id=\"data-" + name + "\">([^<]*)<").matcher(page);
    assertThat(element.find()).as(name).isTrue();
    try (InputStream in =
        new GZIPInputStream(
            new ByteArrayInputStream(Base64.getDecoder().decode(element.group(1))))) {
      return in.readAllBytes();
    }
  }

  private static int number(ByteBuffer in) {
    int next = in.get();
    return next >= 0 ? next : (next & 0x7f) | number(in) << 7;
  }

  private static List<List<Integer>> versions(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    List<List<Integer>> all = new ArrayList<>();
    int id = 0;
    while (in.hasRemaining()) {
      int back = number(in);
      List<Integer> ids = new ArrayList<>(back == 0 ? List.of() : all.get(all.size() - back));
      int position = 0;
      for (int edits = number(in); edits > 0; edits--) {
        position += number(in);
        ids.subList(position, position + number(in)).clear();
        for (int inserted = number(in); inserted > 0; inserted--) {
          int step = number(in);
          id += (step >>> 1) ^ -(step & 1);
          ids.add(position++, id);
        }
      }
      all.add(ids);
    }
    return all;
  }

  @Test
  void everyTextComesBackAndEachLineIsStoredOnce() throws IOException {
    String body =
        IntStream.range(0, 300)
            .mapToObj(i -> "  %v" + i + " = add 1, 1\n")
            .collect(Collectors.joining());
    String input =
        "func @f(%x) {\n  %t = mul %x, 2\n" + body + "}\n\nfunc @g(%y) {\n  return %y\n}\n";
    Run run =
        run(
            input,
            List.of(
                replacing("reduce", "mul %x, 2", "shl %x, 1"),
                Pass.of("idle", ir -> ir),
                replacing("zero", "return %y", "return 0"),
                replacing("edit", "%v200 =", "</script> ="),
                Pass.of("undo", ir -> input),
                Pass.of("drop", ir -> "other\n")));
    String page = Viewer.toHtml(run);
    List<String> lines = new String(part(page, "lines"), UTF_8).lines().toList();
    List<List<Integer>> pieces = versions(part(page, "pieces"));
    List<String> texts =
        versions(part(page, "texts")).stream()
            .map(
                text ->
                    text.stream()
                        .flatMap(piece -> pieces.get(piece).stream())
                        .map(line -> lines.get(line) + "\n")
                        .collect(Collectors.joining()))
            .toList();
    List<String> steps = new String(part(page, "steps"), UTF_8).lines().toList();
    assertThat(steps).hasSameSizeAs(run.steps());
    for (RunStep step : run.steps()) {
      JsonNode stored = new ObjectMapper().readTree(steps.get((int) step.number()));
      assertThat(stored.path("pass").asText()).isEqualTo(step.name());
      assertThat(stored.path("groups")).hasToString("[\"all\"]");
      assertThat(run.changed(step)).contains(stored.at("/exact/changed").booleanValue());
      assertThat(run.textBefore(step)).contains(texts.get(stored.path("before").asInt()));
      assertThat(run.textAfter(step)).contains(texts.get(stored.path("after").asInt()));
    }
    assertThat(lines).doesNotHaveDuplicates();
    assertThat(page).contains("<style>", "importmap").doesNotContain("%v200", "<!--data-->");
  }
}

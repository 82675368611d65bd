package dev.flipbook.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.internal.query.RunAccess;
import dev.flipbook.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes one HTML page that holds a run and needs no network. Save it as UTF-8. */
public final class Viewer {
  private static final Pattern IMPORT = Pattern.compile("from \"\\./([\\w-]+\\.js)\"");
  private static final Pattern SLOT = Pattern.compile("<!--(style|modules|data)-->");

  private Viewer() {}

  /** Returns the page of a run. */
  public static String toHtml(Run run) {
    return of(Subject.of(RunAccess.viewOf(run)));
  }

  /**
   * Returns the page of two runs. It opens at their first difference, and shows for each step how
   * the second's IR differs from the first's.
   */
  public static String toHtml(Run first, Run second) {
    return of(TwoRuns.of(RunAccess.viewOf(first), RunAccess.viewOf(second)));
  }

  private static String of(Subject subject) {
    Map<String, String> slots =
        Map.of(
            "style", "<style>\n" + resource("style.css") + "</style>",
            "modules", modules(),
            "data", data(PageData.of(subject, PageData.MOST_LINES_FOR_HISTORY)));
    return SLOT.matcher(resource("page.html"))
        .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(slots.get(slot.group(1)))));
  }

  /** All of the run is in Base64, so nothing in it can end an element or be run. */
  private static String data(Map<String, byte[]> parts) {
    StringBuilder elements = new StringBuilder();
    parts.forEach(
        (id, bytes) ->
            elements
                .append("<script type=\"application/gzip\" id=\"data-" + id + "\">")
                .append(Base64.getEncoder().encodeToString(bytes))
                .append("</script>\n"));
    return elements.toString();
  }

  /** An import map of data URLs keeps the modules as they are written, with no bundler. */
  private static String modules() {
    Map<String, String> imports = new TreeMap<>();
    Deque<String> waiting = new ArrayDeque<>(List.of("main.js"));
    while (!waiting.isEmpty()) {
      String name = waiting.remove();
      if (!imports.containsKey(name)) {
        Matcher uses = IMPORT.matcher(resource(name));
        uses.results().forEach(use -> waiting.add(use.group(1)));
        byte[] code = uses.replaceAll("from \"$1\"").getBytes(UTF_8);
        imports.put(
            name, "data:text/javascript;base64," + Base64.getEncoder().encodeToString(code));
      }
    }
    return "<script type=\"importmap\">"
        + Json.write(Map.of("imports", imports))
        + "</script>\n<script type=\"module\">import \"main.js\";</script>";
  }

  private static String resource(String name) {
    try (InputStream in = Viewer.class.getResourceAsStream("" + name)) {
      return new String(requireNonNull(in, name).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

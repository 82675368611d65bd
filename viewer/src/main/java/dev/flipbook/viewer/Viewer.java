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
import org.jspecify.annotations.Nullable;

/** Makes one HTML page that holds a run and needs no network. Save it as UTF-8. */
public final class Viewer {
  private static final Pattern IMPORT = Pattern.compile("from \"\\./([\\w-]+\\.js)\"");
  private static final Pattern SLOT = Pattern.compile("<!--(style|modules|data)-->");

  private static final List<String> STYLES = List.of("style.css", "graph.css", "source.css");

  private Viewer() {}

  /**
   * Returns the page of a run, with the {@linkplain SourceFiles#NAMED_LINES source lines} that it
   * names.
   */
  public static String toHtml(Run run) {
    return toHtml(run, SourceFiles.NAMED_LINES);
  }

  /** Returns the page of a run, with this much of its source. */
  public static String toHtml(Run run, SourceFiles sources) {
    return page(data("", run, null, sources));
  }

  /**
   * Returns the page of two runs. It opens at their first difference, and shows for each step how
   * the second's IR differs from the first's.
   */
  public static String toHtml(Run first, Run second) {
    return toHtml(first, second, SourceFiles.NAMED_LINES);
  }

  /** Returns the page of two runs, with this much of their source. */
  public static String toHtml(Run first, Run second, SourceFiles sources) {
    return page(data("", first, second, sources));
  }

  static String page(String data) {
    Map<String, String> slots =
        Map.of(
            "style",
            "<style>\n"
                + String.join("", STYLES.stream().map(Viewer::resource).toList())
                + "</style>",
            "modules",
            modules(),
            "data",
            data);
    return SLOT.matcher(resource("page.html"))
        .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(slots.get(slot.group(1)))));
  }

  /** Returns the elements that hold one run or a pair. Their names start with the prefix. */
  static String data(String prefix, Run first, @Nullable Run second, SourceFiles sources) {
    Subject subject =
        second == null
            ? Subject.of(RunAccess.viewOf(first))
            : TwoRuns.of(RunAccess.viewOf(first), RunAccess.viewOf(second));
    StringBuilder elements = new StringBuilder();
    PageData.of(subject, sources, PageData.MOST_LINES_FOR_HISTORY)
        .forEach((name, bytes) -> elements.append(element(prefix + name, bytes)));
    return elements.toString();
  }

  /** All of a run is in Base64, so nothing in it can end an element or be run. */
  static String element(String name, byte[] gzipped) {
    return "<script type=\"application/gzip\" id=\"data-"
        + name
        + "\">"
        + Base64.getEncoder().encodeToString(gzipped)
        + "</script>\n";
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
    try (InputStream in = Viewer.class.getResourceAsStream(name)) {
      return new String(requireNonNull(in, name).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

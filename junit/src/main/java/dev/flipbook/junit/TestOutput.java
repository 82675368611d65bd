package dev.flipbook.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.dump.internal.EarlierRun;
import dev.flipbook.dump.read.Run;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.PathTemplate;
import dev.flipbook.text.TextFiles;
import dev.flipbook.text.WrittenFiles;
import dev.flipbook.viewer.Viewer;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The directory of one test. It holds a dump for the test's own run, and one for each run that the
 * compiler named. They are written as the test goes, since a run may end long before the assertion
 * that fails, and so that a test which hangs leaves them too.
 */
record TestOutput(String runName, Path directory) {
  private static final long MOST_BYTES = 64 << 20;
  private static final String RECORD = ".flipbook-written";

  static TestOutput of(ExtensionContext test) {
    String method =
        inherited(test)
            .flatMap(each -> each.getTestMethod().stream())
            .map(Method::getName)
            .findFirst()
            .orElse("");
    String type =
        inherited(test)
            .flatMap(each -> each.getTestClass().stream())
            .map(Class::getSimpleName)
            .findFirst()
            .orElse("");
    boolean isOneOfMany = test.getUniqueId().matches("(?s).*:#\\d+]");
    String name = type + "." + method + (isOneOfMany ? " " + test.getDisplayName() : "");
    // Names repeat, but tests that run at once need a place each.
    String template = "{name}-" + Integer.toHexString(test.getUniqueId().hashCode());
    Path root =
        test.getConfigurationParameter("flipbook.junit.output")
            .map(Path::of)
            .orElseGet(TestOutput::defaultRoot);
    return new TestOutput(
        name,
        root.toAbsolutePath().resolve(PathTemplate.fill(Path.of(template), Optional.of(name))));
  }

  /** A dynamic test has no class or method, but its factory does. */
  private static Stream<ExtensionContext> inherited(ExtensionContext test) {
    return Stream.concat(Stream.of(test), test.getParent().stream().flatMap(TestOutput::inherited));
  }

  private static Path defaultRoot() {
    boolean gradle = Files.isDirectory(Path.of("build")) && !Files.isDirectory(Path.of("target"));
    return Path.of(gradle ? "build" : "target", "flipbook");
  }

  DumpIR dump() {
    return DumpIR.builder(directory.resolve("{name}")).keepOtherRuns().budget(MOST_BYTES).build();
  }

  /** Removes the dumps and pages. What someone has added to them, or edited, stays. */
  void delete() throws IOException {
    if (!Files.isDirectory(directory)) {
      return;
    }
    try (WrittenFiles pages = pages()) {
      pages.removeAll();
    }
    Files.deleteIfExists(directory.resolve(RECORD));
    for (Path entry : entries()) {
      EarlierRun.remove(entry);
    }
    if (entries().isEmpty()) {
      Files.delete(directory);
    }
  }

  private List<Path> entries() throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.toList();
    }
  }

  private WrittenFiles pages() throws IOException {
    return new WrittenFiles(directory, directory.resolve(RECORD));
  }

  /** Writes a page beside each dump, and returns lines that say where both are. */
  List<String> writePages() {
    List<String> lines = new ArrayList<>();
    try (WrittenFiles pages = pages()) {
      for (Path dump : Files.exists(directory) ? Run.runsIn(directory) : List.<Path>of()) {
        lines.add("dump: " + dump);
        String page = dump.getFileName() + ".html";
        for (int n = 2; !pages.mayWrite(page); n++) {
          page = dump.getFileName() + "." + n + ".html";
        }
        try (Run run = Run.open(dump)) {
          String html = Viewer.toHtml(run);
          pages.note(page, html.getBytes(UTF_8));
          TextFiles.write(directory.resolve(page), html);
        }
        lines.add("page: " + directory.resolve(page).toUri());
      }
    } catch (FlipbookException | IOException e) {
      // The test's own failure matters more.
      lines.add("no page: " + e.getMessage());
    }
    return lines;
  }
}

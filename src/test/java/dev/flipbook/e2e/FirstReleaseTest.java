package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import dev.flipbook.text.TextFiles;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.output.OutputFilter;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the first release beside this one. It is the independent judge of both promises: what its
 * users compiled, typed and stored must work the same. {@code api/build-release} builds it.
 */
class FirstReleaseTest {
  private static Path release;

  @TempDir Path directory;

  @BeforeAll
  static void findTheRelease() {
    String built = System.getenv("FLIPBOOK_RELEASE");
    Installed.require(built != null, "FLIPBOOK_RELEASE does not name what api/build-release built");
    release = Path.of(built).toAbsolutePath();
  }

  private static String releasedJar() {
    return release.resolve("cli/target/flipbook.jar").toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cli", "hosts/javac", "hosts/calcite", "hosts/soot"})
  void everyReleasedClassLinksAsItDid(String folder) throws IOException {
    List<JApiClass> classes = compare(jarOf(release, folder), jarOf(Checkout.path("."), folder));
    assertThat(classes).isNotEmpty();
    assertThat(breaks(classes)).isEmpty();
  }

  @Test
  void goingBackToTheReleaseWouldBreakPrograms() {
    assertThat(breaks(compare(Path.of(Programs.JAR), Path.of(releasedJar()))))
        .contains("dev.flipbook.pipeline.ForEach", "dev.flipbook.pipeline.Scope");
  }

  /** The command line's jar holds all modules but the hosts. */
  private static Path jarOf(Path root, String folder) throws IOException {
    if (folder.equals("cli")) {
      return root.resolve("cli/target/flipbook.jar");
    }
    try (Stream<Path> files = Files.list(root.resolve(folder + "/target"))) {
      return files
          .filter(file -> file.getFileName().toString().matches("flipbook-\\w+-[\\d.]+\\.jar"))
          .max(Comparator.comparingLong(file -> file.toFile().lastModified()))
          .orElseThrow();
    }
  }

  /**
   * Returns the classes that users of the older jar could name, with the members that they could.
   */
  private static List<JApiClass> compare(Path older, Path newer) {
    Options options = Options.newDefault();
    options.setAccessModifier(AccessModifier.PROTECTED);
    options.setIgnoreMissingClasses(true);
    options.addIncludeFromArgument(Optional.of("dev.flipbook"), false);
    List<JApiClass> classes =
        new JarArchiveComparator(JarArchiveComparatorOptions.of(options))
            .compare(
                new JApiCmpArchive(older.toFile(), "older"),
                new JApiCmpArchive(newer.toFile(), "newer"));
    new OutputFilter(options).filter(classes);
    Set<String> open =
        classes.stream()
            .filter(
                type ->
                    type.getOldClass()
                        .filter(old -> Modifier.isPublic(old.getModifiers()))
                        .isPresent())
            .map(JApiClass::getFullyQualifiedName)
            .filter(name -> !name.matches(".*\\.(cli|internal)\\..*"))
            .collect(Collectors.toSet());
    return classes.stream()
        .filter(type -> open.contains(type.getFullyQualifiedName()))
        .filter(type -> open.contains(type.getFullyQualifiedName().split("\\$", 2)[0]))
        .toList();
  }

  private static List<String> breaks(List<JApiClass> classes) {
    return classes.stream()
        .filter(type -> !type.isBinaryCompatible())
        .map(JApiClass::getFullyQualifiedName)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"README.md", "docs/api.md", "docs/hls.md", "docs/ir.md", "docs/passes.md"})
  void theProgramsOfItsManualRunWithoutBeingCompiledAgain(String page) throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("Example.java"),
            Programs.example(TextFiles.read(release.resolve(page))));
    Shell.Result compiled =
        Shell.in(directory)
            .run(tool("javac"), "-proc:none", "-cp", releasedJar(), source.toString());
    assertThat(compiled.status()).as(compiled.err()).isZero();
    List<String> lines = List.of("java -cp $RUNTIME:.. Example 2>&1");
    Session old = new Session("old", releasedJar());
    Session now = new Session("new", Programs.JAR);
    List<Shell.Result> expected = old.run(lines);
    assertThat(expected).allMatch(result -> result.status() == 0);
    assertSame(lines, now.run(lines), expected);
    assertThat(now.files()).isEqualTo(old.files());
  }

  @Test
  void itsCommandLinesDoTheSameAndWhatTheyStoredOpensWhole() throws IOException {
    List<String> writing = commands("writing.txt");
    List<String> reading = commands("reading.txt");
    Session old = new Session("old", releasedJar());
    Session now = new Session("new", Programs.JAR);
    CompletableFuture<List<Shell.Result>> written =
        CompletableFuture.supplyAsync(() -> old.run(writing));
    assertSame(writing, now.run(writing), written.join());
    assertThat(old.files())
        .containsKeys("all/000_inline.ir", "repro/reproducer.json", "toy/000_parse.java");
    assertThat(now.files()).containsExactlyEntriesOf(old.files());

    List<Shell.Result> expected = old.run(reading);
    CompletableFuture<List<Shell.Result>> ofOurOwn =
        CompletableFuture.supplyAsync(() -> now.run(reading));
    assertSame(reading, new Session("old", Programs.JAR).run(reading), expected);
    assertSame(reading, ofOurOwn.join(), expected);

    // Our own traces name analyses differently, but the release's must keep every task.
    List<String> tasks = List.of("flipbook stats .trace | cut -d' ' -f1 | sort");
    assertSame(tasks, new Session("old", Programs.JAR).run(tasks), old.run(tasks));
  }

  private static List<String> commands(String file) {
    return TextFiles.read(Checkout.path("src/test/resources/release/" + file))
        .lines()
        .filter(line -> !line.startsWith("#"))
        .toList();
  }

  private static void assertSame(
      List<String> lines, List<Shell.Result> found, List<Shell.Result> expected) {
    SoftAssertions.assertSoftly(
        softly -> {
          for (int i = 0; i < lines.size(); i++) {
            String what = lines.get(i) + "\n" + found.get(i).err();
            softly.assertThat(expected.get(i).status()).as("%s", what).isLessThan(126);
            softly
                .assertThat(found.get(i).status())
                .as("%s", what)
                .isEqualTo(expected.get(i).status());
            softly
                .assertThat(withoutTimes(found.get(i).out()))
                .as("%s", what)
                .isEqualTo(withoutTimes(expected.get(i).out()));
          }
        });
  }

  /** Masks the times. In a text that has any, the padding depends on them and is masked too. */
  private static String withoutTimes(String text) {
    String masked = text.replaceAll(" *[\\d.]+ ?(ns|us|ms|s|%)(?!\\w)|(?<=_ns\":)\\d+", "N");
    return masked.equals(text) ? text : masked.replaceAll("(?<=\\S) {2,}", " ");
  }

  private static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** A directory with the release's examples, in which {@code flipbook} starts one of the jars. */
  private final class Session {
    private final Path home;
    private final Shell shell;

    Session(String name, String jar) throws IOException {
      home = Files.createDirectories(directory.resolve(name));
      Path bin = Files.createTempDirectory(directory, "bin");
      Files.writeString(
              bin.resolve("flipbook"),
              "#!/bin/sh\nexec java -XX:TieredStopAtLevel=1 -jar \"$RUNTIME\" \"$@\"\n")
          .toFile()
          .setExecutable(true);
      shell =
          Shell.in(home)
              .with("JAR", releasedJar())
              .with("RUNTIME", jar)
              .with(
                  "PATH",
                  String.join(File.pathSeparator, bin.toString(), tool(""), System.getenv("PATH")));
      shell.run("cp", "-R", release.resolve("examples").toString(), ".");
    }

    List<Shell.Result> run(List<String> lines) {
      return lines.stream().map(line -> shell.run("sh", "-c", line)).toList();
    }

    /** Returns what a user sees. The hidden files hold times, and are compared by reading them. */
    Map<String, String> files() throws IOException {
      Map<String, String> texts = new TreeMap<>();
      try (Stream<Path> files = Files.walk(home)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          String name = home.relativize(file).toString();
          if (!name.matches("(.*/)?\\..*|.*\\.class")) {
            texts.put(name, Files.readString(file));
          }
        }
      }
      return texts;
    }
  }
}

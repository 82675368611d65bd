package dev.flipbook.hosts.javac;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunStep;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Manual;
import dev.flipbook.testing.Shell;
import dev.flipbook.viewer.Viewer;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FlipbookPluginTest {
  private static final String SHOP =
      """
      package shop;

      import java.util.List;

      class Shop extends Later {
        static String price = "$123456";

        int total(List<Integer> prices, Integer[] counts) {
          var sum = 0;
          for (int each : prices) {
            sum += each;
          }
          counts[sum % 2]++;
          return sum;
        }

        {
          new Object() {
            int größe;
          };
        }

        enum Size { S, L }
      }

      class Later {
        Runnable task = () -> {};
      }
      """;

  @TempDir Path directory;

  private record Outcome(int status, String messages) {}

  private Outcome compile(String flags, Path... sources) {
    List<String> arguments = new ArrayList<>(List.of("-g", "-encoding", "UTF-8", "-proc:none"));
    arguments.addAll(
        List.of("-d", directory.resolve(flags.isEmpty() ? "plain" : "watched").toString()));
    if (!flags.isEmpty()) {
      arguments.addAll(
          List.of("-processorpath", Compilations.PROCESSOR_PATH, "-Xplugin:Flipbook " + flags));
    }
    Stream.of(sources).forEach(source -> arguments.add(source.toString()));
    StringWriter messages = new StringWriter();
    PrintWriter out = new PrintWriter(messages);
    int status =
        java.util.spi.ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(out, out, arguments.toArray(String[]::new));
    return new Outcome(status, messages.toString());
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    return Files.writeString(directory.resolve(name), text);
  }

  private String dump(String name) {
    return Flags.NONE.with("dump", directory.resolve(name).toString()).toString();
  }

  @Test
  void eachPhaseShowsWhatItDidToTheTree() throws IOException {
    Path source = write("my shop/Shop.java", SHOP);
    assertThat(compile(dump("a run"), source)).isEqualTo(new Outcome(0, ""));
    compile(dump("again") + ",dump-changed", source);
    compile("", source);
    assertThat(Compilations.contents(directory.resolve("watched")))
        .hasSize(4)
        .isEqualTo(Compilations.contents(directory.resolve("plain")));
    try (Run run = Run.open(directory.resolve("a run"));
        Run again = Run.open(directory.resolve("again"))) {
      assertThat(firstWith(run, "var sum|/\\*missing\\*/ sum")).isEqualTo("parse");
      assertThat(firstWith(run, "Shop\\(\\) \\{")).isEqualTo("enter");
      assertThat(firstWith(run, "int sum")).isEqualTo("analyze");
      assertThat(firstWith(run, "hasNext")).isEqualTo("desugar");
      assertThat(run.textAfter(run.select("desugar").get(0)).orElseThrow())
          .contains("$t0", "\"$123456\"", "class Shop$1", "$VALUES");
      assertThat(run.select("generate")).hasSize(4);
      int loop = SHOP.lines().toList().indexOf("    for (int each : prices) {") + 1;
      assertThat(
              run.onlySource("Shop.java", loop)
                  .textAfter(run.select("desugar").get(0))
                  .orElseThrow())
          .contains("hasNext")
          .doesNotContain("sum");
      assertThat(
              run.onlySource("Shop.java", loop + 1)
                  .textAfter(run.select("parse").get(0))
                  .orElseThrow()
                  .strip())
          .isEqualTo("sum += each;");
      assertThat(run.steps()).allMatch(step -> step.failure().isEmpty());
      assertThat(run.compare(again, List.of()).step()).isEmpty();
      Files.writeString(directory.resolve("run.html"), Viewer.toHtml(run));
    }
  }

  @Test
  void theManualShowsARealDiff() throws IOException {
    String sum =
        "class Sum { int of(int[] values) { int sum = 0; for (int value : values) sum += value; return sum; } }";
    compile(dump("out"), write("Sum.java", sum));
    String command = "flipbook diff out desugar";
    try (Run run = Run.open(directory.resolve("out"))) {
      assertThat(run.textAfter(run.select("analyze").get(0)).orElseThrow().lines())
          .containsAll(Manual.diffLines("docs/hosts.md", command, '-'));
      assertThat(run.textAfter(run.select("desugar").get(0)).orElseThrow().lines())
          .containsAll(Manual.diffLines("docs/hosts.md", command, '+'));
    }
  }

  private static String firstWith(Run run, String pattern) {
    return run.find(Pattern.compile(pattern)).findFirst().orElseThrow().step().name();
  }

  @ParameterizedTest
  @CsvSource({
    "'int x = ;', parse",
    "'int x = \"s\";', analyze",
    "'int f() { }', analyze",
    "'Gone x;', enter"
  })
  void aUsersErrorReadsAsWithoutThePlugin(String member, String phase) throws IOException {
    Path source = write("Bad.java", "class Bad { " + member + " }");
    Outcome plain = compile("", source);
    assertThat(plain.status).isEqualTo(1);
    assertThat(compile(dump("run"), source)).isEqualTo(plain);
    try (Run run = Run.open(directory.resolve("run"))) {
      assertThat(run.notices()).isEmpty();
      assertThat(run.textAfter(run.select(phase).get(0)).orElseThrow()).contains("class Bad");
    }
  }

  @Test
  void modulesAndPackagesAreFilesLikeAnyOther() throws IOException {
    Path[] sources = {
      write("module-info.java", "module shop { exports shop; }"),
      write("shop/package-info.java", "@Deprecated package shop;"),
      write("shop/Empty.java", ""),
      write("shop/Shop.java", SHOP)
    };
    assertThat(compile(dump("run"), sources)).isEqualTo(compile("", sources));
    try (Run run = Run.open(directory.resolve("run"))) {
      assertThat(firstWith(run, "exports shop")).isEqualTo("parse");
      assertThat(run.steps()).allMatch(step -> step.failure().isEmpty());
    }
  }

  @ParameterizedTest
  @CsvSource({"tiem, time", "disable=analyze, can't disable analyze", "dump=FILE, can't write"})
  void aBadOptionIsACompileErrorAndNoCrash(String flags, String message) throws IOException {
    Path source = write("Fine.java", "class Fine {}");
    Outcome outcome = compile(flags.replace("FILE", '"' + source.toString() + '"'), source);
    assertThat(outcome.status).isEqualTo(1);
    assertThat(outcome.messages)
        .startsWith("error: Flipbook: ")
        .contains(message)
        .doesNotContain("\tat ");
  }

  @Test
  void anErrorShowsControlCharactersAsText() throws IOException {
    Outcome outcome = compile("limit=\033[2J", write("Fine.java", "class Fine {}"));
    assertThat(outcome.messages).contains("\\u001b[2J").doesNotContain("\033");
  }

  @Test
  void aFinishedCompilationLetsGoOfThePluginsClassLoader() throws Exception {
    WeakReference<ClassLoader> loader = compileWithFreshCopy(write("Fine.java", "class Fine {}"));
    for (int i = 0; i < 10 && loader.get() != null; i++) {
      System.gc();
    }
    assertThat(directory.resolve("run/001_parse.java")).exists();
    assertThat(loader.get()).isNull();
  }

  private WeakReference<ClassLoader> compileWithFreshCopy(Path source) throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry : Compilations.PROCESSOR_PATH.split(File.pathSeparator, -1)) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (URLClassLoader loader =
            new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8)) {
      JavacTask task =
          (JavacTask)
              javac.getTask(
                  null, files, null, List.of("-proc:none"), null, files.getJavaFileObjects(source));
      loader
          .loadClass(FlipbookPlugin.class.getName())
          .asSubclass(Plugin.class)
          .getConstructor()
          .newInstance()
          .init(task, dump("run"));
      assertThat(task.call()).isTrue();
      return new WeakReference<>(loader);
    }
  }

  /** The running JDK, and any other of version 17 or later that Debian's directory holds. */
  static List<Path> jdks() throws IOException {
    Set<Path> homes = new TreeSet<>(Set.of(Path.of(System.getProperty("java.home")).toRealPath()));
    for (File home :
        Objects.requireNonNullElse(new File("/usr/lib/jvm").listFiles(), new File[0])) {
      Path release = home.toPath().resolve("release");
      if (new File(home, "bin/javac").exists()
          && Files.exists(release)
          && Files.readString(release).matches("(?s).*JAVA_VERSION=\"(1[7-9]|[2-9]\\d).*")) {
        homes.add(home.toPath().toRealPath());
      }
    }
    return List.copyOf(homes);
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void flipbooksOwnSourcesCompileToTheSameBytes(Path jdk) throws IOException {
    LongTests.require();
    List<String> rest = new ArrayList<>(Compilations.sourcesOf("listing"));
    rest.addAll(List.of("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"));
    rest.add(write("Shop.java", SHOP).toString());
    Map<String, CompletableFuture<Shell.Result>> runs = new TreeMap<>();
    for (String name : List.of("plain", "a", "b")) {
      String flags = name.equals("plain") ? "" : "time," + dump(name);
      runs.put(
          name,
          CompletableFuture.supplyAsync(
              () -> Compilations.javac(jdk, directory.resolve(name + "-classes"), flags, rest),
              job -> new Thread(job).start()));
    }
    runs.values().forEach(run -> assertThat(run.join().status()).as(run.join().err()).isZero());
    for (String name : List.of("a", "b")) {
      assertThat(runs.get(name).join().err().replaceAll(":.*", ""))
          .isEqualTo("javac\n\tparse\n\tenter\n\tanalyze\n\tdesugar\n\tgenerate\n");
      assertThat(Compilations.contents(directory.resolve(name + "-classes")))
          .isEqualTo(Compilations.contents(directory.resolve("plain-classes")));
    }
    try (Run a = Run.open(directory.resolve("a"));
        Run b = Run.open(directory.resolve("b"))) {
      assertThat(a.units()).contains("listing/src/main/java/dev/flipbook/listing/Line.java");
      assertThat(a.steps()).allMatch(step -> step.failure().isEmpty());
      assertThat(a.compare(b, List.of()).step()).isEmpty();
    }
  }

  @Test
  void mavenReportsEachCompilationOfItsOneJvm() throws IOException {
    LongTests.require();
    Matcher version =
        Pattern.compile("maven-compiler-plugin</artifactId>\\s*<version>(.*)<")
            .matcher(Files.readString(Checkout.path("pom.xml")));
    assertThat(version.find()).isTrue();
    write("src/main/java/shop/Shop.java", SHOP);
    write("src/test/java/shop/Check.java", "package shop; class Check extends Shop {}");
    write(
        "pom.xml",
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
          <build><plugins><plugin>
            <artifactId>maven-compiler-plugin</artifactId><version>%s</version>
            <configuration>
              <release>17</release><encoding>UTF-8</encoding>
              <compilerArgs><arg>-processorpath</arg><arg>%s</arg><arg>-Xplugin:Flipbook</arg></compilerArgs>
            </configuration>
          </plugin></plugins></build>
        </project>
        """
            .formatted(version.group(1), Compilations.PROCESSOR_PATH));
    Shell.Result result =
        Shell.in(directory)
            .with("FLIPBOOK", "time,dump=run,refresh")
            .with("MAVEN_OPTS", "-XX:TieredStopAtLevel=1")
            .run(
                Installed.program("mvn").toString(),
                "-B",
                "-q",
                "-o",
                "-Dmaven.repo.local=" + System.getProperty("localRepository"),
                "compiler:compile",
                "compiler:testCompile");
    assertThat(result.status()).as(result.out()).isZero();
    assertThat(result.err().lines().filter(line -> line.contains("javac: "))).hasSize(2);
    Map.of("run", "src/main/java/shop/Shop.java", "run.2", "src/test/java/shop/Check.java")
        .forEach(
            (dump, source) -> {
              try (Run run = Run.open(directory.resolve(dump))) {
                assertThat(run.notices()).isEmpty();
                assertThat(run.select("desugar")).extracting(RunStep::unit).containsExactly(source);
              }
            });
  }
}

package dev.flipbook.user;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.benchmarks.PassBenchmark;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In a package of its own, because the module keeps its packages to itself. */
class ModulePathTest {
  static final class Program {
    public static void main(String[] arguments) {
      System.out.print(
          PassBenchmark.of(() -> Pass.<String>of("strip", String::strip), () -> " a ")
              .quick(Duration.ofSeconds(2))
              .run()
              .render());
    }
  }

  @Test
  void aForkFindsWhatIsOnTheModulePath(@TempDir Path directory) {
    LongTests.require();
    String modules =
        ".*((pipeline|text|listing|instruments|benchmarks).target.(classes|[^/]*jar)|(java-diff-utils|commons-io|jackson-)[^/]*jar)";
    Map<Boolean, String> paths =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .collect(
                Collectors.partitioningBy(
                    entry -> entry.matches(modules), Collectors.joining(File.pathSeparator)));
    List<String> command =
        Shell.java(
            "--module-path=" + paths.get(true),
            "--add-modules=dev.flipbook.benchmarks",
            "--limit-modules=dev.flipbook.benchmarks",
            "-Djmh.ignoreLock=true",
            "-cp",
            paths.get(false),
            Program.class.getName());
    Shell.Result result = Shell.in(directory).run(command);
    assertThat(result.out()).as(result.err()).contains("strip#1", "100.0%");
  }
}

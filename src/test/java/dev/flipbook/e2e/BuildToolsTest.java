package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Installed;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The agent reaches a compile that a build tool runs. */
class BuildToolsTest {
  @TempDir Path directory;

  @BeforeEach
  void writeASource() throws IOException {
    Path sources = Files.createDirectories(directory.resolve("src/main/java"));
    Files.writeString(
        sources.resolve("A.java"), "class A { void f(int[] a) { for (int x : a) {} } }");
  }

  private void assertWatched(Shell shell, String... build) {
    List<String> command =
        new ArrayList<>(List.of("watch", "--attach", "javac", "--time", "--dump", "out", "--"));
    command.addAll(List.of(build));
    Shell.Result result = shell.flipbook(command.toArray(new String[0]));
    assertThat(result.status()).as(result.out() + result.err()).isZero();
    assertThat(result.err()).contains("\tdesugar: ", "in no step: ").doesNotContain("warning: ");
    assertThat(Programs.names(directory.resolve("out")))
        .anyMatch(name -> name.endsWith("_desugar.java"));
  }

  @Test
  void underMaven() throws IOException {
    LongTests.require();
    Files.writeString(
        directory.resolve("pom.xml"),
        """
        <project><modelVersion>4.0.0</modelVersion>
          <groupId>a</groupId><artifactId>a</artifactId><version>1</version></project>
        """);
    assertWatched(
        Shell.in(directory),
        Installed.program("mvn").toString(),
        "-B",
        "-q",
        "org.apache.maven.plugins:maven-compiler-plugin:3.14.1:compile");
  }

  @Test
  void besideAGradleDaemonThatIsAlreadyRunning() throws IOException {
    LongTests.requireSlowest();
    String gradle = Installed.program("gradle").toString();
    Files.writeString(directory.resolve("build.gradle"), "plugins { id 'java' }\n");
    Files.writeString(directory.resolve("settings.gradle"), "");
    Files.writeString(directory.resolve("gradle.properties"), "org.gradle.daemon=true\n");
    Shell shell =
        Shell.in(directory)
            .with("GRADLE_USER_HOME", directory.resolve("home").toString())
            .with("JAVA_HOME", System.getProperty("java.home"));
    try {
      shell.run(gradle, "--offline", "-q", "clean");
      List<ProcessHandle> before = daemons();
      assertThat(before).hasSize(1);
      assertWatched(shell, gradle, "--offline", "-q", "compileJava");
      assertThat(daemons()).isEqualTo(before);
    } finally {
      shell.run(gradle, "--stop");
    }
  }

  /** Each daemon has a log that is named for its process. */
  private List<ProcessHandle> daemons() throws IOException {
    try (Stream<Path> files = Files.walk(directory.resolve("home/daemon"))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.matches("daemon-\\d+\\.out\\.log"))
          .flatMap(name -> ProcessHandle.of(Long.parseLong(name.replaceAll("\\D", ""))).stream())
          .filter(process -> process.info().command().isPresent())
          .toList();
    }
  }
}

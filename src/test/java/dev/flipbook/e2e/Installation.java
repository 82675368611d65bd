package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A directory laid out as the manual expects, in which {@code flipbook} starts a chosen jar. */
final class Installation {
  private static final String END = "<<end of output>>";
  private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");

  private final Path home;

  Installation(Path home, Path jar, Path examples) throws IOException {
    this.home = home;
    Files.copy(jar, Files.createDirectories(home.resolve("cli/target")).resolve("flipbook.jar"));
    // Most of the time goes to starting JVMs, so each is tuned for a short life.
    script("java", "'" + JDK.resolve("java") + "' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    script("javac", "'" + JDK.resolve("javac") + "' -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC");
    script("flipbook", "java -jar \"${0%/*}/cli/target/flipbook.jar\"");
    assertThat(Shell.in(home).run("cp", "-R", examples.toString(), ".").status()).isZero();
  }

  private void script(String name, String command) throws IOException {
    Files.writeString(home.resolve(name), "#!/bin/sh\nexec " + command + " \"$@\"\n")
        .toFile()
        .setExecutable(true);
  }

  Path home() {
    return home;
  }

  /** Runs commands in one shell, and returns what each printed, followed by its exit status. */
  List<String> run(List<String> commands) {
    String script =
        commands.stream()
            .map(command -> command + "\necho \"exit $?" + END + "\"\n")
            .collect(Collectors.joining("", "exec 2>&1\n", ""));
    String path =
        String.join(File.pathSeparator, home.toString(), JDK.toString(), System.getenv("PATH"));
    String printed = Shell.in(home).with("PATH", path).run("sh", "-c", script).out();
    List<String> outputs = List.of(printed.replace(home.toString(), ".").split(END + "\n", -1));
    assertThat(outputs).as(printed).hasSize(commands.size() + 1);
    return outputs.subList(0, commands.size());
  }

  /** Returns the files that are not hidden, by their paths from the directory. */
  Map<String, Path> files() throws IOException {
    Map<String, Path> named = new TreeMap<>();
    try (Stream<Path> files = Files.walk(home)) {
      files.filter(Files::isRegularFile).forEach(f -> named.put(home.relativize(f).toString(), f));
    }
    named.keySet().removeIf(name -> name.matches("(.*/)?\\..*"));
    return named;
  }
}

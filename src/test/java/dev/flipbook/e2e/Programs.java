package dev.flipbook.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles and starts users' programs against the built jar. */
final class Programs {
  static final String JAR = Checkout.path("cli/target/flipbook.jar").toString();

  private Programs() {}

  /** Compiles into {@code classes}, and returns the class path that runs the result. */
  static String compile(Path classes, Path... sources) {
    return compileAgainst(Path.of(JAR), classes, sources);
  }

  static String compileAgainst(Path jar, Path classes, Path... sources) {
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    String[] arguments =
        Stream.concat(
                Stream.of("-proc:none", "-cp", jar.toString(), "-d", classes.toString()),
                Stream.of(sources).map(Path::toString))
            .toArray(String[]::new);
    int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
    assertThat(status).as(messages.toString(UTF_8)).isZero();
    return classes + File.pathSeparator + jar;
  }

  /** Builds the example plugin as a directory of classes. */
  static String plugin(Path directory) throws IOException {
    compile(directory, Checkout.path("examples/plugin/ExamplePlugin.java"));
    String list = "META-INF/services/dev.flipbook.pipeline.PassProvider";
    Files.createDirectories(directory.resolve(list).getParent());
    Files.copy(Checkout.path("examples/plugin/" + list), directory.resolve(list));
    return directory.toString();
  }

  /** Builds the example compiler as a directory of classes, after an edit of its source. */
  static String mini(Path directory, UnaryOperator<String> edit) throws IOException {
    Path example = Checkout.path("examples/mini");
    List<Path> sources = new ArrayList<>();
    try (Stream<Path> files = Files.walk(example)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = directory.resolve(example.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.writeString(copy, edit.apply(Files.readString(file)));
        if (file.toString().endsWith(".java")) {
          sources.add(copy);
        }
      }
    }
    sources.add(Checkout.path("examples/server/CompileServer.java"));
    return compile(directory, sources.toArray(new Path[0]));
  }

  static List<String> names(Path directory) {
    return Stream.of(directory.toFile().list())
        .filter(name -> !name.startsWith("."))
        .sorted()
        .toList();
  }

  /** Returns the fenced blocks of a page that have this title, such as {@code console}. */
  static List<String> blocks(String page, String title) {
    return Pattern.compile("(?ms)^```" + title + "\n(.*?)^```")
        .matcher(page)
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /**
   * Returns the Java blocks of a page as one class, {@code Example}, whose {@code main} they are.
   */
  static String example(String page) {
    Map<Boolean, List<String>> lines =
        blocks(page, "java").stream()
            .flatMap(String::lines)
            .collect(Collectors.partitioningBy(line -> line.startsWith("import ")));
    return String.join("\n", lines.get(true))
        + "\npublic class Example { public static void main(String[] arguments) throws Exception {\n"
        + String.join("\n", lines.get(false))
        + "\n}}";
  }
}

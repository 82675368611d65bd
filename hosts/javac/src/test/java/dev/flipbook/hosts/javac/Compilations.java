package dev.flipbook.hosts.javac;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Real work for javac, and ways to look at what it wrote. As a consumer, one timed compilation. */
public final class Compilations implements Consumer<String> {
  static final String CLASS_PATH = System.getProperty("java.class.path");

  /** The plugin and what it needs at run time, as a user would put them on the processor path. */
  static final String PROCESSOR_PATH =
      Stream.of(CLASS_PATH.split(File.pathSeparator, -1))
          .filter(
              entry ->
                  entry.matches(
                      ".*(target.classes|flipbook-|java-diff-utils|commons-io|nanojson).*"))
          .collect(Collectors.joining(File.pathSeparator));

  static List<String> sourcesOf(String... modules) {
    return Stream.of(modules)
        .flatMap(module -> files(Checkout.path(module + "/src/main/java/dev")).stream())
        .map(Path::toString)
        .toList();
  }

  /** Runs a JDK's own javac. With no flags the plugin is left out. */
  static Shell.Result javac(Path jdk, Path output, String flags, List<String> rest) {
    List<String> command = new ArrayList<>();
    command.addAll(
        List.of(
            jdk.resolve("bin/javac").toString(),
            "-g",
            "-encoding",
            "UTF-8",
            "-d",
            output.toString()));
    command.addAll(List.of("-cp", CLASS_PATH, "-processorpath", PROCESSOR_PATH));
    command.addAll(flags.isEmpty() ? List.of() : List.of("-Xplugin:Flipbook"));
    command.addAll(rest);
    return Shell.in(Checkout.path(".")).with("FLIPBOOK", flags).run(command);
  }

  static Map<Path, ByteBuffer> contents(Path directory) throws IOException {
    Map<Path, ByteBuffer> contents = new TreeMap<>();
    for (Path file : files(directory)) {
      contents.put(directory.relativize(file), ByteBuffer.wrap(Files.readAllBytes(file)));
    }
    return contents;
  }

  private static List<Path> files(Path directory) {
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void accept(String flags) {
    Shell.Result result =
        javac(
            Path.of(System.getProperty("java.home")),
            Checkout.path("hosts/javac/target/overhead"),
            flags,
            sourcesOf("listing", "instruments", "dump", "ir"));
    if (result.status() != 0) {
      throw new IllegalStateException(result.err());
    }
  }
}

package dev.flipbook.hosts.natives;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Builds small projects with the real compilers, in a directory whose name needs quoting. */
abstract class Builds {
  @TempDir Path temporary;
  Path project;

  @BeforeEach
  void makeProject() throws IOException {
    project = Files.createDirectory(temporary.toRealPath().resolve("it's a project"));
  }

  static void require(String... programs) {
    LongTests.require();
    Stream.of(programs).forEach(Installed::program);
  }

  static void requireSlowest(String... programs) {
    LongTests.requireSlowest();
    require(programs);
  }

  void copy(String fault) {
    Path from = Checkout.path("hosts/native/src/test/resources/faults").resolve(fault);
    try (Stream<Path> files = Files.walk(from)) {
      files
          .filter(Files::isRegularFile)
          .forEach(file -> write(from.relativize(file).toString(), read(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path write(String name, String text) {
    try {
      Files.createDirectories(project.resolve(name).getParent());
      return Files.writeString(project.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Shell.Result sh(String script) {
    return Shell.in(project).run("sh", "-c", script);
  }
}

package dev.flipbook.passes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.frontend.JavaFrontend;
import dev.flipbook.ir.IrModule;
import dev.flipbook.testing.Installed;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The JDK's own methods, against the running JDK. With {@code -Dflipbook.corpus=all} it takes every
 * file of {@code java.base}, and otherwise a few.
 */
class JdkCorpusTest {
  private static final String MODULE = "java.base/";

  @Test
  void agreesWithTheJvm(@TempDir Path directory) throws IOException, InterruptedException {
    boolean all = "all".equals(System.getProperty("flipbook.corpus"));
    // Most of the methods are private, and only a JVM's command line can open their packages.
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    Object.class
        .getModule()
        .getPackages()
        .forEach(name -> command.add("--add-opens=" + MODULE + name + "=ALL-UNNAMED"));
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            getClass().getName(),
            Installed.jdkSources().toString()));
    command.addAll(
        all ? List.of(".*", "600") : List.of("java/(lang/(Integer|Long|Math)|util/Arrays)", "130"));
    Path log = directory.resolve("log");
    int status =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor();
    String output = Files.readString(log);
    System.out.print(output);
    assertThat(status).as(output).isZero();
  }

  /** Takes the archive of sources, a pattern for the files, and how many methods must agree. */
  public static void main(String[] arguments) throws IOException {
    Oracle oracle = new Oracle(60, 2);
    Pattern wanted = Pattern.compile(MODULE + "(?:" + arguments[1] + ")\\.java");
    int files = 0;
    try (ZipFile archive = new ZipFile(arguments[0])) {
      for (ZipEntry entry : Collections.list(archive.entries())) {
        String path = entry.getName();
        if (wanted.matcher(path).matches()) {
          files++;
          try (InputStream in = archive.getInputStream(entry)) {
            IrModule module =
                JavaFrontend.compile(new String(in.readAllBytes(), UTF_8), path).module();
            String prefix =
                path.substring(MODULE.length(), path.lastIndexOf('/') + 1).replace('/', '.');
            oracle.check(module, name -> initialized(prefix + name.replace('.', '$')), 0);
          } catch (RuntimeException e) {
            oracle.faults.add(path + ": " + e);
          }
        }
      }
    }
    oracle.faults.forEach(System.out::println);
    System.out.println(files + " files: " + oracle);
    System.exit(
        oracle.faults.isEmpty() && oracle.shares.size() >= Integer.parseInt(arguments[2]) ? 0 : 1);
  }

  private static @Nullable Class<?> initialized(String name) {
    try {
      return Oracle.load(name, null);
    } catch (LinkageError e) {
      System.out.println("not compared: the JVM can't initialize " + name);
      return null;
    }
  }
}

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Marks picocli's classes in the jar as Java 6, which accepts Java 5's code as it is. JDK 17 leaves
 * older classes out of a class-data archive, and loading these costs 140 ms of CPU at every start.
 */
class ArchivablePicocli {
  private static final int MAJOR_VERSION = 7;
  private static final byte JAVA_6 = 50;

  public static void main(String[] arguments) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
        Stream<Path> files = Files.list(jar.getPath("picocli"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        bytes[MAJOR_VERSION] = (byte) Math.max(JAVA_6, bytes[MAJOR_VERSION]);
        Files.write(file, bytes);
      }
    }
  }
}

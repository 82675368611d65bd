package dev.flipbook.hosts.natives.compiler;

import dev.flipbook.hosts.natives.reach.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One process's worth of passes: a source file, a crate, or a link with LTO.
 *
 * @param source the file as the command spells it. For a link it is the output.
 * @param crate the crate's name, or the empty string
 * @param words the command that does this compile alone
 * @param object set if the compile makes one object file and nothing else of note
 */
public record Compile(
    Kind kind,
    Path directory,
    String source,
    String crate,
    List<String> words,
    @Nullable ObjectFile object) {
  /** The source of a compile that reads its standard input. */
  public static final String STANDARD_INPUT = "-";

  /** What is compiled. */
  public enum Kind {
    SOURCE,
    LINK
  }

  /**
   * The result of a compile of C or C++.
   *
   * @param isTemporary whether Flipbook chose its place, since the build compiles and links at once
   * @param dependencies the file in which the build has the compiler list its headers, if any
   * @param isAlone whether the compile leaves no other file, and reads none that is not so listed
   */
  public record ObjectFile(
      Path file, boolean isTemporary, @Nullable Path dependencies, boolean isAlone) {}

  public boolean isLink() {
    return kind == Kind.LINK;
  }

  public Path sourcePath() {
    return directory.resolve(source).normalize();
  }

  /** Returns the file for a report. */
  public String file() {
    return source.equals(STANDARD_INPUT)
        ? "stdin"
        : shown(sourcePath()) + (isLink() ? " (link)" : "");
  }

  /** Returns a path from Flipbook's own directory, if it lies below that. */
  public static String shown(Path path) {
    Path here = Path.of("").toAbsolutePath();
    Path file = path.startsWith(here) ? path : Programs.real(path);
    return (file.startsWith(here) ? here.relativize(file) : path).toString();
  }

  /** Returns the name of its run. */
  public String name() {
    return crate.isEmpty() ? file() : crate;
  }

  /** Returns the names by which {@code --run} may choose it. */
  public Stream<String> names() {
    return Stream.of(name(), file(), String.valueOf(sourcePath().getFileName()));
  }

  /** Returns its command without the name of an object that is new in each call. */
  public List<String> steadyWords() {
    return object != null && object.isTemporary() ? words.subList(0, words.size() - 1) : words;
  }

  String program() {
    return directory.resolve(words.get(0)).toString();
  }

  boolean has(String regex) {
    return Words.any(words, regex);
  }
}

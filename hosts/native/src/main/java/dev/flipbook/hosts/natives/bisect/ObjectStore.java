package dev.flipbook.hosts.natives.bisect;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.flipbook.hosts.natives.compiler.Compile;
import dev.flipbook.hosts.natives.reach.Programs;
import dev.flipbook.hosts.natives.reach.Scratch;
import dev.flipbook.text.WrittenFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/**
 * Keeps the objects of a search, so that a test which builds from clean compiles only what has
 * other options than before. An object is used again only while its source and all its headers are
 * the same, since a tool that the trial built may have written them.
 */
final class ObjectStore {
  private static final Pattern RULE_WORD = Pattern.compile("(?:\\\\[ #]|[^\\s])++");

  private final Path directory;
  private final AtomicInteger count = new AtomicInteger();
  private final Map<List<Object>, Entry> entries = new ConcurrentHashMap<>();

  /** By a file and its stamp, so that a header is read once. */
  private final Map<String, String> checksums = new ConcurrentHashMap<>();

  private record Entry(Path copies, Map<Path, String> inputs) {}

  ObjectStore(Path directory) {
    this.directory = directory;
  }

  /** Returns the options that make a compile list its headers, unless it does already. */
  static List<String> listingHeaders(Compile.ObjectFile object, Path scratch) {
    return object.dependencies() != null
        ? List.of()
        : List.of("-MD", "-MF", headersOf(object, scratch).toString());
  }

  private static Path headersOf(Compile.ObjectFile object, Path scratch) {
    Path own = object.dependencies();
    return own != null ? own : scratch.resolve("headers");
  }

  /** Does what the compile would do, if its result is here, and puts its diagnostics in a file. */
  boolean restore(Compile compile, Compile.ObjectFile object, List<String> options, Path errors) {
    Entry entry = entries.get(keyOf(compile, object, options));
    if (entry == null
        || !entry.inputs.entrySet().stream()
            .allMatch(input -> input.getValue().equals(checksum(input.getKey())))) {
      return false;
    }
    try {
      Files.write(object.file(), Files.readAllBytes(entry.copies.resolve("object")));
      if (object.dependencies() != null) {
        Files.write(object.dependencies(), Files.readAllBytes(entry.copies.resolve("headers")));
      }
      Files.copy(entry.copies.resolve("errors"), errors, REPLACE_EXISTING);
      return true;
    } catch (IOException e) {
      // The compiler will say what is wrong with the place.
      return false;
    }
  }

  /** Keeps the result of a compile that succeeded. */
  void keep(
      Compile compile, Compile.ObjectFile object, List<String> options, Path scratch, Path errors) {
    Path headers = headersOf(object, scratch);
    if (!Files.isRegularFile(headers) || !Files.isRegularFile(object.file())) {
      return;
    }
    try {
      Map<Path, String> inputs = new HashMap<>();
      for (String name : prerequisites(Programs.text(headers))) {
        Path input = compile.directory().resolve(name);
        inputs.put(input, checksum(input));
      }
      if (inputs.isEmpty() || inputs.containsValue("")) {
        return;
      }
      Path copies = Files.createDirectory(directory.resolve("object" + count.incrementAndGet()));
      Files.copy(object.file(), copies.resolve("object"));
      Files.copy(headers, copies.resolve("headers"));
      Files.copy(errors, copies.resolve("errors"));
      entries.put(keyOf(compile, object, options), new Entry(copies, inputs));
    } catch (InvalidPathException localeCannotSpellIt) {
      // Then it is compiled each time.
    } catch (IOException e) {
      throw Scratch.failure(e);
    }
  }

  /** Returns the files after the colon in the first rule of a makefile. */
  static List<String> prerequisites(String makefile) {
    String rule = makefile.replace("\\\n", " ").lines().findFirst().orElse("");
    return RULE_WORD
        .matcher(rule.substring(rule.indexOf(": ") + 1))
        .results()
        .map(word -> word.group().replace("\\ ", " ").replace("\\#", "#").replace("$$", "$"))
        .toList();
  }

  /** The object's own name is in nothing but the list of headers. */
  private static List<Object> keyOf(
      Compile compile, Compile.ObjectFile object, List<String> options) {
    List<String> words = new ArrayList<>(compile.words());
    if (object.dependencies() == null) {
      words.remove(words.lastIndexOf("-o") + 1);
    }
    return List.of(compile.directory(), words, options);
  }

  private String checksum(Path file) {
    Path real = Files.isSymbolicLink(file) ? Programs.real(file) : file;
    return checksums.computeIfAbsent(
        real + " " + Outputs.stamp(real), unused -> WrittenFiles.checksum(real));
  }
}

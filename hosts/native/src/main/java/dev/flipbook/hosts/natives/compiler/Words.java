package dev.flipbook.hosts.natives.compiler;

import dev.flipbook.hosts.natives.reach.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads and edits command lines. */
final class Words {
  private static final int DEEPEST_FILE = 16;
  private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();

  private Words() {}

  static boolean matches(String word, String regex) {
    return PATTERNS
        .computeIfAbsent(regex, text -> Pattern.compile(text, Pattern.DOTALL))
        .matcher(word)
        .matches();
  }

  static boolean any(List<String> words, String regex) {
    return words.stream().skip(1).anyMatch(word -> matches(word, regex));
  }

  static List<String> plus(List<String> words, String... more) {
    return plus(words, List.of(more));
  }

  static List<String> plus(List<String> words, List<String> more) {
    List<String> all = new ArrayList<>(words);
    all.addAll(more);
    return all;
  }

  /** Returns the last value of an option, given as {@code NAME VALUE} or {@code NAME=VALUE}. */
  static Optional<String> value(List<String> words, String name) {
    for (int i = words.size() - 1; i > 0; i--) {
      if (words.get(i - 1).equals(name)) {
        return Optional.of(words.get(i));
      } else if (words.get(i).startsWith(name + "=")) {
        return Optional.of(words.get(i).substring(name.length() + 1));
      }
    }
    return Optional.empty();
  }

  /** Leaves out some options, and their values. */
  static List<String> without(List<String> words, String... names) {
    List<String> kept = new ArrayList<>();
    boolean isValue = false;
    for (String word : words) {
      boolean named = !isValue && List.of(names).contains(word.split("=", 2)[0]);
      if (!named && !isValue) {
        kept.add(word);
      }
      isValue = named && !word.contains("=");
    }
    return kept;
  }

  /** Puts the words of each response file, such as {@code @args}, in its place. */
  static List<String> expanded(
      List<String> words, Path directory, Function<String, List<String>> splitter) {
    List<String> all = words;
    for (int depth = 0; depth < DEEPEST_FILE && any(all, "@.+"); depth++) {
      List<String> next = new ArrayList<>();
      for (String word : all) {
        Path file = word.startsWith("@") ? directory.resolve(word.substring(1)) : directory;
        next.addAll(
            Files.isRegularFile(file)
                ? splitter.apply(Programs.text(file).replaceFirst("^\uFEFF", ""))
                : List.of(word));
      }
      all = next;
    }
    return all;
  }

  /** Cuts a response file as GCC and LLVM do: a backslash escapes, even between quotes. */
  static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    boolean escaped = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (escaped) {
        word.append(c);
        escaped = false;
      } else if (c == '\\') {
        escaped = true;
      } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else if (quote != 0 || c > ' ') {
        word.append(c);
      } else if (!word.isEmpty()) {
        words.add(word.toString());
        word.setLength(0);
      }
    }
    return word.isEmpty() ? words : plus(words, word.toString());
  }

  /** Returns a file's name without its directory and its extension. */
  static String stem(String file) {
    return withoutExtension(file.substring(file.lastIndexOf('/') + 1));
  }

  static String withoutExtension(String file) {
    int dot = file.lastIndexOf('.');
    return dot > file.lastIndexOf('/') + 1 ? file.substring(0, dot) : file;
  }
}

package dev.flipbook.instruments.bisect;

import dev.flipbook.text.Labels;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The form of the files through which the search and the probe talk: lines of fields. */
final class Lines {
  private Lines() {}

  static String of(Object... fields) {
    return Stream.of(fields)
        .map(field -> Labels.oneLine(field.toString()))
        .collect(Collectors.joining("\t", "", "\n"));
  }

  /** Returns the fields of each whole line. A process that was killed may have left half of one. */
  static List<List<String>> parse(String text) {
    return text.substring(0, text.lastIndexOf('\n') + 1).lines().map(Lines::fields).toList();
  }

  static List<String> fields(String line) {
    return List.of(line.split("\t", -1));
  }
}

package dev.flipbook.hosts.natives.reach;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A command line, and the variables that are set for it alone. */
public record Command(Map<String, String> variables, List<String> words) {
  public static Command of(List<String> words) {
    return new Command(Map.of(), words);
  }

  /** Returns a word as a shell must be given it. */
  public static String quoted(Object word) {
    String text = word.toString();
    return text.matches("[\\w@%+=:,./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** Returns the line for a shell. */
  @Override
  public String toString() {
    return line(Command::quoted);
  }

  String line(UnaryOperator<String> spelling) {
    return Stream.concat(
            new TreeMap<>(variables)
                .entrySet().stream().map(each -> each.getKey() + "=" + quoted(each.getValue())),
            words.stream().map(spelling))
        .collect(Collectors.joining(" "));
  }
}

package dev.flipbook.instruments.bisect.trial;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A run that was seen with all passes on: a named context, a test class, or else a whole process.
 *
 * @param id what the keys of its steps start with
 * @param title the name of the context or of the test class, or the empty string
 * @param traits hashes of its arguments, its environment and its first input, by which it is told
 *     from others of the same title
 * @param description for the user
 */
public record RecordedRun(String id, String title, Set<String> traits, String description) {
  public static RecordedRun of(List<String> fields) {
    return new RecordedRun(
        fields.get(1),
        fields.get(2),
        fields.get(3).isEmpty() ? Set.of() : Set.copyOf(List.of(fields.get(3).split(" ", -1))),
        fields.get(4));
  }

  /** Makes a run from the texts of its traits. */
  public static RecordedRun withTraits(
      String id, String title, List<String> texts, String description) {
    Set<String> traits = new TreeSet<>();
    texts.forEach(text -> traits.add(Integer.toHexString(text.hashCode())));
    return new RecordedRun(id, title, traits, description);
  }
}

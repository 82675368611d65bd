package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.Services;
import dev.flipbook.pipeline.internal.flags.FlagParser;
import dev.flipbook.pipeline.internal.flags.SelectionFlags;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A list of watching options such as {@code time,dump=out,limit=12}. Immutable.
 *
 * <p>A value that holds a comma goes in double or single quotes, inside which that quote is
 * doubled. A key may be repeated.
 */
public final class Flags {
  /** No options. */
  public static final Flags NONE = new Flags(List.of(), List.of());

  private final List<Map.Entry<String, String>> entries;

  /** For each entry, whether it came from {@link #fromOutside}. */
  private final List<Boolean> outside;

  /** Only {@link #configure} looks at this, on a copy of its own. */
  private boolean unitsRead;

  private Flags(List<Map.Entry<String, String>> entries, List<Boolean> outside) {
    this.entries = entries;
    this.outside = outside;
  }

  /** Returns every flag that a module on the class path offers. */
  public static List<Flag> known() {
    return flagsOf(providers());
  }

  /** Reads the system property {@code flipbook} or, if it is not set, {@code FLIPBOOK}. */
  public static Flags fromOutside() {
    return readOutside(/* checked= */ true);
  }

  /**
   * Like {@link #fromOutside}, but takes any key, and so need not search the class path. It is for
   * a program that reads one key and leaves the others to another.
   */
  public static Flags fromOutsideUnchecked() {
    return readOutside(/* checked= */ false);
  }

  private static Flags readOutside(boolean checked) {
    String property = System.getProperty("flipbook");
    String text = property != null ? property : System.getenv("FLIPBOOK");
    if (text == null || text.isBlank()) {
      return NONE;
    }
    String origin = property != null ? "-Dflipbook" : "FLIPBOOK";
    List<Map.Entry<String, String>> entries =
        new FlagParser(text, origin, checked ? known() : null).parse();
    return new Flags(entries, Collections.nCopies(entries.size(), true));
  }

  /**
   * Reads a list of options.
   *
   * @param origin where the text came from, for errors
   * @throws InputException if it is malformed or has an unknown key
   */
  public static Flags parse(String text, String origin) {
    if (text.isBlank()) {
      return NONE;
    }
    List<Map.Entry<String, String>> entries = new FlagParser(text, origin, known()).parse();
    return new Flags(entries, Collections.nCopies(entries.size(), false));
  }

  /** Returns these options and one more. The value of a flag that takes none is empty. */
  public Flags with(String key, String value) {
    return and(new Flags(List.of(Map.entry(key, value)), List.of(false)));
  }

  /** Returns these options and then the others. */
  public Flags and(Flags others) {
    return new Flags(
        Stream.concat(entries.stream(), others.entries.stream()).toList(),
        Stream.concat(outside.stream(), others.outside.stream()).toList());
  }

  /** Returns whether there are no options. */
  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Returns whether the key is given. */
  public boolean has(String key) {
    return !values(key).isEmpty();
  }

  /**
   * Returns whether the key's last value came {@linkplain #fromOutside from outside}. Other
   * processes may then have been given the same, so an instrument should not take its files for its
   * own.
   */
  public boolean isFromOutside(String key) {
    for (int i = entries.size() - 1; i >= 0; i--) {
      if (entries.get(i).getKey().equals(key)) {
        return outside.get(i);
      }
    }
    return false;
  }

  boolean areAllFromOutside() {
    return !outside.contains(false);
  }

  /** Returns every value of the key, in order. */
  public List<String> values(String key) {
    List<String> values = new ArrayList<>();
    for (Map.Entry<String, String> entry : entries) {
      if (entry.getKey().equals(key)) {
        values.add(entry.getValue());
      }
    }
    return values;
  }

  /**
   * Returns the last value of the key, converted.
   *
   * @param parser throws {@link IllegalArgumentException}, saying what it expected
   * @throws InputException if the parser refuses the value
   */
  public <V> Optional<V> value(String key, Function<String, V> parser) {
    List<String> values = values(key);
    if (values.isEmpty()) {
      return Optional.empty();
    }
    String text = values.get(values.size() - 1);
    try {
      return Optional.of(parser.apply(text));
    } catch (IllegalArgumentException e) {
      String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new InputException("bad value '" + text + "' for " + key + ": " + cause);
    }
  }

  /**
   * Returns the filter that {@code unit} gives. One of its patterns must match whole words of the
   * name: {@code sum} accepts {@code Kernels.sum} but not {@code sumSquares}.
   */
  public Optional<Predicate<String>> units() {
    unitsRead = true;
    return values("unit").stream()
        .map(pattern -> NONE.with("unit", pattern).value("unit", Flags::wholeWords).orElseThrow())
        .reduce(Predicate::or);
  }

  private static Predicate<String> wholeWords(String pattern) {
    String checked = Pattern.compile(pattern).pattern();
    String edge = "(?:(?<![\\p{L}\\p{N}_])|(?![\\p{L}\\p{N}_]))";
    return Pattern.compile(edge + "(?:" + checked + ")" + edge).asPredicate();
  }

  void configure(PassContext.Builder builder) {
    if (isEmpty()) {
      return;
    }
    List<FlagProvider> providers = providers();
    FlagParser.check(entries, flagsOf(providers));
    Flags handed = new Flags(entries, outside);
    providers.forEach(provider -> provider.configure(handed, builder));
    if (has("unit") && !handed.unitsRead) {
      throw new InputException("unit has no effect without an option that prints or dumps the IR");
    }
  }

  private static List<Flag> flagsOf(List<FlagProvider> providers) {
    List<Flag> flags = new ArrayList<>();
    providers.forEach(provider -> flags.addAll(provider.flags()));
    return List.copyOf(flags);
  }

  private static List<FlagProvider> providers() {
    List<FlagProvider> providers = new ArrayList<>();
    providers.add(new SelectionFlags());
    providers.addAll(Services.load(FlagProvider.class, null));
    return providers;
  }

  /** Returns the text that {@link #parse} reads as these options. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",");
    for (Map.Entry<String, String> entry : entries) {
      String value = entry.getValue();
      String quoted =
          value.matches("[^,\"'\\s]*") ? value : '"' + value.replace("\"", "\"\"") + '"';
      text.add(value.isEmpty() ? entry.getKey() : entry.getKey() + "=" + quoted);
    }
    return text.toString();
  }
}

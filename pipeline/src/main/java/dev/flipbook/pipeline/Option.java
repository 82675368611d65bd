package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;

/**
 * A typed setting of a pass, such as {@code factor} in {@code unroll{factor=4}}.
 *
 * @param <V> the type of its value
 */
public final class Option<V> {
  private final String name;
  private final V defaultValue;
  private final Function<String, V> parser;

  private Option(String name, V defaultValue, Function<String, V> parser) {
    this.name = requireNonNull(name);
    this.defaultValue = requireNonNull(defaultValue);
    this.parser = requireNonNull(parser);
  }

  /**
   * Makes an option of any type.
   *
   * @param parser throws {@link IllegalArgumentException}, saying what it expected
   */
  public static <V> Option<V> of(String name, V defaultValue, Function<String, V> parser) {
    return new Option<>(name, defaultValue, parser);
  }

  /** Makes an option that is a whole number from {@code min} to {@code max}. */
  public static Option<Integer> ofInt(String name, int defaultValue, int min, int max) {
    return of(
        name,
        defaultValue,
        text -> {
          if (!text.matches("-?[0-9]{1,18}")
              || Long.parseLong(text) < min
              || Long.parseLong(text) > max) {
            throw new IllegalArgumentException(
                "expected a whole number from " + min + " to " + max);
          }
          return Integer.valueOf(text);
        });
  }

  /** Makes an option that is {@code true} or {@code false}. */
  public static Option<Boolean> ofBoolean(String name, boolean defaultValue) {
    return of(
        name,
        defaultValue,
        text -> {
          if (!text.equals("true") && !text.equals("false")) {
            throw new IllegalArgumentException("expected true or false");
          }
          return Boolean.valueOf(text);
        });
  }

  /** Returns the option's name. */
  public String name() {
    return name;
  }

  /** Returns the value that holds when none is given. */
  public V defaultValue() {
    return defaultValue;
  }

  /**
   * Reads a value.
   *
   * @throws IllegalArgumentException if the text is none, saying what was expected
   */
  public V parse(String text) {
    return parser.apply(text);
  }

  @Override
  public String toString() {
    return name + "=" + defaultValue;
  }
}

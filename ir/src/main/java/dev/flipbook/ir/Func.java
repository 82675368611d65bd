package dev.flipbook.ir;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.SourceLocation;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A function. It is immutable and compared by identity, so it can remember its text, its verdict
 * and its interpreter code: a function that no pass changed is printed and verified once.
 */
public final class Func {
  /** How deep bodies may nest, the function's own included. */
  public static final int MAX_NESTING = 500;

  private final String name;
  private final List<Var> parameters;
  private final List<Type> results;
  private final Map<String, String> attributes;
  private final Body body;
  private final Locations locations;

  // Each is immutable and derived from the above, so a race only repeats work.
  private @Nullable String text;
  private Verifier.@Nullable Verdict verdict;
  private @Nullable Code code;

  /**
   * Makes a function.
   *
   * @param name without the {@code @}; unique among the module's functions
   * @param results one type, or none for {@code void}
   * @param attributes any text; a key that is a mere flag has an empty value
   * @throws IllegalArgumentException if there is more than one result
   */
  public Func(
      String name,
      List<Var> parameters,
      List<Type> results,
      Map<String, String> attributes,
      Body body) {
    this(name, parameters, results, attributes, body, Locations.NONE);
  }

  private Func(
      String name,
      List<Var> parameters,
      List<Type> results,
      Map<String, String> attributes,
      Body body,
      Locations locations) {
    if (results.size() > 1) {
      throw new IllegalArgumentException(name + " has more than one result");
    }
    this.name = requireNonNull(name);
    this.parameters = List.copyOf(parameters);
    this.results = List.copyOf(results);
    this.attributes = sorted(attributes);
    this.body = requireNonNull(body);
    this.locations = locations;
  }

  static Map<String, String> sorted(Map<String, String> attributes) {
    return attributes.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(attributes));
  }

  /** Returns the full name, such as {@code Math.max-int-int} for an overloaded method. */
  public String name() {
    return name;
  }

  /** Returns the name without its class and parameter types, such as {@code max}. */
  public String simpleName() {
    int dash = name.indexOf('-');
    int end = dash < 0 ? name.length() : dash;
    return name.substring(name.lastIndexOf('.', end) + 1, end);
  }

  /** Returns the parameters. */
  public List<Var> parameters() {
    return parameters;
  }

  /** Returns the type of the result, or no type. */
  public List<Type> results() {
    return results;
  }

  /** Returns the attributes, sorted by name. Passes keep them. */
  public Map<String, String> attributes() {
    return attributes;
  }

  /** Returns the body. */
  public Body body() {
    return body;
  }

  /** Returns a function with this body: the very same one if the body is the very same. */
  @SuppressWarnings("ReferenceEquality")
  public Func withBody(Body body) {
    return body == this.body ? this : withBody(body, Map.of());
  }

  /**
   * Returns a function with this body, and the places in the source of its new statements and
   * exits.
   *
   * @param places an {@link IdentityHashMap}, since equal statements may come from different places
   */
  public Func withBody(Body body, Map<Object, SourceLocation> places) {
    return new Func(name, parameters, results, attributes, body, locations.carriedTo(body, places));
  }

  /** Returns where in the source one of this function's statements or exits comes from. */
  public Optional<SourceLocation> locationOf(Object node) {
    return Optional.ofNullable(locations.of(node));
  }

  /** Returns the locations of the lines of {@link #toString}, which count from 0. */
  public Map<Integer, SourceLocation> lineLocations() {
    return locations.isEmpty() ? Map.of() : Printer.locate(this);
  }

  Locations locations() {
    return locations;
  }

  /** Returns a function with these attributes: the very same one if they are equal. */
  public Func withAttributes(Map<String, String> attributes) {
    return attributes.equals(this.attributes)
        ? this
        : new Func(name, parameters, results, attributes, body, locations);
  }

  Verifier.Verdict verdict() {
    Verifier.Verdict known = verdict;
    if (known == null) {
      known = Verifier.check(this);
      verdict = known;
    }
    return known;
  }

  Code code() {
    Code known = code;
    if (known == null) {
      known = Code.of(this);
      code = known;
    }
    return known;
  }

  /** Returns the text form. */
  @Override
  public String toString() {
    String known = text;
    if (known == null) {
      known = Printer.print(this);
      text = known;
    }
    return known;
  }
}

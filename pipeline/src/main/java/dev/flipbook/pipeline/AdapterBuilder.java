package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.internal.ir.DefaultAdapter;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Makes an {@link IrAdapter} of functions. The adapter implements the interface of each ability
 * that it was given, and no other.
 *
 * @param <T> the IR
 */
public final class AdapterBuilder<T> {
  private final Class<T> type;
  private final Set<Class<?>> abilities = new LinkedHashSet<>();

  /** The adapter's methods by name, each as a function of its arguments. */
  private final Map<String, Function<Object[], ?>> methods = new HashMap<>();

  AdapterBuilder(Class<T> type) {
    this.type = requireNonNull(type);
    abilities.add(IrAdapter.class);
    constant("type", type);
    printer(AdapterBuilder::usualText);
  }

  private static String usualText(Object ir) {
    return DefaultAdapter.of(ir.getClass()).print(ir);
  }

  private AdapterBuilder<T> constant(String method, Object value) {
    requireNonNull(value);
    methods.put(method, unused -> value);
    return this;
  }

  private AdapterBuilder<T> ability(Class<?> ability, String method, Function<Object[], ?> body) {
    abilities.add(ability);
    methods.put(method, body);
    return this;
  }

  private AdapterBuilder<T> unary(Class<?> ability, String method, Function<T, ?> body) {
    requireNonNull(body);
    return ability(ability, method, given -> body.apply(type.cast(given[0])));
  }

  /** Sets {@link IrAdapter#print}. Without this, the IR prints as it does with no adapter. */
  public AdapterBuilder<T> printer(Function<T, String> printer) {
    return unary(IrAdapter.class, "print", printer);
  }

  /** Sets {@link IrAdapter#extension}. */
  public AdapterBuilder<T> extension(String extension) {
    return constant("extension", extension);
  }

  /** Says that no IR object ever changes; see {@link IrAdapter#isImmutable}. */
  public AdapterBuilder<T> immutable() {
    return constant("isImmutable", true);
  }

  /** Sets {@link IrAdapter#renamable}. */
  public AdapterBuilder<T> renamable(String... expressions) {
    return constant("renamable", List.of(expressions));
  }

  /** Sets {@link IrAdapter#decoration}. */
  public AdapterBuilder<T> decoration(String... expressions) {
    return constant("decoration", List.of(expressions));
  }

  /** Sets {@link IrAdapter#controlFlow}. */
  public AdapterBuilder<T> controlFlow(String... expressions) {
    return constant("controlFlow", List.of(expressions));
  }

  /** Makes it {@link IrAdapter.Splitting}, into units that print as they do with no adapter. */
  public <U> AdapterBuilder<T> units(
      Function<T, ? extends Collection<U>> units, Function<U, String> name) {
    return units(units, name, AdapterBuilder::usualText);
  }

  /** Makes it {@link IrAdapter.Splitting}. */
  @SuppressWarnings("unchecked") // The second parameter of printUnits is such a predicate.
  public <U> AdapterBuilder<T> units(
      Function<T, ? extends Collection<U>> units,
      Function<U, String> name,
      Function<U, String> printer) {
    requireNonNull(units);
    requireNonNull(name);
    requireNonNull(printer);
    return ability(
        IrAdapter.Splitting.class,
        "printUnits",
        given -> {
          Map<String, String> texts = new LinkedHashMap<>();
          for (U unit : units.apply(type.cast(given[0]))) {
            if (((Predicate<String>) given[1]).test(name.apply(unit))) {
              texts.merge(
                  name.apply(unit), printer.apply(unit), (first, next) -> first + "\n" + next);
            }
          }
          return texts;
        });
  }

  /** Makes it {@link IrAdapter.Parsing}. The parser gets the text, and where it came from. */
  public AdapterBuilder<T> parser(BiFunction<String, String, T> parser) {
    requireNonNull(parser);
    return ability(
        IrAdapter.Parsing.class,
        "parse",
        given -> parser.apply((String) given[0], (String) given[1]));
  }

  /** Makes it {@link IrAdapter.Verifying}. */
  public AdapterBuilder<T> verifier(Function<T, Optional<String>> verifier) {
    return unary(IrAdapter.Verifying.class, "verify", verifier);
  }

  /** Makes it {@link IrAdapter.Copying}. */
  public AdapterBuilder<T> copier(UnaryOperator<T> copier) {
    return unary(IrAdapter.Copying.class, "copy", copier);
  }

  /** Makes it {@link IrAdapter.Running}. The runner gets the IR, and the seed. */
  public AdapterBuilder<T> runner(BiFunction<T, Long, Map<String, String>> runner) {
    requireNonNull(runner);
    return ability(
        IrAdapter.Running.class,
        "run",
        given -> runner.apply(type.cast(given[0]), (Long) given[1]));
  }

  /** Makes it {@link IrAdapter.Shrinking}. */
  public AdapterBuilder<T> shrinker(Function<T, Stream<T>> shrinker) {
    return unary(IrAdapter.Shrinking.class, "shrink", shrinker);
  }

  /** Returns the adapter. */
  @SuppressWarnings("unchecked") // It casts each IR that it gets to the type.
  public IrAdapter<T> build() {
    Map<String, Function<Object[], ?>> given = Map.copyOf(methods);
    String description = "the adapter of " + type.getName();
    InvocationHandler handler =
        (self, method, arguments) -> {
          Function<Object[], ?> body = given.get(method.getName());
          if (body != null) {
            return body.apply(arguments);
          }
          return switch (method.getName()) {
            case "equals" -> self == arguments[0];
            case "hashCode" -> description.hashCode();
            case "toString" -> description;
            default -> InvocationHandler.invokeDefault(self, method, arguments);
          };
        };
    return (IrAdapter<T>)
        Proxy.newProxyInstance(
            IrAdapter.class.getClassLoader(), abilities.toArray(new Class<?>[0]), handler);
  }
}

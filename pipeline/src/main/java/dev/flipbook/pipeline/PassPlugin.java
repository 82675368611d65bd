package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives Flipbook all of a compiler's IRs and passes, in one class that is listed for {@link
 * ServiceLoader}. It stands for a listed {@link PassProvider} and {@link IrAdapter} for each IR.
 *
 * <pre>{@code
 * public final class AcmePlugin extends PassPlugin {
 *   public AcmePlugin() {
 *     offer(Ast.class).source("acme", Parser::parse).passes(SIMPLIFY).lowering(LOWER, Mod.class);
 *     offer(Mod.class).nesting("function", Fn.class, Acme::eachFunction);
 *     offer(Fn.class).passes(FOLD, DCE);
 *   }
 * }
 * }</pre>
 */
public abstract class PassPlugin {
  private final List<Offer<?>> offers = new ArrayList<>();

  /** The subclass's constructor makes the offers. */
  protected PassPlugin() {}

  /** Starts what is offered for a class of IR that needs no adapter. */
  protected final <T> Offer<T> offer(Class<T> type) {
    return add(new Offer<>(requireNonNull(type), null));
  }

  /** Offers an adapter, and starts what else is offered for its IR. */
  protected final <T> Offer<T> offer(IrAdapter<T> adapter) {
    return add(new Offer<>(adapter.type(), adapter));
  }

  private <T> Offer<T> add(Offer<T> offer) {
    offers.add(offer);
    return offer;
  }

  /** Returns a provider for each offer. */
  public final List<PassProvider<?>> providers() {
    return List.copyOf(offers);
  }

  /** Returns the adapters that were offered. */
  public final List<IrAdapter<?>> adapters() {
    return offers.stream()
        .<IrAdapter<?>>flatMap(offer -> Optional.ofNullable(offer.adapter).stream())
        .toList();
  }

  /**
   * What a plugin has for one class of IR.
   *
   * @param <T> the IR
   */
  public static final class Offer<T> implements PassProvider<T> {
    private final Class<T> type;
    private final @Nullable IrAdapter<T> adapter;
    private final List<Pass<T>> passes = new ArrayList<>();
    private final List<Nesting<T>> nestings = new ArrayList<>();
    private final List<Conversion<T>> conversions = new ArrayList<>();
    private final List<SourceReader<T>> readers = new ArrayList<>();
    private final Map<String, Lowering<T, String>> backends = new LinkedHashMap<>();
    private @Nullable Pass<T> byDefault;

    private Offer(Class<T> type, @Nullable IrAdapter<T> adapter) {
      this.type = type;
      this.adapter = adapter;
    }

    /** Adds passes. */
    @SafeVarargs
    public final Offer<T> passes(Pass<T> first, Pass<T>... more) {
      passes.add(requireNonNull(first));
      for (Pass<T> pass : more) {
        passes.add(requireNonNull(pass));
      }
      return this;
    }

    @Override
    public List<Pass<T>> passes() {
      return List.copyOf(passes);
    }

    /** Adds a {@link Nesting}, whose passes are those that are offered for the unit's class. */
    public <U> Offer<T> nesting(String name, Class<U> unit, Function<Pass<U>, Pass<T>> forEach) {
      nestings.add(Nesting.of(name, unit, forEach));
      return this;
    }

    /** Adds a lowering, after which come the passes that are offered for its target. */
    public <U> Offer<T> lowering(Lowering<T, ? extends U> lowering, Class<U> target) {
      conversions.add(Conversion.of(lowering, target));
      return this;
    }

    /** Sets what runs when no passes are named. */
    public Offer<T> byDefault(Pass<T> pipeline) {
      byDefault = requireNonNull(pipeline);
      return this;
    }

    /** Adds a front end that takes one file at a time. It gets the file's name, and its text. */
    public Offer<T> source(String extension, BiFunction<String, String, T> frontend) {
      requireNonNull(extension);
      requireNonNull(frontend);
      return source(
          new SourceReader<>() {
            @Override
            public String extension() {
              return extension;
            }

            @Override
            public T compile(Sources sources) {
              Path file = sources.files().get(0);
              if (sources.files().size() > 1) {
                throw new InputException(file + ": this front end takes one file at a time");
              }
              return frontend.apply(file.toString(), sources.text(file));
            }
          });
    }

    /** Adds a front end. */
    public Offer<T> source(SourceReader<T> frontend) {
      readers.add(requireNonNull(frontend));
      return this;
    }

    /** Adds a back end, under the name that {@code --emit} takes. */
    public Offer<T> backend(String name, Lowering<T, String> backend) {
      backends.put(requireNonNull(name), requireNonNull(backend));
      return this;
    }

    @Override
    public Class<T> type() {
      return type;
    }

    @Override
    public List<Nesting<T>> nestings() {
      return List.copyOf(nestings);
    }

    @Override
    public List<Conversion<T>> conversions() {
      return List.copyOf(conversions);
    }

    @Override
    public Optional<Pass<T>> defaultPipeline() {
      return Optional.ofNullable(byDefault);
    }

    @Override
    public List<SourceReader<T>> sourceReaders() {
      return List.copyOf(readers);
    }

    @Override
    public Map<String, Lowering<T, String>> backends() {
      return Map.copyOf(backends);
    }
  }
}

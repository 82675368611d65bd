package dev.flipbook.driver;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassPlugin;
import dev.flipbook.pipeline.PassProvider;
import dev.flipbook.pipeline.SourceReader;
import dev.flipbook.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An IR that the driver can work on: one that has a provider of passes, and a front end or an
 * adapter that parses.
 *
 * @param <T> the IR
 */
public record Language<T>(IrAdapter.Parsing<T> adapter, List<PassProvider<T>> providers) {
  /**
   * Returns those that the thread's class loader offers, the one that a user most likely means
   * first: Flipbook's own IR if a plugin adds to it, then the plugins' IRs, then Flipbook's.
   */
  public static List<Language<?>> all() {
    List<Language<?>> all = new ArrayList<>(known(null));
    all.removeIf(
        language -> language.providers.isEmpty() || language.extensions().findAny().isEmpty());
    all.sort(Comparator.comparingInt(Language::rank));
    return all;
  }

  /** Returns the language of what a pipeline gives, for which nothing need be offered. */
  @SuppressWarnings("unchecked") // It only gets objects of that class.
  public static Language<Object> ofResult(Class<?> type) {
    return (Language<Object>)
        known(type).stream()
            .filter(language -> language.adapter.type() == type)
            .findFirst()
            .orElseThrow();
  }

  private static Collection<Language<?>> known(@Nullable Class<?> also) {
    List<PassProvider<?>> providers = new ArrayList<>();
    List<Object> adapters = new ArrayList<>(load(IrAdapter.class));
    load(PassProvider.class).forEach(providers::add);
    for (PassPlugin plugin : load(PassPlugin.class)) {
      providers.addAll(plugin.providers());
      adapters.addAll(plugin.adapters());
    }
    adapters.addAll(providers);
    if (providers.stream().anyMatch(provider -> provider.type() == String.class)) {
      adapters.add(PassContext.builder().ignoreOutsideFlags().build().adapterFor(""));
    }
    Map<Class<?>, Language<?>> byType = new LinkedHashMap<>();
    for (Object each : adapters) {
      if (each instanceof IrAdapter.Parsing<?> adapter) {
        byType.putIfAbsent(adapter.type(), of(adapter, providers));
      }
    }
    Stream.concat(providers.stream().map(PassProvider::type), Stream.ofNullable(also))
        .forEach(
            type -> byType.computeIfAbsent(type, unused -> of(new Unparsed<>(type), providers)));
    return byType.values();
  }

  private static <S> List<S> load(Class<S> service) {
    try {
      List<S> found = new ArrayList<>();
      ServiceLoader.load(service).forEach(found::add);
      return found;
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new InputException(
          "can't load a provider of " + service.getSimpleName() + ": " + e.getMessage(), e);
    }
  }

  @SuppressWarnings("unchecked") // The provider's type was compared.
  private static <T> Language<T> of(IrAdapter.Parsing<T> adapter, List<PassProvider<?>> providers) {
    List<PassProvider<T>> own = new ArrayList<>();
    for (PassProvider<?> provider : providers) {
      if (provider.type().isAssignableFrom(adapter.type())) {
        // A plugin's choices, such as its default pipeline, go before Flipbook's.
        own.add(isBuiltIn(provider) ? own.size() : 0, (PassProvider<T>) provider);
      }
    }
    return new Language<>(adapter, own);
  }

  private static boolean isBuiltIn(Object service) {
    return !(service instanceof PassPlugin.Offer<?>)
        && service.getClass().getName().startsWith("dev.flipbook.");
  }

  private int rank() {
    if (providers.stream().allMatch(Language::isBuiltIn)) {
      return 3;
    }
    if (providers.stream().anyMatch(Language::isBuiltIn)) {
      return 0;
    }
    // A module and its functions may share an extension, and then a file holds the module.
    return providers.stream().anyMatch(provider -> !provider.nestings().isEmpty()) ? 1 : 2;
  }

  /**
   * Returns the language of these files, by the first extension among them.
   *
   * @param named the extension that the user gave, which decides instead
   */
  public static Language<?> choose(List<String> files, @Nullable String named) {
    List<Language<?>> all = all();
    String file = files.stream().filter(name -> !name.equals("-")).findFirst().orElse(null);
    for (Language<?> language : all) {
      boolean suits = file != null ? language.reads(file) : files.isEmpty() || language.parses();
      if (named != null ? language.reads("." + named) : suits) {
        return language;
      }
    }
    if (named != null) {
      throw new InputException("no IR has the extension '" + named + "': " + expected(all));
    }
    if (file == null) {
      throw new InputException("no IR can be read from standard input: " + expected(all));
    }
    throw new InputException(unreadable(file, all).getMessage() + "; another IR needs --plugin");
  }

  @SuppressWarnings("unchecked") // The caller's type variable stands for the class of that name.
  public static <T> Language<T> ofClass(String name) {
    return (Language<T>)
        all().stream()
            .filter(language -> language.adapter.type().getName().equals(name))
            .findFirst()
            .orElseThrow();
  }

  /** Says why a file is of none of these languages, or first, that it is not there. */
  public static InputException unreadable(String file, List<Language<?>> languages) {
    if (!Files.isRegularFile(Path.of(file))) {
      TextFiles.read(Path.of(file));
    }
    return new InputException(
        file + ": " + expected(languages) + ", or - for IR on standard input");
  }

  static String expected(List<Language<?>> languages) {
    if (languages.isEmpty()) {
      return "no IR is known: list an adapter that is Parsing, and a PassProvider, for ServiceLoader, or list a PassPlugin";
    }
    return languages.stream()
        .flatMap(Language::extensions)
        .distinct()
        .map(extension -> (extension.matches("(?i)[aeiou].*") ? "an ." : "a .") + extension)
        .collect(Collectors.joining(" or ", "expected ", " file"));
  }

  private Stream<String> extensions() {
    return Stream.concat(
        sourceReaders().map(SourceReader::extension),
        parses() ? Stream.of(adapter.extension()) : Stream.empty());
  }

  private Stream<SourceReader<T>> sourceReaders() {
    return providers.stream().flatMap(provider -> provider.sourceReaders().stream());
  }

  private static boolean has(String file, String extension) {
    return file.toLowerCase(Locale.ROOT).endsWith("." + extension.toLowerCase(Locale.ROOT));
  }

  /** Returns false for an IR, such as a syntax tree, that only a front end can make. */
  public boolean parses() {
    return !(adapter instanceof Unparsed<T>);
  }

  /** Gives a context the adapter, which may be a provider that the context would not find. */
  public PassContext.Builder addTo(PassContext.Builder context) {
    return parses() ? context.adapter(adapter) : context;
  }

  public boolean reads(String file) {
    return extensions().anyMatch(extension -> has(file, extension));
  }

  public boolean isIr(String file) {
    return file.equals("-") || (parses() && has(file, adapter.extension()));
  }

  /** Returns the front end that takes this file, unless it is IR. */
  public Optional<SourceReader<T>> frontendOf(String file) {
    return sourceReaders().filter(each -> !isIr(file) && has(file, each.extension())).findFirst();
  }

  public Optional<Pass<T>> defaultPipeline() {
    return providers.stream().flatMap(provider -> provider.defaultPipeline().stream()).findFirst();
  }

  /** Returns what prints the result: the adapter, for "ir" or its extension, or a back end. */
  public Function<T, String> emitter(String format) {
    if (format.equals("ir") || format.equals(adapter.extension())) {
      return adapter::print;
    }
    Map<String, Lowering<T, String>> backends = new TreeMap<>();
    providers.forEach(provider -> provider.backends().forEach(backends::putIfAbsent));
    Lowering<T, String> backend = backends.get(format);
    if (backend == null) {
      throw new InputException(
          "--emit takes "
              + Stream.concat(Stream.of("ir"), backends.keySet().stream())
                  .collect(Collectors.joining(" or "))
              + ", not '"
              + format
              + "'");
    }
    return backend::apply;
  }

  public T link(List<T> parts, List<String> files) {
    String names = String.join(", ", files);
    try {
      return parts.size() == 1
          ? parts.get(0)
          : providers.stream()
              .flatMap(provider -> provider.link(parts).stream())
              .findFirst()
              .orElseThrow(() -> new InputException(names + ": this IR takes one file at a time"));
    } catch (IllegalArgumentException e) {
      throw new InputException(names + ": " + e.getMessage(), e);
    }
  }
}

package dev.flipbook.pipeline.internal;

import dev.flipbook.pipeline.InputException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Loads services from every class loader in which a user's jar might be. */
public final class Services {
  private Services() {}

  /** Returns one provider per class, ordered by class name so that jar order does not matter. */
  public static <S> List<S> load(Class<S> service, @Nullable ClassLoader also) {
    Set<ClassLoader> loaders =
        new LinkedHashSet<>(
            Arrays.asList(
                Services.class.getClassLoader(),
                Thread.currentThread().getContextClassLoader(),
                also));
    loaders.remove(null);
    Map<String, S> providers = new TreeMap<>();
    for (ClassLoader loader : loaders) {
      if (!sees(loader, service)) {
        continue;
      }
      try {
        for (S provider : ServiceLoader.load(service, loader)) {
          providers.putIfAbsent(provider.getClass().getName(), provider);
        }
      } catch (ServiceConfigurationError | LinkageError e) {
        throw new InputException(
            "can't load a provider of " + service.getSimpleName() + ": " + e.getMessage(), e);
      }
    }
    return List.copyOf(providers.values());
  }

  /** A build tool's loader may hold another copy of Flipbook, whose providers we can't use. */
  private static boolean sees(ClassLoader loader, Class<?> service) {
    try {
      return Class.forName(service.getName(), false, loader) == service;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}

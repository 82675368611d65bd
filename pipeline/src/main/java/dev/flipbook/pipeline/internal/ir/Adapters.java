package dev.flipbook.pipeline.internal.ir;

import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.PassPlugin;
import dev.flipbook.pipeline.internal.Services;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the adapter for an IR by its runtime class. */
public final class Adapters {
  private static final IrAdapter<String> TEXT = new TextAdapter();

  /** Searching the class path is slow, and a program may open a context for every function. */
  private static final ClassValue<IrAdapter<?>> LISTED =
      new ClassValue<>() {
        @Override
        protected IrAdapter<?> computeValue(Class<?> type) {
          return listed(type);
        }
      };

  /**
   * For classes that outlive Flipbook, such as the JDK's: a value attached to one would keep
   * Flipbook's class loader alive for good.
   */
  private static final Map<Class<?>, IrAdapter<?>> LISTED_FOR_OLDER = new ConcurrentHashMap<>();

  private volatile List<IrAdapter<?>> given;
  private volatile Map<Class<?>, IrAdapter<Object>> byClass = new ConcurrentHashMap<>();

  public Adapters(List<IrAdapter<?>> given, @Nullable Adapters inherited) {
    List<IrAdapter<?>> all = new ArrayList<>(given);
    all.addAll(inherited == null ? List.of() : inherited.given);
    this.given = all;
  }

  public record Printing<T>(Class<T> type, String extension, Function<T, String> printer)
      implements IrAdapter<T> {
    @Override
    public String print(T ir) {
      return printer.apply(ir);
    }
  }

  /** Adds an adapter that wins over an earlier one for the same class. */
  public synchronized void add(IrAdapter<?> adapter) {
    if (!given.contains(adapter)) {
      given =
          Stream.concat(
                  Stream.of(adapter), given.stream().filter(old -> old.type() != adapter.type()))
              .toList();
      byClass = new ConcurrentHashMap<>();
    }
  }

  /** Returns the adapter that describes a unit's text: its own, unless that says nothing new. */
  public static IrAdapter<?> syntaxOf(IrAdapter<?> unit, IrAdapter<?> around) {
    boolean alike = unit.extension().equals("txt") || unit.extension().equals(around.extension());
    boolean silent =
        unit.renamable().isEmpty() && unit.decoration().isEmpty() && unit.controlFlow().isEmpty();
    return alike && silent && unit != DefaultAdapter.BY_FIELDS ? around : unit;
  }

  public IrAdapter<Object> of(Object ir) {
    Class<?> type = ir.getClass();
    if (given.isEmpty()) {
      return find(type); // The default context lasts, and must not keep the user's classes alive.
    }
    Map<Class<?>, IrAdapter<Object>> known = byClass;
    IrAdapter<Object> adapter = known.get(type);
    if (adapter == null) {
      IrAdapter<Object> found = find(type);
      adapter = Objects.requireNonNullElse(known.putIfAbsent(type, found), found);
    }
    return adapter;
  }

  @SuppressWarnings("unchecked") // An adapter only ever gets objects of the class it was found for.
  private IrAdapter<Object> find(Class<?> type) {
    IrAdapter<?> adapter = nearest(type, given);
    return (IrAdapter<Object>) (adapter != null ? adapter : listedFor(type));
  }

  private static IrAdapter<?> listedFor(Class<?> type) {
    if (!outlivesFlipbook(type)) {
      return LISTED.get(type);
    }
    IrAdapter<?> known = LISTED_FOR_OLDER.get(type);
    if (known == null) {
      known = listed(type);
      LISTED_FOR_OLDER.put(type, known);
    }
    return known;
  }

  private static IrAdapter<?> listed(Class<?> type) {
    List<IrAdapter<?>> listed = new ArrayList<>();
    Services.load(IrAdapter.class, type.getClassLoader()).forEach(listed::add);
    Services.load(PassPlugin.class, type.getClassLoader())
        .forEach(plugin -> listed.addAll(plugin.adapters()));
    listed.add(TEXT);
    IrAdapter<?> adapter = nearest(type, listed);
    return adapter != null ? adapter : DefaultAdapter.of(type);
  }

  private static boolean outlivesFlipbook(Class<?> type) {
    for (ClassLoader each = Adapters.class.getClassLoader();
        each != null;
        each = each.getParent()) {
      if (each.getParent() == type.getClassLoader()) {
        return true;
      }
    }
    return type.getClassLoader() == null;
  }

  /** Returns the adapter of the most specific type; among equals, the first. */
  private static @Nullable IrAdapter<?> nearest(Class<?> type, List<IrAdapter<?>> adapters) {
    IrAdapter<?> best = null;
    for (IrAdapter<?> adapter : adapters) {
      if (adapter.type().isAssignableFrom(type)
          && (best == null || !adapter.type().isAssignableFrom(best.type()))) {
        best = adapter;
      }
    }
    return best;
  }
}

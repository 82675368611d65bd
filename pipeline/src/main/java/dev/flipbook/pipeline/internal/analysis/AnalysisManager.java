package dev.flipbook.pipeline.internal.analysis;

import dev.flipbook.pipeline.Analysis;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.PassContext;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The results for one unit, and beneath it those for the parts that were asked for inside it: a
 * module's functions, a function's loops. Units go by identity. Its owner says when results are
 * dropped. It is thread-safe, since a pass's workers ask at the same time.
 */
public final class AnalysisManager {
  private static final AnalysisResult<?, ?>[] NONE = {};

  private Object unit;
  private boolean immutable;
  private volatile AnalysisResult<?, ?>[] results = NONE;

  /**
   * Soft, because nothing tells us that a pass has deleted or replaced a part, and a result usually
   * refers to its unit, so that a weak key would never be cleared.
   */
  private @Nullable SoftReference<IdentityHashMap<Object, AnalysisManager>> parts;

  /** Stands for the {@link ForEach} that last worked on this unit, if any did. */
  private @Nullable Object lastForEach;

  public AnalysisManager(PassContext context, Object unit) {
    this.unit = unit;
    this.immutable = context.adapterFor(unit).isImmutable();
  }

  @SuppressWarnings("unchecked") // A result holds what its own analysis computed.
  public <U, R> @Nullable AnalysisResult<U, R> get(Analysis<U, R> analysis) {
    for (AnalysisResult<?, ?> result : results) {
      if (result.analysis() == analysis) {
        return result.isValid() ? (AnalysisResult<U, R>) result : null;
      }
    }
    return null;
  }

  public List<AnalysisResult<?, ?>> validResults() {
    return results.length == 0
        ? List.of()
        : Stream.of(results).filter(AnalysisResult::isValid).toList();
  }

  public synchronized void put(AnalysisResult<?, ?> result) {
    AnalysisResult<?, ?>[] more = results;
    int slot = 0;
    while (slot < more.length && more[slot].analysis() != result.analysis()) {
      slot++;
    }
    if (slot < more.length) {
      more[slot].drop();
    }
    more = Arrays.copyOf(more, Math.max(more.length, slot + 1));
    more[slot] = result;
    results = more;
  }

  /** Returns the manager of this unit or of one of its parts, if there is one. */
  public @Nullable AnalysisManager find(Object wanted) {
    if (wanted == unit) {
      return this;
    }
    synchronized (this) {
      return parts == null ? null : parts().get(wanted);
    }
  }

  public AnalysisManager findOrMake(PassContext context, Object wanted) {
    if (wanted == unit) {
      return this;
    }
    synchronized (this) {
      return parts().computeIfAbsent(wanted, part -> new AnalysisManager(context, part));
    }
  }

  public boolean isOf(Object ir) {
    return ir == unit;
  }

  /**
   * Returns whether a step that gave back this unit itself has spoiled nothing. It takes no lock.
   */
  public boolean isUntouchedBy(List<Analysis<?, ?>> preserved) {
    if (immutable) {
      return true;
    }
    for (AnalysisResult<?, ?> result : results) {
      if (!preserved.contains(result.analysis())) {
        return false;
      }
    }
    return parts == null;
  }

  public boolean isImmutable(PassContext context, Object ir) {
    return ir == unit ? immutable : context.adapterFor(ir).isImmutable();
  }

  /** Hands a part's results to the thread that will work on that part. */
  public synchronized @Nullable AnalysisManager takePart(Object part) {
    return parts == null ? null : parts().remove(part);
  }

  /**
   * Takes back the results of a part. Those for other objects that were asked for inside it go: one
   * may be a sibling, which has changed without this manager hearing of it.
   */
  public void returnPart(AnalysisManager part, Object forEach) {
    part.lastForEach = forEach;
    part.removeParts(inner -> inner.lastForEach == null && !inner.immutable && inner.dropAll());
    synchronized (this) {
      parts().put(part.unit, part);
    }
  }

  /**
   * Drops the results for mutable units, here and in the parts, that are not preserved.
   *
   * @param spared the {@link ForEach} whose units have looked after their own results
   * @return whether nothing is left
   */
  public synchronized boolean retain(List<Analysis<?, ?>> preserved, @Nullable Object spared) {
    if (!immutable) {
      dropOwn(preserved);
    }
    removeParts(
        part -> (spared == null || part.lastForEach != spared) && part.retain(preserved, null));
    return results.length == 0 && parts == null;
  }

  /** Drops the results for one object, and for whatever was asked for inside it. */
  public synchronized void invalidate(Object changed) {
    AnalysisManager manager = changed == unit ? this : takePart(changed);
    if (manager != null) {
      manager.dropAll();
    }
  }

  /** Notes that a step gave back another object. No result passes from one to the other. */
  public synchronized void replace(PassContext context, Object was, Object now) {
    if (was != unit) {
      invalidate(was);
      return;
    }
    dropOwn(List.of());
    AnalysisManager known = takePart(now);
    if (known != null) {
      results = known.results;
      known.removeParts(AnalysisManager::dropAll);
    }
    immutable =
        now.getClass() == was.getClass() ? immutable : context.adapterFor(now).isImmutable();
    unit = now;
  }

  /** Adds the valid results, with those of the parts if asked. */
  public synchronized void listInto(List<AnalysisResult<?, ?>> all, boolean withParts) {
    for (AnalysisResult<?, ?> result : results) {
      if (!immutable && result.isValid()) {
        all.add(result);
      }
    }
    if (withParts && parts != null) {
      parts().values().forEach(part -> part.listInto(all, true));
    }
  }

  private synchronized boolean dropAll() {
    dropOwn(List.of());
    removeParts(AnalysisManager::dropAll);
    return true;
  }

  private void dropOwn(List<Analysis<?, ?>> preserved) {
    AnalysisResult<?, ?>[] own = results;
    int kept = 0;
    for (AnalysisResult<?, ?> result : own) {
      if (preserved.contains(result.analysis())) {
        kept++;
      } else {
        result.drop();
      }
    }
    if (kept < own.length) {
      results =
          kept == 0
              ? NONE
              : Stream.of(own).filter(AnalysisResult::isValid).toArray(AnalysisResult<?, ?>[]::new);
    }
  }

  private synchronized void removeParts(Predicate<AnalysisManager> test) {
    if (parts != null) {
      IdentityHashMap<Object, AnalysisManager> map = parts();
      map.values().removeIf(test);
      if (map.isEmpty()) {
        parts = null;
      }
    }
  }

  private IdentityHashMap<Object, AnalysisManager> parts() {
    IdentityHashMap<Object, AnalysisManager> map = parts == null ? null : parts.get();
    if (map == null) {
      if (parts != null) {
        // The collector took them, and a result that used one of theirs can't be told from the
        // rest.
        Stream.of(results).filter(AnalysisResult::usesOthers).forEach(AnalysisResult::drop);
      }
      map = new IdentityHashMap<>(4);
      parts = new SoftReference<>(map);
    }
    return map;
  }
}

package dev.flipbook.pipeline.internal.structure;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Spliterator;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an array or a collection holds. Only the collections of well-known libraries are asked,
 * since any other may compute its elements on demand. Those are read by their fields.
 */
final class Elements {
  private static final Pattern STRICT_IN_SCALA =
      Pattern.compile("scala\\.collection\\.(im)?mutable\\.(?!.*(Lazy|Stream|View|Iterator)).*");

  private static final Pattern UNORDERED_IN_SCALA =
      Pattern.compile("(?!.*(Linked|Tree|List|Vector)).*(Set|Map).*");

  private final List<@Nullable Object> all = new ArrayList<>();

  private Elements() {}

  /** Returns the elements, which for a map are its entries. */
  static List<@Nullable Object> of(Object holder, Budget values) {
    Elements elements = new Elements();
    List<@Nullable Object> all = elements.all;
    if (holder instanceof Unordered unordered) {
      return unordered.elements;
    } else if (holder instanceof Collection<?> collection) {
      values.spend(collection.size());
      collection.forEach(all::add);
    } else if (holder instanceof Map<?, ?> map) {
      values.spend(map.size());
      map.forEach((key, value) -> all.add(new AbstractMap.SimpleEntry<>(key, value)));
    } else if (holder.getClass().isArray()) {
      values.spend(Array.getLength(holder));
      for (int i = 0; i < Array.getLength(holder); i++) {
        all.add(Array.get(holder, i));
      }
    } else if (Shape.isOfJdk(holder.getClass())) {
      elements.addContentOf(holder, values);
    } else {
      elements.addFromScala(holder, values);
    }
    return all;
  }

  /** Returns a collection of the elements alone, for an object that has fields as well. */
  static Object copyOf(Object holder, Budget values) {
    return isOrdered(holder) ? of(holder, values) : new Unordered(of(holder, values));
  }

  /** A set of the JDK would ask its elements for their hash codes. */
  private static final class Unordered {
    final List<@Nullable Object> elements;

    Unordered(List<@Nullable Object> elements) {
      this.elements = elements;
    }
  }

  static boolean isOrdered(Object holder) {
    if (holder instanceof Map<?, ?> map) {
      return isOrdered(map.keySet());
    } else if (holder instanceof Collection<?> collection) {
      return collection instanceof List<?>
          || collection.spliterator().hasCharacteristics(Spliterator.ORDERED);
    }
    String name = holder.getClass().getName();
    return !(holder instanceof Unordered)
        && !(name.startsWith("scala.") && UNORDERED_IN_SCALA.matcher(name).matches());
  }

  private void addContentOf(Object box, Budget values) {
    if (box instanceof Map.Entry<?, ?> entry) {
      Collections.addAll(all, entry.getKey(), entry.getValue());
    } else if (box instanceof Optional<?> optional) {
      optional.ifPresent(all::add);
    } else if (box instanceof AtomicReference<?> reference) {
      all.add(reference.get());
    } else if (box instanceof ByteBuffer bytes) {
      values.spend(bytes.limit());
      for (int i = 0; i < bytes.limit(); i++) {
        all.add(bytes.get(i));
      }
    }
  }

  private void addFromScala(Object collection, Budget values) {
    try {
      ClassLoader loader = collection.getClass().getClassLoader();
      Object iterator =
          Class.forName("scala.collection.Iterable", false, loader)
              .getMethod("iterator")
              .invoke(collection);
      Class<?> type = Class.forName("scala.collection.Iterator", false, loader);
      Method hasNext = type.getMethod("hasNext");
      Method next = type.getMethod("next");
      while ((Boolean) hasNext.invoke(iterator)) {
        values.spend(1);
        all.add(next.invoke(iterator));
      }
    } catch (ReflectiveOperationException e) {
      throw new Unprintable("its " + collection.getClass().getName() + " can't be read");
    }
  }

  static boolean isLibraryClass(Class<?> type) {
    if (type.isArray() || type == Unordered.class) {
      return true;
    }
    boolean collection =
        Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    if (Shape.isOfJdk(type)) {
      return collection
          || type == Optional.class
          || type == AtomicReference.class
          || Map.Entry.class.isAssignableFrom(type)
          || ByteBuffer.class.isAssignableFrom(type);
    } else if (collection) {
      return type.getName()
          .matches(".*\\.common\\.collect\\..*Immutable.*|kotlin\\.collections\\..*");
    }
    return STRICT_IN_SCALA.matcher(type.getName()).matches() && isScalaIterable(type);
  }

  private static boolean isScalaIterable(Class<?> type) {
    try {
      return Class.forName("scala.collection.Iterable", false, type.getClassLoader())
          .isAssignableFrom(type);
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}

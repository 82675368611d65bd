package dev.flipbook.pipeline.internal.ir;

import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.internal.structure.Structure;
import dev.flipbook.pipeline.internal.structure.Unprintable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;

/** Prints an IR that has no adapter: by a {@code toString()} that somebody wrote, or by fields. */
public enum DefaultAdapter implements IrAdapter<Object> {
  BY_TO_STRING,
  BY_FIELDS;

  /** A class that leads to a whole compiler would cost the full budget at every step. */
  private static final int PATIENCE = 6;

  /** How often a class has failed to print. It is negative once it has been printed. */
  private static final ClassValue<AtomicInteger> FAILURES =
      new ClassValue<>() {
        @Override
        protected AtomicInteger computeValue(Class<?> type) {
          return new AtomicInteger();
        }
      };

  public static DefaultAdapter of(Class<?> type) {
    return Structure.printsItself(type) ? BY_TO_STRING : BY_FIELDS;
  }

  @Override
  public Class<Object> type() {
    return Object.class;
  }

  @Override
  public String print(Object ir) {
    return print(ir, other -> false);
  }

  /** Prints a unit, and only names the objects that the predicate accepts. */
  public String print(Object ir, Predicate<Object> beyond) {
    AtomicInteger failures = FAILURES.get(ir.getClass());
    if (failures.get() >= PATIENCE) {
      throw new Unprintable("its fields could not be printed so far, and are not tried again");
    }
    try {
      String text = print(ir, beyond, Structure::text);
      failures.set(Integer.MIN_VALUE);
      return text;
    } catch (Unprintable e) {
      failures.incrementAndGet();
      throw e;
    }
  }

  /** Like {@link #print}, but what was printed earlier has no say in the labels. */
  String content(Object ir, Predicate<Object> beyond) {
    return print(ir, beyond, Structure::content);
  }

  private String print(Object ir, Predicate<Object> beyond, Function<Structure, String> layout) {
    Predicate<String> showsIdentity = text -> Identities.firstIn(text, ir.getClass()).isPresent();
    if (this == BY_FIELDS) {
      return layout.apply(new Structure(ir, beyond, showsIdentity));
    }
    String own = ir.toString();
    try {
      return showsIdentity.test(own) ? layout.apply(new Structure(ir, beyond, showsIdentity)) : own;
    } catch (Unprintable e) {
      return own; // Those who compare it see the identities, and don't call it unchanged.
    }
  }
}

package dev.flipbook.pipeline.internal.ir;

import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.internal.structure.Structure;
import dev.flipbook.pipeline.internal.structure.Unprintable;
import java.util.function.Function;
import java.util.function.Predicate;

/** Prints an IR that has no adapter: by a {@code toString()} that somebody wrote, or by fields. */
public enum DefaultAdapter implements IrAdapter<Object> {
  BY_TO_STRING,
  BY_FIELDS;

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
    return print(ir, beyond, Structure::text);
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

package dev.flipbook.driver;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.PassContext;

/** Stands for the adapter of an IR that only a front end or a lowering can make. */
record Unparsed<T>(Class<T> type) implements IrAdapter.Parsing<T> {
  @Override
  public String print(T ir) {
    return PassContext.current().adapterFor(ir).print(ir);
  }

  @Override
  public T parse(String text, String origin) {
    throw new InputException(
        origin
            + ": "
            + type.getName()
            + " can't be read from its text; that needs an adapter that is Parsing");
  }
}

package dev.flipbook.dump.replay;

import dev.flipbook.dump.internal.replay.Reproducer;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassPlugin;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** Finds the adapter that reads a reproducer's input. */
final class RecordedAdapter {
  private RecordedAdapter() {}

  /**
   * Prefers the adapter that printed the input. That one may have been renamed since, or may need
   * arguments; the one that is listed for the IR's class then takes its place.
   */
  @SuppressWarnings("unchecked") // It only gets what it parsed, and what passes made of that.
  static IrAdapter.Parsing<Object> find(Reproducer reproducer) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    String problem;
    try {
      Class<?> type = Class.forName(reproducer.adapter(), false, loader);
      if (type == IrAdapter.Parsing.class) {
        problem =
            "the IR "
                + reproducer.ir()
                + " is not known here: give --plugin the jar that offers it";
      } else if (IrAdapter.Parsing.class.isAssignableFrom(type)) {
        return (IrAdapter.Parsing<Object>) type.getConstructor().newInstance();
      } else {
        problem =
            "the input can't be read back: its IR needs an adapter that implements IrAdapter.Parsing";
      }
    } catch (ClassNotFoundException e) {
      problem =
          "the IR's adapter, "
              + reproducer.adapter()
              + ", is not known here: give --plugin the jar that holds it";
    } catch (ReflectiveOperationException e) {
      problem =
          "can't make "
              + reproducer.adapter()
              + ": it must be a public class with a public constructor that takes nothing";
    }
    List<IrAdapter<?>> listed = new ArrayList<>();
    ServiceLoader.load(IrAdapter.class, loader).forEach(listed::add);
    ServiceLoader.load(PassPlugin.class, loader)
        .forEach(plugin -> listed.addAll(plugin.adapters()));
    listed.add(PassContext.current().adapterFor(""));
    for (IrAdapter<?> adapter : listed) {
      if (adapter instanceof IrAdapter.Parsing<?>
          && adapter.type().getName().equals(reproducer.ir())) {
        return (IrAdapter.Parsing<Object>) adapter;
      }
    }
    throw new InputException(problem);
  }
}

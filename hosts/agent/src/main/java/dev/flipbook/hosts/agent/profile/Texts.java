package dev.flipbook.hosts.agent.profile;

import dev.flipbook.hosts.agent.hook.Hooks;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.text.Labels;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Prints the IRs of one profile as any IR with no adapter is. Many a compiler's tree prints only
 * its kind or its file's name, so the same short text before and after a step does not show that
 * nothing changed.
 */
final class Texts {
  private static final int SHORT_TEXT = 80;

  private static final ClassValue<Boolean> PRINTS_ITSELF =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getMethod("toString").getDeclaringClass() != Object.class;
          } catch (NoSuchMethodException | LinkageError e) {
            return true; // Another of its methods names a class that is missing.
          }
        }
      };

  private final AtomicBoolean warned = new AtomicBoolean();

  /** Returns whether an IR has any {@code toString()} but that of {@link Object}. */
  static boolean printsItself(Object ir) {
    return PRINTS_ITSELF.get(ir.getClass());
  }

  OfStep ofStep() {
    return new OfStep();
  }

  /** The texts around one step. Neither is made unless an instrument asks for it. */
  final class OfStep {
    private volatile @Nullable String shortInput;

    String input(Object ir) {
      String text = output(ir);
      shortInput = mayBeALabel(ir, text) ? text : null;
      return text;
    }

    String output(Object ir) {
      String text = textOf(ir);
      if (mayBeALabel(ir, text) && !warned.getAndSet(true)) {
        Hooks.warn(
            ir.getClass().getName()
                + " prints as just '"
                + Labels.oneLine(text.strip())
                + "', so what a step did to it may be unknown: attach with a profile that gives 'input' and 'print'");
      }
      return text;
    }

    boolean mayHideAChange(@Nullable Object output) {
      String input = shortInput;
      return input != null && output != null && input.equals(textOf(output));
    }
  }

  private static String textOf(Object ir) {
    if (ir.getClass().getName().startsWith("scala.")) {
      return ir.toString(); // A list of a compiler's units would lead to all that it knows.
    }
    try {
      return PassContext.current().adapterFor(ir).print(ir);
    } catch (FlipbookException tooLarge) {
      return String.valueOf(ir.toString());
    }
  }

  private static boolean mayBeALabel(Object ir, String text) {
    boolean printsItsContent =
        ir instanceof CharSequence
            || ir instanceof Number
            || ir instanceof Record
            || ir instanceof Collection<?>
            || ir instanceof Map<?, ?>;
    return !printsItsContent && text.length() < SHORT_TEXT && text.strip().indexOf('\n') < 0;
  }
}

package dev.flipbook.hosts.agent.profile;

import dev.flipbook.hosts.agent.hook.Hooks;
import dev.flipbook.text.Labels;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Prints the IRs of one hook by {@code toString()}. Many a compiler's tree prints only its kind or
 * its file's name, so the same short text before and after a step does not show that nothing
 * changed.
 */
final class Texts {
  private static final int SHORT_TEXT = 80;

  private final AtomicBoolean warned = new AtomicBoolean();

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
      String text = String.valueOf(ir.toString());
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
      return input != null && output != null && input.equals(output.toString());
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

package dev.flipbook.hosts.javac;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.Trees;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.PassContext;

/**
 * The plugin that {@code javac -Xplugin:Flipbook} starts.
 *
 * <p>Its options are those of {@code FLIPBOOK}, followed by its own arguments, as in {@code
 * -Xplugin:'Flipbook time,dump=out'}. Each compilation is a run of its own, and is reported when it
 * ends. With no options the plugin does nothing.
 */
public final class FlipbookPlugin implements Plugin {
  /** Called by javac. */
  public FlipbookPlugin() {}

  @Override
  public String getName() {
    return "Flipbook";
  }

  @Override
  public void init(JavacTask task, String... arguments) {
    ErrorReporter errors = new ErrorReporter(task);
    try {
      Flags flags =
          Flags.fromOutside().and(Flags.parse(String.join(" ", arguments), "-Xplugin:Flipbook"));
      if (flags.isEmpty()) {
        return;
      }
      // Not the process's context: javac closes this class loader long before a build tool exits.
      PassContext context =
          PassContext.builder()
              .ignoreOutsideFlags()
              .flags(flags)
              .adapter(new TreeAdapter(Trees.instance(task).getSourcePositions()))
              .closeAtExit()
              .build();
      task.addTaskListener(new PhaseListener(context, errors));
    } catch (FlipbookException e) {
      errors.report(e);
    }
    task.addTaskListener(errors);
  }
}

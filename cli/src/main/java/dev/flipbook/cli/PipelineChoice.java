package dev.flipbook.cli;

import dev.flipbook.ir.IrModule;
import dev.flipbook.passes.Passes;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassCatalog;
import dev.flipbook.pipeline.PassContext;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pipeline and its context, as the flags chose them. It can be sent to a benchmark's forks. */
record PipelineChoice(int level, @Nullable String passes, int threads, List<String> plugins)
    implements Serializable {
  Pass<IrModule> pipeline() {
    Plugins.install(plugins);
    return passes == null
        ? Passes.pipeline()
        : PassCatalog.load(IrModule.class).parse(passes, "--passes");
  }

  PassContext.Builder context() {
    return PassContext.builder().optLevel(level).threads(threads);
  }
}

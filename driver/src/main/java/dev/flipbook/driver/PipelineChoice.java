package dev.flipbook.driver;

import dev.flipbook.pipeline.Conversion;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassCatalog;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Sequential;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pipeline and its context, as the flags chose them. It can be sent to a benchmark's forks. */
public record PipelineChoice(int level, @Nullable String passes, int threads, List<String> plugins)
    implements Serializable {
  public <T> Pass<T> pipeline(Language<T> language) {
    return passes != null
        ? PassCatalog.load(language.adapter().type()).parse(passes, "--passes")
        : language.defaultPipeline().orElseGet(PipelineChoice::noPasses);
  }

  /** Returns the pipeline, which may end in another IR. */
  public <T> Conversion<T> conversion(Language<T> language) {
    Class<T> type = language.adapter().type();
    return passes != null
        ? PassCatalog.load(type).parseAcross(type, passes, "--passes")
        : Conversion.of(pipeline(language), type);
  }

  private static <T> Pass<T> noPasses() {
    System.err.println("note: this IR has no default pipeline, so no pass runs; give --passes");
    return Sequential.of("passes", List.of());
  }

  /** Loads the plugins, and returns the language of this class of IR. */
  public <T> Language<T> language(String className) {
    Plugins.install(plugins);
    return Language.ofClass(className);
  }

  public PassContext.Builder context() {
    return PassContext.builder().optLevel(level).threads(threads);
  }
}

package dev.flipbook.driver;

import dev.flipbook.pipeline.Conversion;
import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.PassContext;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A mixin for what {@code run} does, and what the {@code RUN} line of a test asks for. */
public final class Compile {
  @Option(
      names = "--emit",
      paramLabel = "FORMAT",
      description = "Print the result as ir, the default, or through a back end, such as c.")
  private String emit = "ir";

  @Mixin private PipelineFlags pipelineFlags;

  /** Loads the plugins, and returns the language of these files. */
  public Language<?> language(List<String> files, @Nullable String named) {
    Plugins.install(pipelineFlags.choice().plugins());
    return Language.choose(files, named);
  }

  /** Returns the language of what the pipeline makes of this one. */
  public Language<?> resultOf(Language<?> language) {
    PipelineChoice choice = pipelineFlags.choice();
    return choice.passes() == null
        ? language
        : Language.ofResult(choice.conversion(language).target());
  }

  /** Reads the files, runs the pipeline, and hands on the text of the result. */
  public <T> void run(
      Language<T> language,
      Supplier<T> input,
      UnaryOperator<PassContext.Builder> watching,
      Consumer<String> output) {
    PipelineChoice choice = pipelineFlags.choice();
    Conversion<T> conversion = choice.conversion(language);
    Lowering<T, ?> pipeline = conversion.lowering();
    Language<Object> result = Language.ofResult(conversion.target());
    Function<Object, String> emitter = result.emitter(emit);
    T ir = input.get();
    Watched.run(
        watching.apply(result.addTo(language.addTo(choice.context()))),
        context -> {
          context.check(pipeline);
          output.accept(emitter.apply(pipeline.apply(ir)));
          return 0;
        });
  }
}

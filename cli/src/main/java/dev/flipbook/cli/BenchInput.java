package dev.flipbook.cli;

import dev.flipbook.benchmarks.PassBenchmark;
import dev.flipbook.driver.Inputs;
import dev.flipbook.driver.Language;
import dev.flipbook.driver.PipelineChoice;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;

/**
 * What the forks of {@code bench} get. They get the IR as text, which spares each of them the front
 * end.
 *
 * @param type the name of the IR's class
 * @param files what the front end reads again, if the IR can't be read from its text
 */
record BenchInput(
    PipelineChoice choice, String type, String text, List<String> files, String charset)
    implements Serializable {
  <T> PassBenchmark<T> benchmark() {
    return PassBenchmark.<T>of(
            () -> choice.conversion(this.<T>language()).lowering(), () -> this.<T>parse())
        .context(() -> language().addTo(choice.context()));
  }

  BenchInput withText(String text) {
    return new BenchInput(choice, type, text, files, charset);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // It stands for the class that is named.
  <T> T parse() {
    Language<T> language = language();
    return language.parses()
        ? language.adapter().parse(text, "input")
        : new Inputs(Charset.forName(charset), false).read(language, files);
  }

  private <T> Language<T> language() {
    return choice.language(type);
  }
}

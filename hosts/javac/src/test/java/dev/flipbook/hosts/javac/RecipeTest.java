package dev.flipbook.hosts.javac;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's recipe for a compiler that keeps its own loop. */
class RecipeTest {
  @Test
  void itRunsAsWritten(@TempDir Path directory) throws IOException {
    Matcher recipe =
        Pattern.compile("(?ms)^```java\n(.*?)^```")
            .matcher(Files.readString(Checkout.path("docs/hosts.md")));
    assertThat(recipe.find()).isTrue();
    Files.writeString(
        directory.resolve("Own.java"),
        "import dev.flipbook.pipeline.*; class Own { public static void main(String[] a) {\n"
            + recipe.group(1)
            + "}}");
    Shell.Result result =
        Shell.in(directory)
            .with("FLIPBOOK", "dump=out")
            .run(Shell.java("-cp", Compilations.PROCESSOR_PATH, "Own.java"));
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(directory.resolve("out/000_fold.txt")).hasContent("a");
  }
}

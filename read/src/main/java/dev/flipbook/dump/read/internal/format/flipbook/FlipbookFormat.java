package dev.flipbook.dump.read.internal.format.flipbook;

import dev.flipbook.dump.internal.Layout;
import dev.flipbook.dump.read.internal.format.Format;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Source;
import dev.flipbook.pipeline.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The directories that {@code DumpIR} writes. */
public final class FlipbookFormat implements Format {
  @Override
  public String description() {
    return "a Flipbook dump directory (--dump DIR)";
  }

  @Override
  public @Nullable History readDirectory(Input input) {
    return Files.exists(input.root().resolve(Layout.MANIFEST))
        ? new ManifestReader(input).read()
        : null;
  }

  /**
   * Returns the name of the run in a directory without reading its steps, or nothing if it has none
   * or is damaged.
   */
  public static Optional<String> nameOf(Path run) {
    Path manifest = run.resolve(Layout.MANIFEST);
    try {
      LineCursor header = new LineCursor(Source.of(manifest));
      return Optional.of(
              header.advance()
                  ? StoredJson.parse(header.toString(), manifest).path("name").asText()
                  : "")
          .filter(name -> !name.isEmpty());
    } catch (InputException reportedWhenItIsOpened) {
      return Optional.empty();
    }
  }
}

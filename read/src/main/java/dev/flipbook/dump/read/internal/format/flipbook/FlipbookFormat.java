package dev.flipbook.dump.read.internal.format.flipbook;

import dev.flipbook.dump.internal.Layout;
import dev.flipbook.dump.read.internal.format.Format;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.model.History;
import java.nio.file.Files;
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
}

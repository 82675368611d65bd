package dev.flipbook.listing.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Syntax;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.UnitPath;
import java.util.List;

/** What an adapter says of its IR's text. With it, two texts compare as their dump files would. */
public record Notation(String extension, List<String> renamable, List<String> decoration) {
  public static Notation of(IrAdapter<?> adapter) {
    return new Notation(adapter.extension(), adapter.renamable(), adapter.decoration());
  }

  /** Returns a unified diff, or the empty string if no line differs. */
  public String diff(
      String before,
      String after,
      String beforeLabel,
      String afterLabel,
      Mask mask,
      boolean colour) {
    return new Difference(sections(before), sections(after), mask)
        .unified(beforeLabel, afterLabel, colour);
  }

  private List<Section> sections(String text) {
    String file = "ir." + extension;
    Syntax syntax =
        renamable.isEmpty() && decoration.isEmpty()
            ? FileSplitter.syntaxOf(file)
            : new Syntax(renamable, decoration);
    return FileSplitter.of(file, UnitPath.WHOLE, Source.of(text.getBytes(UTF_8), file), syntax)
        .split();
  }
}

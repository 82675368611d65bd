package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Block;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.UnitListing;
import java.util.List;
import java.util.Optional;

/** The syntax of {@code .ir} files. They hold Flipbook's own IR, or a user's of that extension. */
final class SmallIrSyntax extends Syntax {
  static final String EXTENSION = "ir";

  static final Syntax UNDESCRIBED = new SmallIrSyntax(List.of(), List.of());

  SmallIrSyntax(List<String> renamable, List<String> decoration) {
    super(renamable, decoration);
  }

  @Override
  protected Optional<List<Block>> blocks(UnitListing text) {
    return SmallIrBlocks.of(text.text()).or(() -> super.blocks(text));
  }
}

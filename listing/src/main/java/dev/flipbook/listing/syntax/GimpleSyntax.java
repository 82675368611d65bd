package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Syntax;
import java.util.List;

/** GCC's GIMPLE. */
public final class GimpleSyntax extends Syntax {
  public static final Syntax INSTANCE = new GimpleSyntax();

  private GimpleSyntax() {
    super(
        List.of(
            "[\\w.]*(_\\d++)(?![\\w.]| \\()",
            "\\b(D\\.\\d+)",
            "<bb (\\d+)>",
            "<(L\\d+)>",
            "(?<=[\\w)])\\((\\d+)\\)(?=[,>])"),
        List.of());
  }
}

package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Syntax;
import java.util.List;

/** TVMScript and Relay. TVM makes up Relay's numbers, Relax's bindings, and names with a suffix. */
public final class TvmSyntax extends Syntax {
  public static final Syntax INSTANCE = new TvmSyntax();

  private TvmSyntax() {
    super(
        List.of(
            "%\\d+",
            "(?<![\\w.@])(?:(?:lv|gv|alloc|storage)\\d*+|cse_v\\w++|[A-Za-z]\\w*_\\d++)(?![\\w(=])"),
        List.of());
  }
}

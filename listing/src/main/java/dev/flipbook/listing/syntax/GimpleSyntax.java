package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Block;
import dev.flipbook.listing.Scan;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.UnitListing;
import dev.flipbook.pipeline.SourceLocation;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** GCC's GIMPLE. */
public final class GimpleSyntax extends Syntax {
  public static final Syntax INSTANCE = new GimpleSyntax();

  /** What {@code -lineno} puts before a statement and before its operands. */
  private static final Pattern PLACE =
      Pattern.compile("\\[([^\\[\\]]+:\\d+:\\d+)(?: discrim \\d+)?] ");

  private GimpleSyntax() {
    super(
        List.of(
            // A parameter's or an unset variable's first version has no defining statement.
            "(?<![\\w.])[\\w.]*(?<defines>_\\d++)\\(D\\)",
            "(?<![\\w.])[\\w.]*(_\\d++)(?![\\w.]| \\()",
            "\\b(?<defines>D\\.\\d+)",
            "^ *+<bb (?<label>\\d+)>",
            "goto <bb (?<jump>\\d+)>",
            "<bb (\\d+)>",
            "<(?<defines>L\\d+)>",
            "(?<=[\\w)])\\((\\d+)\\)(?=[,>])"),
        List.of());
  }

  /** Some passes print no locations, so they are no part of the text. */
  @Override
  public String steady(String line) {
    return line.indexOf('[') < 0 ? line : PLACE.matcher(line).replaceAll("").replace("[0:0] ", "");
  }

  @Override
  public @Nullable SourceLocation location(String line) {
    Matcher place = PLACE.matcher(line);
    return place.find()
        ? SourceLocation.parse(place.group(1)).filter(found -> found.line() > 0).orElse(null)
        : null;
  }

  @Override
  protected Optional<List<Block>> blocks(UnitListing text) {
    return GimpleBlocks.of(text.text(), this::steady);
  }

  @Override
  public void scan(String line, Scan scan) {
    int start = indentOf(line);
    if (line.startsWith("# DEBUG ", start)) {
      return;
    }
    super.scan(line, scan);
    if (line.equals("{")) {
      scan.entry("");
    }
  }

  /** GCC's braces and labels show what lies inside what. */
  @Override
  public boolean nestsByIndentation() {
    return false;
  }
}

package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Location;
import dev.flipbook.listing.Scan;
import dev.flipbook.listing.Syntax;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** GCC's GIMPLE. */
public final class GimpleSyntax extends Syntax {
  public static final Syntax INSTANCE = new GimpleSyntax();

  /** What {@code -lineno} puts before a statement and before its operands. */
  private static final Pattern PLACE =
      Pattern.compile("\\[([^\\[\\]]+:\\d+:\\d+)(?: discrim \\d+)?] ");

  private static final Pattern ENDS_BLOCK = Pattern.compile("goto |return\\b|switch \\(|resx ");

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

  @Override
  public void scan(String whole, Scan scan) {
    int start = indentOf(whole);
    if (whole.startsWith("# DEBUG ", start)) {
      return;
    }
    String line = whole;
    if (whole.indexOf('[') >= 0) {
      Matcher place = PLACE.matcher(whole);
      Location location = place.find() ? Location.parse(place.group(1)) : null;
      if (location != null) {
        scan.location(location);
        line = place.replaceAll("");
      }
    }
    super.scan(line, scan);
    if (ENDS_BLOCK.matcher(line).region(start, line.length()).lookingAt()) {
      scan.endsBlock();
    }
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

package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Block;
import dev.flipbook.listing.Scan;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.UnitListing;
import dev.flipbook.pipeline.SourceLocation;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * GCC's RTL. An instruction starts with its own number, those of its neighbours, and its block's.
 */
public final class RtlSyntax extends Syntax {
  public static final Syntax INSTANCE = new RtlSyntax();

  private static final Pattern ADDRESS = Pattern.compile("(?<=_(?:decl|cst) )0x\\p{XDigit}+");

  private static final Pattern PLACE = Pattern.compile(" (\"[^\"]*+\":\\d++(?::\\d++)?)");

  private static final String BEFORE_BRACKET = "(?=[^\\]]*+])";

  private RtlSyntax() {
    super(
        // A register is set and used anywhere, so its first mention stands for its definition.
        List.of(
            "\\(reg[/a-z]*:\\w+ (?<defines>\\d++)(?=\\)| \\[)",
            "\\[(?<label>bb \\d+)]",
            // Brackets say which temporary or version of GIMPLE's a register or an access stands
            // for.
            "(?<![\\w.\"])[A-Za-z_]\\w*+(?<defines>\\.\\d++)(?![.a-zA-Z\"])" + BEFORE_BRACKET,
            "(?<![\\w.\"])\\w*(?:\\.\\d++)*+(?<defines>_\\d++)(?![\\w.\"])" + BEFORE_BRACKET),
        List.of(
            "(?<=^\\(code_label \\d{1,9})(?: \\d+)+",
            "(?<=^\\((?:note|insn|jump_insn|call_insn|barrier|debug_insn)[/:a-zA-Z]{0,8})(?: \\d+)+"));
  }

  @Override
  public @Nullable String steady(String line) {
    if (line.startsWith(";;") || line.isEmpty()) {
      return null;
    }
    return line.contains(" 0x") ? ADDRESS.matcher(line).replaceAll("") : line;
  }

  @Override
  protected Optional<List<Block>> blocks(UnitListing text) {
    return RtlBlocks.of(text.text());
  }

  @Override
  public @Nullable SourceLocation location(String line, Section section) {
    Matcher place = PLACE.matcher(line);
    return place.find() ? SourceLocation.parse(place.group(1)).orElse(null) : null;
  }

  @Override
  public void scan(String line, Scan scan) {
    super.scan(line.contains("\":") ? PLACE.matcher(line).replaceAll("") : line, scan);
  }

  @Override
  public String optionForLocations() {
    return "dump with -fdump-tree-all-lineno";
  }
}

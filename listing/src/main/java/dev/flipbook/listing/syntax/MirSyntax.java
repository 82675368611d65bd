package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Block;
import dev.flipbook.listing.Recent;
import dev.flipbook.listing.Scan;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.UnitListing;
import dev.flipbook.pipeline.SourceLocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rust's MIR. Its locals are declared first, and are not in SSA form. */
final class MirSyntax extends Syntax {
  static final Syntax INSTANCE = new MirSyntax();

  /** What {@code -Zmir-include-spans} adds: {@code // scope 1 at in.rs:1:44: 1:49}. */
  private static final Pattern SPAN =
      Pattern.compile(
          " ++// (?:(?:return place )?(?:in )?scope (\\d++) )?at (?:no-location|(.+?:\\d++:\\d++): \\d++:\\d++)[^\"]*$");

  /** A line of a constant's bytes, which follow the function. */
  private static final Pattern BYTES =
      Pattern.compile(" {4}(?:0x\\p{XDigit}++ │ )?(?:[\\p{XDigit}_]{2} |╾)[^│]*+│");

  private static final Pattern SCOPE = Pattern.compile("( +)scope (\\d+) (\\(inlined )?.*");
  private static final Recent<Section, Map<String, SourceLocation>> CALLS = new Recent<>();

  private MirSyntax() {
    super(
        List.of(
            "^ *+let (?:mut )?(?<defines>_\\d++):",
            "(?<![\\w.]|let |mut )(_\\d++)\\b|(?<=&mut |raw mut )_\\d++\\b",
            "^ *+(?<label>bb\\d++)(?: \\(cleanup\\))?: \\{",
            "(?<=-> |: )(?<jump>bb\\d++)\\b"),
        List.of("^ *+debug .* => .*", "^ *+scope \\d++ .*"));
  }

  @Override
  public @Nullable String steady(String line) {
    int comment = line.indexOf("// ");
    if (comment < 0) {
      return line;
    }
    return comment == indentOf(line) ? null : SPAN.matcher(line).replaceFirst("");
  }

  @Override
  public void scan(String line, Scan scan) {
    if (BYTES.matcher(line).lookingAt()) {
      scan.text(line, 0, line.length()); // They may spell anything, such as a jump.
      return;
    }
    super.scan(line.contains(" // ") ? SPAN.matcher(line).replaceFirst("") : line, scan);
    if (line.startsWith("    bb")) {
      scan.endsBlock(); // A block's last statement lists all its successors.
    }
  }

  /** The constants after the function's closing brace are no part of its last block. */
  @Override
  protected Optional<List<Block>> blocks(UnitListing text) {
    return super.blocks(text)
        .map(all -> all.stream().map(own -> closed(own, text.text())).toList());
  }

  private static Block closed(Block block, List<String> lines) {
    int brace = lines.subList(block.from(), block.to()).indexOf("}");
    int to = brace < 0 ? block.to() : Block.trimmed(lines, block.from(), block.from() + brace);
    return new Block(block.name(), block.from(), to, block.successors(), block.exit());
  }

  @Override
  public @Nullable SourceLocation location(String line, Section section) {
    Matcher span = SPAN.matcher(line);
    SourceLocation own = placeIn(span);
    SourceLocation call =
        own == null || span.group(1) == null
            ? null
            : CALLS.get(section, () -> calls(section)).get(span.group(1));
    return own == null || call == null ? own : own.inlinedAt(call);
  }

  private static @Nullable SourceLocation placeIn(Matcher span) {
    return span.find() && span.group(2) != null
        ? SourceLocation.parse(span.group(2)).orElse(null)
        : null;
  }

  /** Returns, for each scope that lies in inlined code, the calls that brought it there. */
  private static Map<String, SourceLocation> calls(Section function) {
    Map<String, SourceLocation> calls = new HashMap<>();
    Map<Integer, String> scopeAtDepth = new HashMap<>();
    for (String line : function.lines()) {
      Matcher scope = SCOPE.matcher(line);
      if (scope.matches()) {
        int depth = scope.group(1).length() / 4;
        scopeAtDepth.put(depth, scope.group(2));
        SourceLocation outer = calls.get(scopeAtDepth.get(depth - 1));
        SourceLocation own = scope.group(3) == null ? null : placeIn(SPAN.matcher(line));
        calls.compute(
            scope.group(2),
            (unused, old) -> own == null ? outer : outer == null ? own : own.inlinedAt(outer));
      }
    }
    return calls;
  }

  @Override
  public String optionForLocations() {
    return "dump with -Zmir-include-spans=on";
  }

  @Override
  public boolean nestsByIndentation() {
    return false;
  }
}

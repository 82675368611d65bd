package dev.flipbook.listing.syntax;

import static java.util.Objects.requireNonNullElse;

import dev.flipbook.listing.Block;
import dev.flipbook.listing.Scan;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.UnitListing;
import dev.flipbook.pipeline.SourceLocation;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** GCC's GIMPLE. */
public final class GimpleSyntax extends Syntax {
  public static final Syntax INSTANCE = new GimpleSyntax();

  /** What {@code -lineno} puts before a statement and before its operands. */
  private static final Pattern PLACE =
      Pattern.compile("\\[([^\\[\\]]+:\\d+:\\d+)(?: discrim \\d+)?] ");

  /** What {@code -eh} puts before a statement that may throw, and after a landing pad's label. */
  static final Pattern THROWS_TO = Pattern.compile("\\[(?:LP (\\d+)|MNT \\d+)] ?");

  private static final Pattern REGION =
      Pattern.compile(" +\\d+ (?:cleanup|try|must_not_throw|allowed_exceptions)\\b");

  private static final Pattern DECLARED = Pattern.compile("(?<![\\w.])\\w++(?=[;,)\\[])");
  private static final Pattern VERSION =
      Pattern.compile("(?<![\\w.])([A-Za-z]\\w*)_\\d++(?![\\w.(])");

  /** A statement, as opposed to a declaration, a brace or a note for the debugger. */
  private static final Pattern STATEMENT =
      Pattern.compile(
          " ++(?!# DEBUG )(?:(?:return|goto|if|switch|resx|__asm__)\\b|[\\w.]++ \\((?!\\*)|.* =[ {])");

  /** In a statement: a phi's arguments, a branch's odds, a value's name, or a number. */
  private static final Pattern OPERAND =
      Pattern.compile(
          "(?<== PHI ).*|(?<=;) \\[.*|(?<![\\w.])(?:[\\w.]*[_.]\\d++(?![\\w.])(?:\\(D\\))?|-?\\d[\\w.]*+)");

  private GimpleSyntax() {
    super(
        List.of(
            // A parameter's or an unset variable's first version has no defining statement.
            "(?<![\\w.])[\\w.]*(?<defines>_\\d++)\\(D\\)",
            // A field, an array or a variable whose address is taken has no versions.
            "(?<![\\w.&]|->)\\w*(?:\\.MEM|(?:\\.\\d++)++)?(_\\d++)(?![\\w.\\[]| \\()",
            // GCC numbers its temporaries, such as ivtmp.22, through the whole file.
            "(?<![\\w.>])(?!D\\.)[A-Za-z_]\\w*+(?<defines>\\.\\d++)(?![.a-zA-Z]| \\()",
            "^ *+__BB\\((?<label>\\d+)",
            "goto __BB(?<jump>\\d+)",
            "__BB(\\d+):",
            "\\b(?<defines>D\\.\\d+)",
            "^ *+<bb (?<label>\\d+)>",
            "goto <bb (?<jump>\\d+)>",
            "<bb (\\d+)>",
            "<(?<defines>L\\d+)>",
            "(?<=[\\w)])\\((\\d+)\\)(?=[,>])"),
        List.of());
  }

  /** Returns whether a line is in the tree that {@code -eh} prints after the signature. */
  public static boolean isExceptionRegion(String line) {
    int start = indentOf(line);
    return line.equals("Eh tree:")
        || (start < line.length()
            && Character.isDigit(line.charAt(start))
            && REGION.matcher(line).lookingAt());
  }

  /** Some passes print no locations, so they are no part of the text. Nor are GCC's comments. */
  @Override
  public @Nullable String steady(String line) {
    if (line.startsWith(";;", indentOf(line))) {
      Matcher heading = GccBlocks.HEADING.matcher(line);
      return heading.lookingAt() ? "  <bb " + heading.group(1) + "> :" : null;
    }
    return isExceptionRegion(line) ? null : withoutPlaces(line);
  }

  @Override
  public @Nullable String blindSpot(String line) {
    return line.startsWith(";;   basic block ")
        ? "-blocks leaves out the blocks' counts; dump without it"
        : null;
  }

  private static String withoutPlaces(String line) {
    return line.indexOf('[') < 0 ? line : PLACE.matcher(line).replaceAll("").replace("[0:0] ", "");
  }

  @Override
  public @Nullable SourceLocation location(String line, Section section) {
    Matcher place = PLACE.matcher(line);
    return place.find()
        ? SourceLocation.parse(place.group(1)).filter(found -> found.line() > 0).orElse(null)
        : null;
  }

  @Override
  protected Optional<List<Block>> blocks(UnitListing text) {
    return GimpleBlocks.of(text.text(), GimpleSyntax::withoutPlaces);
  }

  @Override
  public void scan(String printed, Scan scan) {
    String line = withoutPlaces(printed);
    int start = indentOf(line);
    if (line.startsWith("# DEBUG ", start)) {
      return;
    }
    Matcher mark =
        line.startsWith("[", start) ? THROWS_TO.matcher(line).region(start, line.length()) : null;
    if (mark != null && mark.lookingAt() && mark.end() < line.length()) {
      // A statement starts with what it defines or does.
      scan.text(line, start, mark.end());
      scan(line.substring(0, start) + line.substring(mark.end()), scan);
      return;
    }
    declare(line, start, scan);
    super.scan(line.indexOf('_') < 0 ? line : withGlobalsAsText(line, scan), scan);
    if (line.equals("{")) {
      scan.entry("");
    }
  }

  /** GIMPLE has no opcodes, so a kind is what is left of a statement without its operands. */
  @Override
  public long kind(UnitListing text, int line, UnaryOperator<String> mask) {
    String steady = requireNonNullElse(steady(text.text().get(line)), "");
    String written = mask.apply(THROWS_TO.matcher(steady).replaceFirst(""));
    return STATEMENT.matcher(written).lookingAt()
        ? OPERAND.matcher(written.strip()).replaceAll("_").hashCode()
        : 0;
  }

  /** Takes a local variable's declaration, or the parameters of a signature. */
  private static void declare(String line, int start, Scan scan) {
    if (start == 0
        || (line.endsWith(";") && !line.contains(" = ") && !line.startsWith("return ", start))) {
      for (Matcher name = DECLARED.matcher(line); name.find(); ) {
        scan.declare(name.group());
      }
    }
  }

  /**
   * A global may be spelt like a version of a variable. But then neither it nor that is declared,
   * and a dot after it keeps it from being taken for a name.
   */
  private static String withGlobalsAsText(String line, Scan scan) {
    return VERSION
        .matcher(line)
        .replaceAll(
            name -> scan.isDeclared(name.group(1)) || scan.isDeclared(name.group()) ? "$0" : "$0.");
  }

  /** GCC's braces and labels show what lies inside what. */
  @Override
  public boolean nestsByIndentation() {
    return false;
  }

  @Override
  public String optionForLocations() {
    return "dump with -fdump-tree-all-lineno";
  }
}

package dev.flipbook.listing;

import dev.flipbook.pipeline.SourceLocation;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How one IR spells its values, blocks and locations, and what in its text is only decoration.
 * Nothing else knows an IR's wording. This class is told so by regular expressions; a subclass may
 * know better.
 */
public class Syntax {
  /** The syntax of a language of which nothing is known. */
  public static final Syntax USUAL = new Syntax(List.of(), List.of());

  private final DescribedScanner described;
  private final DescribedFlow flow;

  /** What the spelling of a name says about the value that it stands for. */
  public enum Naming {
    /** The compiler keeps it from step to step, so one name is one value. */
    KEPT,
    /** The compiler may keep it, or may number its values anew. */
    UNKNOWN,
    /** The printer makes it up for each dump. */
    RENUMBERED
  }

  /** Makes a syntax from expressions, which {@link DescribedScanner} explains. */
  public Syntax(List<String> renamable, List<String> decoration) {
    this(renamable, decoration, List.of());
  }

  /** Also takes the expressions for labels and jumps, which {@link DescribedFlow} reads. */
  public Syntax(List<String> renamable, List<String> decoration, List<String> controlFlow) {
    this.described = new DescribedScanner(renamable, decoration);
    this.flow = new DescribedFlow(controlFlow);
  }

  /**
   * Returns a line without what the tool prints differently from dump to dump though nothing
   * changed, or null if the whole line is of that kind. Even exact comparisons see lines so.
   */
  public @Nullable String steady(String line) {
    return line;
  }

  /**
   * Returns where in the source a line of a section, as it was printed, says that it comes from.
   */
  public @Nullable SourceLocation location(String line, Section section) {
    return null;
  }

  /**
   * Returns whether a line is an instruction that ought to have a location and has none, even one
   * that the dump does not spell out. Where that is not known, only a line that had a location can
   * be said to lack it.
   */
  public Optional<Boolean> lacksLocation(String line) {
    return Optional.empty();
  }

  /** Returns whether a line refers to a location that its dump need not spell out. */
  public boolean mentionsLocation(String line) {
    return false;
  }

  /** Says how to make the compiler print locations. */
  public String optionForLocations() {
    return "an adapter gives them as an IrAdapter.Locating";
  }

  /**
   * Returns why a line may have changed though it is printed as before, with the option that would
   * show it; or null if its text is all there is to it.
   */
  public @Nullable String blindSpot(String line) {
    return null;
  }

  /**
   * Returns what the compiler printed to tell an instruction from all others in every dump, or 0.
   */
  public long identity(String line) {
    return 0;
  }

  /** Returns a line with its abbreviations spelt out. */
  public String expanded(String line) {
    return line;
  }

  /** Returns whether a line says what an abbreviation, such as an alias, stands for. */
  public boolean defines(LineCursor line) {
    return false;
  }

  /** Takes the sections that hold such lines, once the dump has been split. */
  protected void define(List<Section> sections) {}

  /** Returns a hash of the dump's definitions, or 0 if it has none. */
  public long context() {
    return 0;
  }

  /**
   * Returns the syntax for a comparison in which both texts have their definitions, so that what
   * {@link #steady} must otherwise drop can count by its meaning.
   *
   * @param mask takes out of a line what the user wants overlooked
   */
  public Syntax resolving(UnaryOperator<String> mask) {
    return this;
  }

  /** Returns what adds to a line the definitions that a reader needs to see how it changed. */
  public UnaryOperator<String> explainer() {
    return this::expanded;
  }

  /** Returns whether any line may have {@link #references}. */
  public boolean hasReferences() {
    return false;
  }

  /** Returns the numbers that {@link #steady} drops. Within a unit, each stands for one thing. */
  public List<String> references(String line) {
    return List.of();
  }

  /** Returns whether a line means the same wherever it stands. */
  public boolean isUnordered(String line) {
    return false;
  }

  /** Returns whether names depend on how much was printed, so that they never mean anything. */
  public boolean hasUnsteadyNames() {
    return false;
  }

  /**
   * Returns whether indentation may be all that says what lies inside what. A language that names
   * its decoration may draw its nesting with that.
   */
  public boolean nestsByIndentation() {
    return !described.hasDecoration();
  }

  /** Cuts a {@link #steady} line into text and names. */
  public void scan(String line, Scan scan) {
    described.scan(line, scan);
  }

  /**
   * Returns a hash of what an instruction does, whatever its operands; 0 if the line is none.
   *
   * @param mask takes out of a line what the user wants overlooked
   */
  public long kind(UnitListing text, int line, UnaryOperator<String> mask) {
    return text.operation(line);
  }

  /** Returns the blocks of a unit, or nothing if they can't be told. */
  protected Optional<List<Block>> blocks(UnitListing text) {
    if (!flow.isEmpty()) {
      return flow.blocks(text.text());
    }
    return text.hasLabels() ? Optional.of(text.scannedBlocks()) : Optional.empty();
  }

  /** Says what the spelling of the name in this part of a line is worth. */
  public Naming naming(String line, int from, int to) {
    return Character.isDigit(line.charAt(to - 1)) ? Naming.UNKNOWN : Naming.KEPT;
  }

  /** Returns the index after the quoted text that starts here, or else the next index. */
  public static int afterQuoted(String line, int start) {
    char quote = line.charAt(start);
    boolean prime = start > 0 && Character.isLetterOrDigit(line.charAt(start - 1));
    // An escaped quote opens nothing. So only a line's last quote can be one that is never closed.
    boolean escaped = start > 0 && line.charAt(start - 1) == '\\';
    if (!escaped && (quote == '"' || (quote == '\'' && !prime))) {
      for (int i = start + 1; i < line.length(); i += line.charAt(i) == '\\' ? 2 : 1) {
        if (line.charAt(i) == quote) {
          return i + 1;
        }
      }
    }
    return start + 1;
  }

  /** Returns the index after the letters, digits and {@code _.$-} that start here. */
  public static int afterName(String line, int start) {
    int end = start;
    for (; end < line.length(); end++) {
      char c = line.charAt(end);
      boolean common = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
      if (!common
          && !Character.isLetterOrDigit(c)
          && c != '_'
          && c != '.'
          && c != '$'
          && c != '-') {
        break;
      }
    }
    return end;
  }

  public static int indentOf(String line) {
    int indent = 0;
    while (indent < line.length() && line.charAt(indent) <= ' ') {
      indent++;
    }
    return indent;
  }
}

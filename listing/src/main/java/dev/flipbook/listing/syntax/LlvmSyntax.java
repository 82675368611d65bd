package dev.flipbook.listing.syntax;

import static dev.flipbook.listing.syntax.LlvmNumbers.afterDigits;

import dev.flipbook.listing.AbbreviatingSyntax;
import dev.flipbook.listing.Block;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Scan;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.UnitListing;
import dev.flipbook.pipeline.SourceLocation;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** LLVM's IR and machine IR. */
public final class LlvmSyntax extends AbbreviatingSyntax {
  public static final String FUNCTION_ATTRIBUTES = "; Function Attrs:";

  /** For the dumps of functions and loops, which define none of their numbers. */
  public static final Syntax IR = new LlvmSyntax(Kind.FUNCTIONS, null);

  public static final Syntax MACHINE = new LlvmSyntax(Kind.MACHINE, null);

  /**
   * A call's attributes, and the metadata that a pass may set on an instruction that it otherwise
   * leaves alone. Type-based alias tags and locations change only with their instruction.
   */
  private static final Pattern SET_IN_PLACE =
      Pattern.compile("\\) #\\d|, !(?!dbg |tbaa |DIAssignID )[\\w.]+ !\\d");

  private static final Pattern INSTRUCTION =
      Pattern.compile("  (?:%\\S++ = )?+(?!phi |alloca |switch |invoke |landingpad |callbr )[a-z]");

  private final Kind kind;
  private final boolean machine;
  private final @Nullable LlvmDefinitions resolver;

  private enum Kind {
    MODULE,
    FUNCTIONS,
    MACHINE
  }

  private LlvmSyntax(Kind kind, @Nullable LlvmDefinitions resolver) {
    this.kind = kind;
    this.machine = kind == Kind.MACHINE;
    this.resolver = resolver;
  }

  /** Returns a syntax for one dump of a module, which keeps that dump's definitions. */
  public static Syntax ofModule() {
    return new LlvmSyntax(Kind.MODULE, null);
  }

  @Override
  public boolean defines(LineCursor line) {
    return kind == Kind.MODULE
        && (line.at(0) == '!' || line.at(0) == 'a')
        && isUnordered(line.toString());
  }

  @Override
  public boolean isUnordered(String line) {
    return LlvmNumbers.definedBy(line) >= 0;
  }

  @Override
  public Syntax resolving(UnaryOperator<String> mask) {
    return new LlvmSyntax(Kind.FUNCTIONS, LlvmDefinitions.of(context(), definitionLines(), mask));
  }

  @Override
  public UnaryOperator<String> explainer() {
    return LlvmDefinitions.explainer(definitionLines());
  }

  @Override
  public boolean hasReferences() {
    return true;
  }

  @Override
  public List<String> references(String line) {
    return LlvmNumbers.in(line);
  }

  /** Metadata and attribute groups are numbered anew in each dump, and slot indexes come and go. */
  @Override
  public String steady(String whole) {
    String line = machine ? whole.substring(afterSlotIndex(whole)) : LlvmComments.without(whole);
    return resolver == null ? LlvmNumbers.drop(line) : resolver.resolve(line);
  }

  @Override
  protected Optional<List<Block>> blocks(UnitListing text) {
    return Optional.of(text.scannedBlocks());
  }

  @Override
  public @Nullable SourceLocation location(String line, Section section) {
    SourceLocation printed = machine ? LlvmComments.ofMachine(line) : LlvmComments.location(line);
    return printed != null || context() == 0 || !line.startsWith("  ") || !line.contains("!dbg !")
        ? printed
        : LlvmLocations.of(context(), this::definitionLines).of(line);
  }

  @Override
  public @Nullable String blindSpot(String line) {
    return kind == Kind.FUNCTIONS
            && line.startsWith("  ")
            && (line.indexOf('#') > 0 || line.indexOf('!') > 0)
            && SET_IN_PLACE.matcher(line).find()
        ? "the dumps don't define the attributes and metadata that they use; -print-module-scope does"
        : null;
  }

  /** Returns the name of the function that a line defines, as LLVM's headers spell it. */
  public static String functionOn(String line) {
    return LlvmLocations.unescaped(Splitter.symbol(line));
  }

  /**
   * As for LLVM's own checker, a phi needs none. Nor does an alloca, which the front end gives
   * none.
   */
  @Override
  public Optional<Boolean> lacksLocation(String line) {
    return machine
        ? Optional.empty()
        : Optional.of(INSTRUCTION.matcher(line).lookingAt() && !mentionsLocation(line));
  }

  @Override
  public boolean mentionsLocation(String line) {
    return line.contains(", !dbg !");
  }

  @Override
  public long identity(String line) {
    return machine ? 0 : LlvmComments.identity(line);
  }

  @Override
  public void scan(String line, Scan scan) {
    if (machine) {
      MachineScanner.scan(line, scan);
    } else {
      LlvmScanner.scan(line, scan);
    }
  }

  /** A virtual register keeps its number, while a value that has no name is counted anew. */
  @Override
  public Naming naming(String line, int from, int to) {
    if (machine) {
      return line.startsWith("bb.", from) ? Naming.UNKNOWN : Naming.KEPT;
    }
    return afterDigits(line, from) == to ? Naming.RENUMBERED : Naming.KEPT;
  }

  private static int afterSlotIndex(String line) {
    int digits = afterDigits(line, 0);
    return line.startsWith("\t")
        ? 1
        : digits > 0 && line.startsWith("B\t", digits) ? digits + 2 : 0;
  }

  @Override
  public String optionForLocations() {
    return "compile with -g or -gline-tables-only, and print with -print-inst-debug-locs or -print-module-scope";
  }
}

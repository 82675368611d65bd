package dev.flipbook.listing.syntax;

import static dev.flipbook.listing.syntax.LlvmNumbers.afterDigits;
import static dev.flipbook.listing.syntax.LlvmNumbers.afterString;

import dev.flipbook.listing.AbbreviatingSyntax;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Syntax;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * LLVM's IR and machine IR. It is scanned by hand, since these loops see every line that a pass
 * changed, and regular expressions would take several times as long as all the rest.
 */
public final class LlvmSyntax extends AbbreviatingSyntax {
  public static final String FUNCTION_ATTRIBUTES = "; Function Attrs:";

  /** For the dumps of functions and loops, which define none of their numbers. */
  public static final Syntax IR = new LlvmSyntax(Kind.FUNCTIONS, null);

  public static final Syntax MACHINE = new LlvmSyntax(Kind.MACHINE, null);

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

  @Override
  public Map<String, Long> meanings() {
    List<String> lines = definitionLines();
    return LlvmDefinitions.of(context(), lines, Mask.NONE).byNumber(lines);
  }

  /** Metadata and attribute groups are numbered anew in each dump, and slot indexes come and go. */
  @Override
  public String steady(String whole) {
    String line = machine ? whole.substring(afterSlotIndex(whole)) : whole;
    return resolver == null ? LlvmNumbers.drop(line) : resolver.resolve(line);
  }

  @Override
  public void scan(String line, Scan scan) {
    int start = indentOf(line);
    if (line.startsWith("; predecessors:", start) || line.startsWith("; preds =", start)) {
      return;
    }
    int done = start;
    int label = machine ? (line.startsWith("bb.") ? afterDigits(line, 3) : 0) : afterName(line, 0);
    if (label > 0 && (machine || line.startsWith(":", label))) {
      scan.name(line, 0, label, Role.DEFINES, 0);
      done = label;
    }
    boolean signature = line.startsWith("define ");
    int end = line.length();
    for (int i = done; i < end; ) {
      char c = line.charAt(i);
      int next = i + 1;
      if (c == '"') {
        next = afterString(line, i);
      } else if (c == '%' && i > 0 && (next = afterValue(line, next)) > i + 1) {
        scan.text(line, done, i + 1);
        boolean parameter = signature && (line.startsWith(",", next) || line.startsWith(")", next));
        // Types are spelt like values, but no function defines one.
        boolean numbered =
            afterDigits(line, i + 1) == next || (machine && line.startsWith("bb.", i + 1));
        scan.name(
            line,
            i + 1,
            next,
            i == start || parameter ? Role.DEFINES : numbered ? Role.USES : Role.MAY_USE,
            0);
        done = next;
      } else if (c == ';' && line.startsWith("; preds =", i)) {
        end = i;
      }
      i = next;
    }
    while (end > done && line.charAt(end - 1) == ' ') {
      end--;
    }
    scan.text(line, done, end);
  }

  private int afterValue(String line, int start) {
    int digits =
        machine ? afterDigits(line, line.startsWith("bb.", start) ? start + 3 : start) : start;
    return digits > start ? digits : afterName(line, start);
  }

  private static int afterSlotIndex(String line) {
    int digits = afterDigits(line, 0);
    return line.startsWith("\t")
        ? 1
        : digits > 0 && line.startsWith("B\t", digits) ? digits + 2 : 0;
  }
}

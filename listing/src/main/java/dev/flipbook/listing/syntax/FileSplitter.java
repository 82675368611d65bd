package dev.flipbook.listing.syntax;

import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.Syntax;
import dev.flipbook.pipeline.UnitPath;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the functions in a dump file, by its extension. It keeps every line. */
public final class FileSplitter extends Splitter {
  private static final Map<String, String> KEYWORDS =
      Map.of("ir", "func ", "ll", "define ", "mlir", "func.func ");

  private final @Nullable String keyword;
  private boolean afterAttributes;
  private int functionIndent = -1;

  private FileSplitter(Source source, Syntax syntax, @Nullable String keyword) {
    super(source, syntax);
    this.keyword = keyword;
  }

  /**
   * Returns a splitter for a file.
   *
   * @param unit the one unit that the file holds, or the path of the whole IR
   */
  public static Splitter of(String file, UnitPath unit, Source source, Syntax syntax) {
    if (unit.isWhole() && syntax.equals(TvmSyntax.INSTANCE)) {
      return new PythonSplitter(source, false);
    }
    FileSplitter splitter =
        new FileSplitter(source, syntax, unit.isWhole() ? KEYWORDS.get(extension(file)) : null);
    splitter.name(unit, 0);
    return splitter;
  }

  /** Returns the syntax that a file's extension implies. */
  public static Syntax syntaxOf(String file) {
    return switch (extension(file)) {
      case "ll" -> LlvmSyntax.ofModule();
      case "mlir" -> new MlirSyntax();
      case "py" -> TvmSyntax.INSTANCE;
      case "mir" -> MirSyntax.INSTANCE;
      case "ssa" -> GoSyntax.INSTANCE;
      case SmallIrSyntax.EXTENSION -> SmallIrSyntax.UNDESCRIBED;
      default -> Syntax.USUAL;
    };
  }

  /** Returns the syntax of a file whose adapter has described it. */
  public static Syntax syntaxOf(
      String file, List<String> renamable, List<String> decoration, List<String> controlFlow) {
    return extension(file).equals(SmallIrSyntax.EXTENSION) && controlFlow.isEmpty()
        ? new SmallIrSyntax(renamable, decoration)
        : new Syntax(renamable, decoration, controlFlow);
  }

  public static String extension(String file) {
    return file.substring(file.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }

  @Override
  public void read(LineCursor line) {
    int indent = line.indent();
    // LLVM spells out a function's attributes in a comment above it.
    boolean attributes =
        keyword != null && !inUnit() && line.startsWith(LlvmSyntax.FUNCTION_ATTRIBUTES);
    boolean opens = keyword != null && !inUnit() && line.has(indent, keyword) && line.last() == '{';
    if (attributes || (opens && !afterAttributes)) {
      endSection();
    }
    if (opens) {
      name(
          line.startsWith("define ")
              ? LlvmSyntax.functionOn(line.toString())
              : symbol(line.toString()),
          0);
      functionIndent = indent;
    }
    afterAttributes = attributes;
    add(line);
    if (inUnit() && indent == functionIndent && line.at(indent) == '}') {
      endSection();
    }
  }
}

package dev.flipbook.hosts.javac;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LineMap;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.SourceLocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Prints javac's trees, and finds the line of the source behind each printed statement and member.
 */
final class TreeAdapter implements IrAdapter.Locating<SourceTree> {
  private final SourcePositions positions;

  TreeAdapter(SourcePositions positions) {
    this.positions = positions;
  }

  @Override
  public Class<SourceTree> type() {
    return SourceTree.class;
  }

  @Override
  public String extension() {
    return "java";
  }

  @Override
  public String print(SourceTree tree) {
    return tree.print();
  }

  /**
   * javac's printer tells no positions. So each statement is looked for by its first line, in the
   * order of the text.
   */
  @Override
  public Map<Integer, SourceLocation> locate(SourceTree tree) {
    List<String> lines = tree.raw().lines().map(String::strip).toList();
    CompilationUnitTree file = tree.file();
    LineMap map = file.getLineMap();
    Map<Integer, SourceLocation> locations = new HashMap<>();
    if (map == null) {
      return locations;
    }
    new TreeScanner<@Nullable Void, @Nullable Void>() {
      private int next;

      /** The line after the statement that is being searched through. */
      private int end = lines.size();

      /** Lowering makes trees of a kind that refuses every visitor but javac's own. */
      @Override
      public @Nullable Void scan(@Nullable Tree inner, @Nullable Void unused) {
        return inner == null || inner.getClass().getSimpleName().equals("LetExpr")
            ? null
            : super.scan(inner, null);
      }

      @Override
      public @Nullable Void visitClass(ClassTree type, @Nullable Void unused) {
        return inTurn(type.getMembers() == null ? List.of() : type.getMembers());
      }

      @Override
      public @Nullable Void visitBlock(BlockTree block, @Nullable Void unused) {
        return inTurn(block.getStatements());
      }

      @Override
      public @Nullable Void visitCase(CaseTree branch, @Nullable Void unused) {
        return branch.getStatements() == null
            ? super.visitCase(branch, null)
            : inTurn(branch.getStatements());
      }

      private @Nullable Void inTurn(List<? extends Tree> trees) {
        for (Tree each : trees) {
          List<String> own = each.toString().strip().lines().toList();
          String first = own.isEmpty() ? "" : own.get(0).strip();
          int at = next;
          while (at < end && !isPrintedAs(first, lines.get(at))) {
            at++;
          }
          if (at < end) {
            long start = positions.getStartPosition(file, each);
            if (start >= 0) {
              locations.put(
                  at,
                  SourceLocation.of(
                      file.getSourceFile().getName(),
                      (int) map.getLineNumber(start),
                      (int) map.getColumnNumber(start)));
            }
            int outer = end;
            next = at + 1;
            end = Math.min(outer, at + own.size());
            if (own.size() > 1) {
              scan(each, null);
            }
            next = end;
            end = outer;
          }
        }
        return null;
      }
    }.scan(tree.types(), null);
    return locations;
  }

  /**
   * Printed alone, a statement may lack its semicolon, and a constructor does not know its class.
   */
  private static boolean isPrintedAs(String alone, String line) {
    int name = alone.indexOf("<init>(");
    return name < 0
        ? line.equals(alone) || line.equals(alone + ";")
        : line.startsWith(alone.substring(0, name))
            && line.endsWith(alone.substring(name + "<init>".length()));
  }
}

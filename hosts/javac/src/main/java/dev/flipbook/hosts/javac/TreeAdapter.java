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
          String first = each.toString().strip().lines().findFirst().orElse("").strip();
          int at = next;
          while (at < lines.size()
              && !lines.get(at).equals(first)
              && !lines.get(at).equals(first + ";")) {
            at++;
          }
          long start = positions.getStartPosition(file, each);
          if (at < lines.size()) {
            next = at + 1;
          }
          if (at < lines.size() && start >= 0) {
            locations.put(
                at,
                SourceLocation.of(
                    file.getSourceFile().getName(),
                    (int) map.getLineNumber(start),
                    (int) map.getColumnNumber(start)));
          }
          scan(each, null);
        }
        return null;
      }
    }.scan(tree.types(), null);
    return locations;
  }
}

import com.github.javaparser.StaticJavaParser;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import dev.flipbook.pipeline.Fixpoint;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.Sequential;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A source-to-source compiler whose IR is a mutable JavaParser tree. It has no flags of its own:
 *
 * <pre>
 * FLIPBOOK=time,print-changed java -cp cli/target/flipbook.jar \
 *     examples/toy-compiler/ToyCompiler.java examples/Ranges.java
 * </pre>
 */
public final class ToyCompiler {
  private static final Pass<CompilationUnit> STRIP_COMMENTS =
      Pass.of(
          "strip-comments",
          tree -> {
            tree.getAllContainedComments().forEach(Node::remove);
            return tree;
          });

  private static final Pass<CompilationUnit> FOLD =
      Pass.of(
          "fold",
          tree -> {
            tree.findAll(BinaryExpr.class).forEach(ToyCompiler::fold);
            return tree;
          });

  private static final Pass<CompilationUnit> UNWRAP =
      Pass.of(
          "unwrap",
          tree -> {
            tree.findAll(EnclosedExpr.class, enclosed -> enclosed.getInner().isLiteralExpr())
                .forEach(enclosed -> enclosed.replace(enclosed.getInner()));
            return tree;
          });

  private static final Pass<CompilationUnit> PRUNE =
      Pass.of(
          "prune",
          tree -> {
            tree.findAll(IfStmt.class).forEach(ToyCompiler::prune);
            return tree;
          });

  public static void main(String[] arguments) throws IOException {
    Lowering<String, String> compiler =
        Lowering.<String, CompilationUnit>between("parse", StaticJavaParser::parse)
            .then(
                Sequential.of("optimize", STRIP_COMMENTS, Fixpoint.of("tidy", FOLD, UNWRAP, PRUNE)))
            .then(Lowering.between("emit", CompilationUnit::toString));

    IrAdapter<Node> trees = IrAdapter.of(Node.class, "java", Node::toString);
    try (PassContext context = PassContext.builder().adapter(trees).enter()) {
      System.out.print(compiler.apply(Files.readString(Path.of(arguments[0]))));
    }
  }

  private static void fold(BinaryExpr binary) {
    if (binary.getLeft() instanceof IntegerLiteralExpr left
        && binary.getRight() instanceof IntegerLiteralExpr right) {
      int a = left.asNumber().intValue();
      int b = right.asNumber().intValue();
      switch (binary.getOperator()) {
        case PLUS -> binary.replace(literal(a + b));
        case MULTIPLY -> binary.replace(literal(a * b));
        case LESS -> binary.replace(new BooleanLiteralExpr(a < b));
        default -> {}
      }
    }
  }

  // A negative result has no decimal literal, but its bits have a hexadecimal one.
  private static IntegerLiteralExpr literal(int value) {
    return new IntegerLiteralExpr(value < 0 ? "0x" + Integer.toHexString(value) : "" + value);
  }

  private static void prune(IfStmt branch) {
    if (branch.getCondition() instanceof BooleanLiteralExpr condition && !condition.getValue()) {
      branch.replace(branch.getElseStmt().orElseGet(BlockStmt::new));
    }
  }
}

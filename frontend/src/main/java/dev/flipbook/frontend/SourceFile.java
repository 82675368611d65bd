package dev.flipbook.frontend;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Position;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.PackageDeclaration;
import dev.flipbook.ir.internal.HeapBudget;
import dev.flipbook.pipeline.InputException;

/** A parsed file. */
record SourceFile(String origin, String text, CompilationUnit unit) {
  static SourceFile parse(String source, String origin, HeapBudget heap) {
    String text = source.startsWith("\uFEFF") ? source.substring(1) : source;
    Nesting.check(text, origin);
    heap.spend(Tokens.heapBytes(text), origin);
    ParserConfiguration configuration =
        new ParserConfiguration()
            .setLanguageLevel(ParserConfiguration.LanguageLevel.JAVA_21)
            .setPreprocessUnicodeEscapes(text.contains("\\u"));
    // The first processor translates Unicode escapes. The rest (comments, validators, lexical
    // preservation) would only cost time.
    configuration.getProcessors().subList(1, configuration.getProcessors().size()).clear();
    try {
      ParseResult<CompilationUnit> result = new JavaParser(configuration).parse(text);
      if (!result.isSuccessful()) {
        throw SyntaxErrors.describe(result.getProblem(0), text, origin);
      }
      SourceFile file = new SourceFile(origin, text, result.getResult().orElseThrow());
      file.checkDepth(file.unit, 0);
      return file;
    } catch (StackOverflowError e) {
      throw InputException.at(origin, text, 0, Nesting.TOO_DEEP);
    }
  }

  /** Returns a node as it was written. */
  static String text(Node node) {
    return node.getTokenRange().map(Object::toString).orElse("");
  }

  String packageName() {
    return unit.getPackageDeclaration().map(PackageDeclaration::getNameAsString).orElse("");
  }

  String place(Node node) {
    Position begin = node.getBegin().orElse(Position.HOME);
    return origin + ":" + begin.line + ":" + begin.column;
  }

  InputException error(Node node, String problem) {
    Position begin = node.getBegin().orElse(Position.HOME);
    return InputException.at(origin, text, begin.line, begin.column, problem);
  }

  private void checkDepth(Node node, int depth) {
    if (depth > Nesting.MAX_DEPTH) {
      throw error(node, Nesting.TOO_DEEP);
    }
    for (Node child : node.getChildNodes()) {
      checkDepth(child, depth + 1);
    }
  }
}

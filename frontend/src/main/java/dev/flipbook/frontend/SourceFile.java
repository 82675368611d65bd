package dev.flipbook.frontend;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Position;
import com.github.javaparser.Range;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.PackageDeclaration;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import dev.flipbook.ir.internal.heap.HeapBudget;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.StrayBytes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A parsed file. */
record SourceFile(String origin, String text, CompilationUnit unit) {
  private static final DataKey<SourceFile> FILE = new DataKey<>() {};
  private static final Pattern FILE_NAME =
      Pattern.compile("(\\p{javaJavaIdentifierPart}+)\\.java$");

  static SourceFile parse(String source, String origin, HeapBudget heap) {
    String text = source.startsWith("\uFEFF") ? source.substring(1) : source;
    refuseStrayBytesInCode(text, origin);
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
      file.unit.setData(FILE, file);
      file.nameCompactClass();
      return file;
    } catch (StackOverflowError e) {
      throw InputException.at(origin, text, 0, Nesting.TOO_DEEP);
    }
  }

  /**
   * Comments change nothing, and nor does a literal in a method that is left out, so literals are
   * checked when they are used. A character of several stray bytes would not even parse.
   */
  private static void refuseStrayBytesInCode(String text, String origin) {
    if (!StrayBytes.in(text)) {
      return;
    }
    for (int start = 0, end; start < text.length(); start = end) {
      end = Math.min(Tokens.end(text, start), text.length());
      char first = text.charAt(start);
      boolean literal = first == '"' || (first == '\'' && end - start == 3);
      int stray = StrayBytes.indexIn(text, start, end);
      if (stray >= 0 && !literal && !Tokens.isComment(text, start)) {
        throw InputException.at(origin, text, stray, StrayBytes.PROBLEM);
      }
    }
  }

  /** Refuses a node whose text goes into the result, if a byte of it could not be decoded. */
  static void refuseStrayBytes(Node node) {
    // The parser has turned escapes into characters, and an escaped surrogate is no stray byte.
    if (StrayBytes.in(text(node))) {
      SourceFile file = node.findRootNode().getData(FILE);
      Range range = node.getRange().orElseThrow();
      if (file.text
          .lines()
          .limit(range.end.line)
          .skip(range.begin.line - 1)
          .anyMatch(StrayBytes::in)) {
        throw file.error(node, StrayBytes.PROBLEM);
      }
    }
  }

  /** Returns the name of a node's file. */
  static String originOf(Node node) {
    return node.findRootNode().getData(FILE).origin;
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

  /** Methods that stand outside any class belong to one that is named after the file. */
  private void nameCompactClass() {
    Matcher name = FILE_NAME.matcher(origin);
    for (TypeDeclaration<?> type : unit.getTypes()) {
      if (type instanceof ClassOrInterfaceDeclaration whole && whole.isCompact() && name.find()) {
        whole.getName().setIdentifier(name.group(1));
      }
    }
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

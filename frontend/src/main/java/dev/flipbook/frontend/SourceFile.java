package dev.flipbook.frontend;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseException;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Position;
import com.github.javaparser.TokenRange;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.PackageDeclaration;
import dev.flipbook.pipeline.InputException;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A parsed file. */
record SourceFile(String origin, String text, CompilationUnit unit) {
  /** About the least heap that a token takes in the parser's tree. */
  private static final long TOKEN_BYTES = 250;

  private static final Pattern LEXICAL = Pattern.compile("line (\\d+), column (\\d+)");

  static SourceFile parse(String source, String origin) {
    String text = source.startsWith("\uFEFF") ? source.substring(1) : source;
    checkMemory(Nesting.check(text, origin), origin);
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
        throw syntaxError(result.getProblem(0), text, origin);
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

  /** Left to itself, the collector would struggle for minutes before it gave up. */
  private static void checkMemory(int tokens, String origin) {
    long needed = tokens * TOKEN_BYTES;
    if (needed > Runtime.getRuntime().maxMemory()) {
      throw new InputException(
          origin
              + ": is too large for this heap; give the JVM about -Xmx"
              + ((3 * needed) >> 20)
              + "m");
    }
  }

  private static InputException syntaxError(
      com.github.javaparser.Problem problem, String text, String origin) {
    if (problem.getCause().orElse(null) instanceof ParseException cause
        && cause.currentToken != null) {
      com.github.javaparser.Token found = cause.currentToken.next;
      Set<String> expected = new TreeSet<>();
      for (int[] tokens : cause.expectedTokenSequences) {
        expected.add(cause.tokenImage[tokens[0]].replace('"', '\''));
      }
      String hint =
          Stream.of("';'", "')'", "']'", "'}'")
              .filter(expected::contains)
              .findFirst()
              .map(token -> "; is a " + token + " missing?")
              .orElse("");
      String what =
          found.kind == 0
              ? "end of the file"
              : "'" + found.image.lines().findFirst().orElse("") + "'";
      return InputException.at(
          origin,
          text,
          Math.max(1, found.beginLine),
          Math.max(1, found.beginColumn),
          "syntax error: unexpected " + what + hint);
    }
    Matcher place = LEXICAL.matcher(problem.getMessage());
    if (place.find()) {
      return InputException.at(
          origin,
          text,
          Integer.parseInt(place.group(1)),
          Math.max(1, Integer.parseInt(place.group(2))),
          "syntax error: a stray character, or a quote or comment that is never closed");
    }
    Position begin =
        problem
            .getLocation()
            .flatMap(TokenRange::toRange)
            .map(range -> range.begin)
            .orElse(Position.HOME);
    return InputException.at(
        origin,
        text,
        begin.line,
        begin.column,
        "syntax error: " + problem.getMessage().lines().findFirst().orElse(""));
  }
}

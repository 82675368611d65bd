package dev.flipbook.frontend;

import com.github.javaparser.ParseException;
import com.github.javaparser.Position;
import com.github.javaparser.Problem;
import com.github.javaparser.Token;
import com.github.javaparser.TokenRange;
import dev.flipbook.pipeline.InputException;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Words the parser's complaints, which list every token that could have come next. */
final class SyntaxErrors {
  private static final Pattern LEXICAL = Pattern.compile("line (\\d+), column (\\d+)");

  private SyntaxErrors() {}

  static InputException describe(Problem problem, String text, String origin) {
    if (problem.getCause().orElse(null) instanceof ParseException cause
        && cause.currentToken != null) {
      Token found = cause.currentToken.next;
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

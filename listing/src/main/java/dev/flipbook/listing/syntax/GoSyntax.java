package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Section;
import dev.flipbook.listing.Syntax;
import dev.flipbook.pipeline.SourceLocation;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The SSA form of Go's compiler, in which values and blocks keep their numbers. */
final class GoSyntax extends Syntax {
  static final Syntax INSTANCE = new GoSyntax();

  /** A value's line in the source. Its sign says whether a debugger stops there. */
  private static final Pattern LINE = Pattern.compile("^ ++\\([-+]?(\\d{1,9}|\\?)\\) ");

  private GoSyntax() {
    super(
        List.of(
            "^ *+(?<defines>v\\d++) = ",
            "(?<=[^ ] |\\[)(v\\d++)\\b(?! = )",
            "^ *+(?<label>b\\d++):",
            "(?<=-> |-> b\\d{1,9} )(?<jump>b\\d++)\\b"),
        List.of(
            "(?<=^ {0,9}b\\d{1,9}:) <-.*", "^ *+\\([-+]?(?:\\d++|\\?)\\)", " DEAD$", "^name .*"),
        List.of(
            "^ *+(?<label>b\\d++):(?<ends>)",
            "-> (?<then>b\\d++) (?<else>b\\d++)(?! b)",
            "(?:->|\\G(?!^)) (?<jump>b\\d++)"));
  }

  /** The dumps name no file. */
  @Override
  public @Nullable SourceLocation location(String line, Section section) {
    Matcher place = LINE.matcher(line);
    return place.find() && !place.group(1).equals("?")
        ? SourceLocation.of("", Integer.parseInt(place.group(1)), 0)
        : null;
  }

  @Override
  public Naming naming(String line, int from, int to) {
    return Naming.KEPT;
  }
}

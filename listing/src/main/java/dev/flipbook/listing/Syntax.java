package dev.flipbook.listing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison must know of a language: which tokens are names that may change, and what is
 * only decoration. This class is told so by regular expressions; a subclass may know better.
 */
public class Syntax {
  /** Names such as {@code %5} and {@code ^bb1}, but not the operators in {@code x%5}. */
  private static final List<Pattern> USUAL_NAMES =
      List.of(Pattern.compile("(?<![\\w)\\]])[%^][\\p{L}\\p{N}_.$]+"));

  /** The syntax of a language of which nothing is known. */
  public static final Syntax USUAL = new Syntax(List.of(), List.of());

  private final boolean guessesNames;
  private final List<Pattern> renamable;
  private final List<Pattern> decoration;

  /** What one mention of a name says about it. */
  public enum Role {
    DEFINES,
    /** It defines the name, unless that is in scope already. */
    INTRODUCES,
    USES,
    /**
     * It uses a value if the text defines the name. Otherwise the name is fixed, as a type's is.
     */
    MAY_USE
  }

  /** Takes the pieces of a line, from left to right. What it is not given is overlooked. */
  public interface Scan {
    void text(String line, int from, int to);

    /** Takes a name, which a new binding would keep in scope down to this depth. */
    void name(String line, int from, int to, Role role, int depth);

    /** Ends the scope of the names that were bound deeper than this. */
    void leave(int depth);
  }

  /** Where an expression for names has a group, the first is the name and the rest is context. */
  public Syntax(List<String> renamable, List<String> decoration) {
    this.guessesNames = renamable.isEmpty();
    this.renamable = guessesNames ? USUAL_NAMES : renamable.stream().map(Pattern::compile).toList();
    this.decoration = decoration.stream().map(Pattern::compile).toList();
  }

  /**
   * Returns a line without what the tool prints differently from dump to dump though nothing
   * changed, or null if the whole line is of that kind. Even exact comparisons see lines so.
   */
  public @Nullable String steady(String line) {
    return line;
  }

  /** Returns a line with its abbreviations spelt out. */
  public String expanded(String line) {
    return line;
  }

  /** Returns whether a line says what an abbreviation, such as an alias, stands for. */
  public boolean defines(LineCursor line) {
    return false;
  }

  /** Takes the sections that hold such lines, once the dump has been split. */
  protected void define(List<Section> sections) {}

  /** Returns a hash of the dump's definitions, or 0 if it has none. */
  public long context() {
    return 0;
  }

  /**
   * Returns the syntax for a comparison in which both texts have their definitions, so that what
   * {@link #steady} must otherwise drop can count by its meaning.
   *
   * @param mask takes out of a line what the user wants overlooked
   */
  public Syntax resolving(UnaryOperator<String> mask) {
    return this;
  }

  /** Returns what adds to a line the definitions that a reader needs to see how it changed. */
  public UnaryOperator<String> explainer() {
    return this::expanded;
  }

  /** Returns whether any line may have {@link #references}. */
  public boolean hasReferences() {
    return false;
  }

  /** Returns the numbers that {@link #steady} drops. Within a unit, each stands for one thing. */
  public List<String> references(String line) {
    return List.of();
  }

  /** Returns for each reference that the dump defines a hash of what it stands for. */
  public Map<String, Long> meanings() {
    return Map.of();
  }

  /** Returns whether a line means the same wherever it stands. */
  public boolean isUnordered(String line) {
    return false;
  }

  /** Returns whether names depend on how much was printed, so that they never mean anything. */
  public boolean hasUnsteadyNames() {
    return false;
  }

  /**
   * Returns whether indentation may be all that says what lies inside what. A language that names
   * its decoration may draw its nesting with that.
   */
  public boolean nestsByIndentation() {
    return decoration.isEmpty();
  }

  /** Cuts a {@link #steady} line into text and names. Text in quotes holds no name. */
  public void scan(String whole, Scan scan) {
    String bare = whole;
    for (Pattern pattern : decoration) {
      bare = pattern.matcher(bare).replaceAll("");
    }
    String line = bare.stripTrailing();
    List<MatchResult> names = new ArrayList<>();
    for (Pattern pattern : renamable) {
      for (Matcher name = pattern.matcher(line); name.find(); ) {
        names.add(name.toMatchResult());
      }
    }
    names.sort(Comparator.comparingInt(MatchResult::start));
    int done = indentOf(line);
    int firstWord = done;
    while (firstWord < line.length() && !Character.isLetterOrDigit(line.charAt(firstWord))) {
      firstWord++;
    }
    int assignment = line.indexOf(" = ");
    int outside = 0;
    for (MatchResult name : names) {
      int group = name.groupCount() > 0 && name.start(1) >= 0 ? 1 : 0;
      int from = name.start(group);
      while (outside < from) {
        outside = afterQuoted(line, outside);
      }
      if (outside == from && from >= done && name.end(group) > from) {
        scan.text(line, done, from);
        done = name.end(group);
        boolean isValue = !guessesNames || from < assignment || looksLikeValue(line, from, done);
        Role use = isValue ? Role.USES : Role.MAY_USE;
        scan.name(line, from, done, name.start() <= firstWord ? Role.DEFINES : use, 0);
      }
    }
    scan.text(line, done, line.length());
  }

  /** Tells labels, numbers and names that are given a type or a value from the like of %eax. */
  private static boolean looksLikeValue(String line, int from, int to) {
    return line.charAt(from) == '^'
        || Character.isDigit(line.charAt(from + 1))
        || line.startsWith(": ", to)
        || line.startsWith(" = ", to);
  }

  /** Returns the index after the quoted text that starts here, or else the next index. */
  protected static int afterQuoted(String line, int start) {
    char quote = line.charAt(start);
    boolean prime = start > 0 && Character.isLetterOrDigit(line.charAt(start - 1));
    if (quote == '"' || (quote == '\'' && !prime)) {
      for (int i = start + 1; i < line.length(); i += line.charAt(i) == '\\' ? 2 : 1) {
        if (line.charAt(i) == quote) {
          return i + 1;
        }
      }
    }
    return start + 1;
  }

  /** Returns the index after the letters, digits and {@code _.$-} that start here. */
  protected static int afterName(String line, int start) {
    int end = start;
    for (; end < line.length(); end++) {
      char c = line.charAt(end);
      if (!Character.isLetterOrDigit(c) && c != '_' && c != '.' && c != '$' && c != '-') {
        break;
      }
    }
    return end;
  }

  public static int indentOf(String line) {
    int indent = 0;
    while (indent < line.length() && line.charAt(indent) <= ' ') {
      indent++;
    }
    return indent;
  }
}

package dev.flipbook.listing;

import dev.flipbook.listing.Scan.Role;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Values and blocks with no sigil, such as {@code v3}, {@code t7} and {@code bb2}, in an IR of
 * which nothing is known. Such a word may as well be a register or a global, so only a place that
 * leaves no doubt defines it. A name that nothing defines is compared as it is.
 */
final class BareNames {
  static final Pattern NAME =
      Pattern.compile("(?<![\\p{L}\\w.$@%^#])(?:v|t|tmp|temp|bb?|block|L)\\d++(?![\\p{L}\\w.$])");

  /**
   * All that may stand before an assigned name: a line's number, a field, a type, other results.
   */
  private static final Pattern BEFORE_RESULT =
      Pattern.compile(
          "\\s*+(?:\\w++: )?(?<word>(?!global|static|extern)[\\w<>]++ )?(?:\\w++, ){0,16}");

  private static final Pattern AFTER_RESULT =
      Pattern.compile("(?:, \\w++){0,16}(?: ?: ?[^=:]{1,80}?)? ?(?::?=(?!=)|<-)");

  /** The fields that define values where the IR is printed by its structure. */
  private static final Pattern RESULT_FIELD =
      Pattern.compile("[\\[ ](?:dst|dest|destination|target|result|res|def|out|output|id)=$");

  private static final Pattern PARAMETER_FIELD =
      Pattern.compile("[\\[ ](?:params|parameters)=\\[[^\\]]*+$");

  private static final Pattern FUNCTION =
      Pattern.compile(
          "\\s*+(?:\\S++ -> |\\w++: )?(?:%\\S++ = )?\\w*?(?:Fun|Func|Function|Fn|Method|Proc|Procedure)(?:Def|Decl)?(?:\\[|$)"
              + "|(?:fun|method) ");

  private static final Pattern BLOCK_HEADER =
      Pattern.compile("\\s*+(?:bb?|block|L)\\d++(?:\\(.*\\))?:");

  /** How far back from a name its line is looked at, so that a long line takes linear time. */
  private static final int NEAR = 200;

  private BareNames() {}

  /** Returns whether the names of a new function start on this line. */
  static boolean opensFunction(String line) {
    return FUNCTION.matcher(line).lookingAt();
  }

  static Role roleOf(String line, int from, int to, boolean signature) {
    boolean header = from < NEAR && line.endsWith(":") && BLOCK_HEADER.matcher(line).matches();
    if (line.charAt(from) != 'v' && line.charAt(from) != 't') {
      return header && from == Syntax.indentOf(line) ? Role.LABELS : Role.USES;
    }
    String before = line.substring(Math.max(0, from - NEAR), from);
    if (signature || header || (before.contains("=[") && PARAMETER_FIELD.matcher(before).find())) {
      return Role.INTRODUCES;
    } else if (before.endsWith("=") && RESULT_FIELD.matcher(before).find()) {
      return Role.DEFINES;
    }
    Matcher start = BEFORE_RESULT.matcher(before);
    if (from < NEAR
        && start.matches()
        && AFTER_RESULT.matcher(line).region(to, line.length()).lookingAt()) {
      return start.start("word") < 0 ? Role.DEFINES : Role.INTRODUCES;
    }
    return Role.USES;
  }
}

package dev.flipbook.pipeline.internal.ir;

import dev.flipbook.pipeline.PassContext;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects that a text shows only as {@link Object#toString} does, as in {@code
 * com.acme.Node@1b6d3586}. Such an object can change while the text stays, and can be copied
 * faithfully while the text changes.
 */
public final class Identities {
  private static final Pattern IDENTITY =
      Pattern.compile(
          "(?U)(\\[[BCDFIJSZ]|\\[L[\\w$.]++;|(?<![\\w$.])[\\w$.]++(?:/0x\\p{XDigit}++)?)@[0-9a-f]{1,8}\\b");
  private static final int MOST_REMEMBERED = 4096;

  private static final Map<String, Boolean> LACKS_TO_STRING = new ConcurrentHashMap<>();

  private Identities() {}

  /** Returns the class of the first such object in the text of an IR of this class. */
  public static Optional<String> firstIn(String text, Class<?> ir) {
    if (CharSequence.class.isAssignableFrom(ir) || !mayHoldOne(text)) {
      return Optional.empty();
    }
    return IDENTITY
        .matcher(text)
        .results()
        .filter(found -> isIdentity(found, ir))
        .map(found -> found.group(1))
        .findFirst();
  }

  /**
   * Returns whether such objects keep two texts from telling if the IR changed, and warns if so.
   */
  public static boolean hideChanges(PassContext context, Class<?> ir, String before, String after) {
    String opaque = firstIn(after, ir).orElse(null);
    if (opaque == null || !withoutHashes(before, ir).equals(withoutHashes(after, ir))) {
      return false;
    }
    context.warnOnce(
        "can't tell whether a pass changed "
            + ir.getName()
            + ": it holds a "
            + opaque
            + ", which has no toString() of its own. Give the context an IrAdapter that prints all of the IR");
    return true;
  }

  /** Returns the text without the hash codes of such objects. */
  private static String withoutHashes(String text, Class<?> ir) {
    return IDENTITY
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(found.group(isIdentity(found, ir) ? 1 : 0)));
  }

  /** Spares the slower search where {@code @} only starts names, as in {@code call @f}. */
  private static boolean mayHoldOne(String text) {
    for (int at = text.indexOf('@', 1); at > 0; at = text.indexOf('@', at + 1)) {
      char before = text.charAt(at - 1);
      if (before == ';' || Character.isJavaIdentifierPart(before)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isIdentity(MatchResult found, Class<?> ir) {
    String name = found.group(1);
    if (name.startsWith("[") || name.contains("/")) {
      return true; // An array, or a lambda.
    }
    if (LACKS_TO_STRING.size() > MOST_REMEMBERED) {
      LACKS_TO_STRING.clear();
    }
    Boolean lacks = LACKS_TO_STRING.get(name);
    if (lacks == null) {
      lacks =
          lacksToString(name, ir.getClassLoader())
              || lacksToString(name, Thread.currentThread().getContextClassLoader());
      LACKS_TO_STRING.put(name, lacks);
    }
    return lacks;
  }

  private static boolean lacksToString(String name, @Nullable ClassLoader loader) {
    try {
      Class<?> type = Class.forName(name, /* initialize= */ false, loader);
      return type.getMethod("toString").getDeclaringClass() == Object.class;
    } catch (ReflectiveOperationException | LinkageError justText) {
      return false;
    }
  }
}

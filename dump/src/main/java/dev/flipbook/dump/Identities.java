package dev.flipbook.dump;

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
 * faithfully while the text changes. Thread-safe.
 */
final class Identities {
  private static final Pattern IDENTITY =
      Pattern.compile(
          "(?U)(\\[[BCDFIJSZ]|\\[L[\\w$.]++;|(?<![\\w$.])[\\w$.]++(?:/0x\\p{XDigit}++)?)@[0-9a-f]{1,8}\\b");
  private static final int MOST_REMEMBERED = 4096;

  private final Map<String, Boolean> lacksToString = new ConcurrentHashMap<>();

  /** Returns the class of the first such object in the text of an IR of this class. */
  Optional<String> firstIn(String text, Class<?> ir) {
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

  /** Returns the text without the hash codes of such objects. */
  String withoutHashes(String text, Class<?> ir) {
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

  private boolean isIdentity(MatchResult found, Class<?> ir) {
    String name = found.group(1);
    if (name.startsWith("[") || name.contains("/")) {
      return true; // An array, or a lambda.
    }
    if (lacksToString.size() > MOST_REMEMBERED) {
      lacksToString.clear();
    }
    Boolean lacks = lacksToString.get(name);
    if (lacks == null) {
      lacks =
          lacksToString(name, ir.getClassLoader())
              || lacksToString(name, Thread.currentThread().getContextClassLoader());
      lacksToString.put(name, lacks);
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

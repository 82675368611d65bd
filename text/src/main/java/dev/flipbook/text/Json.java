package dev.flipbook.text;

import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the small JSON reports of modules that have no JSON library. */
public final class Json {
  private static final Pattern PART_OF_STRING =
      Pattern.compile("\"|[^\"\\\\]+|\\\\[\"\\\\n]|\\\\u[0-9a-f]{4}");

  private Json() {}

  /** Returns an object of alternating keys and values, in that order. */
  public static Map<String, @Nullable Object> object(@Nullable Object... keysAndValues) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put(String.valueOf(keysAndValues[i]), keysAndValues[i + 1]);
    }
    return object;
  }

  /** Writes maps, collections, numbers, booleans and null on one line; all else as a string. */
  public static String write(@Nullable Object value) {
    StringBuilder out = new StringBuilder(256);
    write(value, out);
    return out.toString();
  }

  /**
   * Returns the last member of this name whose value is a string, at any depth, in a text that
   * {@link #write} made. It is no parser: of any other text it may find nothing.
   */
  public static Optional<String> lastString(String written, String name) {
    String key = write(name) + ":\"";
    int start = written.lastIndexOf(key);
    StringBuilder value = new StringBuilder();
    Matcher part = PART_OF_STRING.matcher(written);
    for (int at = start + key.length();
        start >= 0 && part.region(at, written.length()).lookingAt();
        at = part.end()) {
      String text = part.group();
      if (text.equals("\"")) {
        return Optional.of(value.toString());
      } else if (text.startsWith("\\u")) {
        value.append((char) HexFormat.fromHexDigits(text.substring(2)));
      } else {
        value.append(text.equals("\\n") ? "\n" : text.startsWith("\\") ? text.substring(1) : text);
      }
    }
    return Optional.empty();
  }

  private static void write(@Nullable Object value, StringBuilder out) {
    // Loops, because a stream takes a dozen stack frames for each level of a deep tree.
    String separator = "";
    if (value instanceof Map<?, ?> map) {
      out.append('{');
      for (Map.Entry<?, ?> member : map.entrySet()) {
        quote(String.valueOf(member.getKey()), out.append(separator));
        write(member.getValue(), out.append(':'));
        separator = ",";
      }
      out.append('}');
    } else if (value instanceof Collection<?> elements) {
      out.append('[');
      for (Object element : elements) {
        write(element, out.append(separator));
        separator = ",";
      }
      out.append(']');
    } else if (value instanceof Number number) {
      out.append(Double.isFinite(number.doubleValue()) ? number : null);
    } else if (value == null || value instanceof Boolean) {
      out.append(value);
    } else {
      quote(value.toString(), out);
    }
  }

  private static void quote(String text, StringBuilder quoted) {
    quoted.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        quoted.append('\\').append(c);
      } else if (c == '\n') {
        quoted.append("\\n");
      } else if (c < ' ' || Character.isSurrogate(c)) {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        quoted.append(c);
      }
    }
    quoted.append('"');
  }
}

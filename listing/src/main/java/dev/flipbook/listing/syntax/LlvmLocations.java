package dev.flipbook.listing.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.listing.Recent;
import dev.flipbook.pipeline.SourceLocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows an instruction's {@code !dbg} to its place in the source, through a module's metadata.
 */
final class LlvmLocations {
  private static final Pattern ATTACHMENT = Pattern.compile("!dbg (!\\d+)");
  private static final Pattern FIELD =
      Pattern.compile("[( ](line|column|scope|inlinedAt|file|filename): (\"[^\"]*\"|[^,)]*)");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\p{XDigit}{2}|\\\\)");
  private static final int LONGEST_CHAIN = 1000;

  private static final Recent<Long, LlvmLocations> RECENT = new Recent<>();

  private final Map<String, String> nodes = new HashMap<>();

  /** Returns the locations among some lines, whose hash is {@code context}. */
  static LlvmLocations of(long context, Supplier<List<String>> lines) {
    return RECENT.get(context, () -> new LlvmLocations(lines.get()));
  }

  private LlvmLocations(List<String> lines) {
    for (String line : lines) {
      if (LlvmNumbers.definedBy(line) == 0 && line.contains("!DI")) {
        nodes.put(LlvmNumbers.at(line, 0), line);
      }
    }
  }

  @Nullable SourceLocation of(String instruction) {
    Matcher attachment = ATTACHMENT.matcher(instruction);
    SourceLocation location = null;
    String node = attachment.find() ? attachment.group(1) : null;
    for (int depth = 0; node != null && depth < LONGEST_CHAIN; depth++) {
      Map<String, String> fields = fields(node);
      String file = fields(fields(fields.get("scope")).get("file")).get("filename");
      SourceLocation place =
          file == null
              ? null
              : SourceLocation.parse(
                      unescaped(file)
                          + ":"
                          + fields.get("line")
                          + ":"
                          + fields.getOrDefault("column", "0"))
                  .orElse(null);
      if (place == null || (location == null && place.line() == 0)) {
        break;
      }
      location = location == null ? place : location.inlinedAt(place);
      node = fields.get("inlinedAt");
    }
    return location;
  }

  private Map<String, String> fields(@Nullable String node) {
    Map<String, String> fields = new HashMap<>();
    FIELD
        .matcher(nodes.getOrDefault(node, ""))
        .results()
        .forEach(field -> fields.putIfAbsent(field.group(1), field.group(2)));
    return fields;
  }

  /** LLVM writes each byte that is not plain ASCII as a backslash and two digits. */
  static String unescaped(String text) {
    if (text.indexOf('\\') < 0) {
      return text;
    }
    String bytes =
        ESCAPE
            .matcher(new String(text.getBytes(UTF_8), ISO_8859_1))
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        escape.group(1).length() == 1
                            ? escape.group(1)
                            : Character.toString(Integer.parseInt(escape.group(1), 16))));
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }
}

package dev.flipbook.dump.read.internal.format.llvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.dump.read.internal.format.Header;
import dev.flipbook.listing.LineCursor;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the lines that LLVM prints above its dumps. */
final class LlvmHeaders {
  private static final Pattern LEGACY = Pattern.compile("(.*)(?<! on) \\(([\\w-]+)\\)");

  private static final Pattern NEW_MANAGERS =
      Pattern.compile("[\\w:]+(?:Pass|[a-z][A-Z]\\w*)(?:<.*>)?");

  private LlvmHeaders() {}

  static @Nullable Header of(LineCursor line) {
    int open = line.at(0) == ';' || line.at(0) == '#' ? 2 : 0;
    String text = line.has(open, "*** IR ") ? line.toString() : "";
    int to = text.indexOf(" ***", open + "*** IR ".length());
    if (to < 0 || text.startsWith(LlvmDiffs.NEXT_FUNCTION)) {
      return null;
    }
    int length = text.substring(0, to + " ***".length()).getBytes(UTF_8).length;
    return parse(
        text.substring(open + "*** IR ".length(), to),
        line.at(0) == '#' ? line.length() : Math.min(length, line.length()));
  }

  private static Header parse(String text, int length) {
    Header.Kind kind = Header.Kind.IGNORED;
    String subject = "";
    if (text.startsWith("Dump At Start")) {
      kind = Header.Kind.START;
    } else if (text.startsWith("Dump Before ")) {
      kind = Header.Kind.BEFORE;
      subject = text.substring("Dump Before ".length());
    } else if (text.startsWith("Deleted After ")) {
      kind = Header.Kind.DELETED;
      subject = text.substring("Deleted After ".length());
    } else if (text.startsWith("Pass ") && text.endsWith(" invalidated")) {
      kind = Header.Kind.DELETED;
      subject = without(text.substring("Pass ".length()), " invalidated");
    } else if (text.startsWith("Dump After ")) {
      String rest = without(text.substring("Dump After ".length()), " (invalidated)");
      subject = without(without(rest, " omitted because no change"), " filtered out");
      kind =
          subject.length() == rest.length()
              ? Header.Kind.AFTER
              : rest.endsWith(" filtered out") ? Header.Kind.FILTERED : Header.Kind.UNCHANGED;
    }
    return ofLlvm(kind, subject, length);
  }

  private static Header ofLlvm(Header.Kind kind, String subject, int length) {
    int on = subject.indexOf(" on ");
    String unit = on < 0 ? "" : subject.substring(on + " on ".length());
    String name = on < 0 ? subject : subject.substring(0, on);
    // With -print-after-pass-number, the pass's number comes before its name.
    name = name.isEmpty() || name.charAt(0) > '9' ? name : name.replaceFirst("^\\d+-", "");
    // The legacy manager has "Name (argument)", where the name may itself hold " on ".
    // With the new manager, a function's name may end in brackets.
    for (String candidate :
        on >= 0 && NEW_MANAGERS.matcher(name).matches()
            ? List.<String>of()
            : List.of(name, subject)) {
      Matcher legacy =
          candidate.endsWith(")") && !unit.startsWith("(") ? LEGACY.matcher(candidate) : null;
      if (legacy != null && legacy.matches()) {
        String own = candidate.length() == subject.length() ? "" : unit;
        return new Header(kind, legacy.group(2), legacy.group(1), own, length);
      }
    }
    return new Header(kind, name, "", unit, length);
  }

  private static String without(String text, String suffix) {
    return text.endsWith(suffix) ? text.substring(0, text.length() - suffix.length()) : text;
  }
}

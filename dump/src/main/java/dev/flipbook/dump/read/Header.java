package dev.flipbook.dump.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The line that LLVM or MLIR prints above a dump.
 *
 * @param title the pass's long name, if the header gives two
 * @param unit empty for the module, and where only the body names the unit
 * @param length how many bytes of the line it takes, since the body may start there too
 */
record Header(Kind kind, boolean mlir, String pass, String title, String unit, int length) {
  enum Kind {
    START,
    BEFORE,
    AFTER,
    FAILED,
    UNCHANGED,
    FILTERED,
    /** The pass deleted its unit, and no text follows. */
    DELETED,
    IGNORED
  }

  private static final Pattern MLIR =
      Pattern.compile(
          "(.*?)( Failed)?(?: \\(([\\w-]+)\\)|: ([\\w-]+)(?:\\{.*\\})?)?( Failed)?"
              + "(?: \\('[^']*' operation(?:: @\"?(.*?)\"?)?\\))?");
  private static final Pattern LEGACY = Pattern.compile("(.*)(?<! on) \\(([\\w-]+)\\)");

  /** Returns the header on this line, or null. */
  static @Nullable Header of(Line line) {
    int first = line.at(0);
    boolean mlir = first == '/';
    int open = first == '*' ? 0 : mlir ? 3 : first == ';' || first == '#' ? 2 : -1;
    if (open < 0) {
      return null;
    }
    boolean dashes = mlir && line.has(open, "-----// IR ");
    if (!dashes && !line.has(open, "*** IR ")) {
      return null;
    }
    String text = line.toString();
    int from = text.indexOf("IR ") + "IR ".length();
    int to = text.indexOf(dashes ? " //-----" : " ***", from);
    if (to < 0) {
      return null;
    }
    int length =
        mlir || first == '#'
            ? line.length()
            : Math.min(
                line.length(), text.substring(0, to + " ***".length()).getBytes(UTF_8).length);
    return parse(text.substring(from, to), mlir, length);
  }

  private static Header parse(String text, boolean mlir, int length) {
    Kind kind = Kind.IGNORED;
    String subject = "";
    if (text.startsWith("Dump At Start")) {
      kind = Kind.START;
    } else if (text.startsWith("Dump Before ")) {
      kind = Kind.BEFORE;
      subject = text.substring("Dump Before ".length());
    } else if (text.startsWith("Deleted After ")) {
      kind = Kind.DELETED;
      subject = text.substring("Deleted After ".length());
    } else if (text.startsWith("Pass ") && text.endsWith(" invalidated")) {
      kind = Kind.DELETED;
      subject = without(text.substring("Pass ".length()), " invalidated");
    } else if (text.startsWith("Dump After ")) {
      String rest = without(text.substring("Dump After ".length()), " (invalidated)");
      subject = without(without(rest, " omitted because no change"), " filtered out");
      kind =
          subject.length() == rest.length()
              ? Kind.AFTER
              : rest.endsWith(" filtered out") ? Kind.FILTERED : Kind.UNCHANGED;
    }
    return mlir ? ofMlir(kind, subject, length) : ofLlvm(kind, subject, length);
  }

  private static Header ofMlir(Kind kind, String subject, int length) {
    Matcher parts = MLIR.matcher(subject);
    if (!parts.matches()) {
      return new Header(kind, true, subject, "", "", length);
    }
    String argument = parts.group(3) != null ? parts.group(3) : parts.group(4);
    boolean ofModule = subject.contains("module' operation");
    return new Header(
        parts.group(2) != null || parts.group(5) != null ? Kind.FAILED : kind,
        true,
        argument == null ? parts.group(1) : argument,
        argument == null ? "" : parts.group(1),
        parts.group(6) == null || ofModule ? "" : parts.group(6),
        length);
  }

  private static Header ofLlvm(Kind kind, String subject, int length) {
    int on = subject.indexOf(" on ");
    String unit = on < 0 ? "" : subject.substring(on + " on ".length());
    String name = on < 0 ? subject : subject.substring(0, on);
    // The legacy manager has "Name (argument)", where the name may itself hold " on ".
    for (String candidate : List.of(name, subject)) {
      Matcher legacy =
          candidate.endsWith(")") && !unit.startsWith("(") ? LEGACY.matcher(candidate) : null;
      if (legacy != null && legacy.matches()) {
        String own = candidate.length() == subject.length() ? "" : unit;
        return new Header(kind, false, legacy.group(2), legacy.group(1), own, length);
      }
    }
    return new Header(kind, false, name, "", unit.equals("[module]") ? "" : unit, length);
  }

  private static String without(String text, String suffix) {
    return text.endsWith(suffix) ? text.substring(0, text.length() - suffix.length()) : text;
  }

  /** Returns the functions that a unit stands for: a loop's, a component's, or itself. */
  static List<String> functionsOf(String unit) {
    int in = unit.indexOf(" in function ");
    if (unit.startsWith("loop ") && in >= 0) {
      return List.of(unit.substring(in + " in function ".length()));
    }
    if (unit.startsWith("(") && unit.endsWith(")")) {
      return List.of(unit.substring(1, unit.length() - 1).split(", ", -1));
    }
    return unit.isEmpty() ? List.of() : List.of(unit);
  }
}

package dev.flipbook.listing.syntax;

import dev.flipbook.listing.AbbreviatingSyntax;
import dev.flipbook.listing.Block;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Recent;
import dev.flipbook.listing.Scan;
import dev.flipbook.listing.Scan.Role;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.UnitListing;
import dev.flipbook.listing.Words;
import dev.flipbook.pipeline.SourceLocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The syntax of one dump of MLIR. A module abbreviates attributes and types with aliases, which it
 * numbers anew each time, while a nested operation spells them out. So lines are compared spelt
 * out.
 */
public final class MlirSyntax extends AbbreviatingSyntax {
  private static final Pattern DEFINITION =
      Pattern.compile("([#!][\\w$-]+) = (.*)", Pattern.DOTALL);

  /** What {@code --mlir-print-value-users} adds. The numbers differ with the scope of the dump. */
  private static final Pattern USERS = Pattern.compile(" // (?:users?: %[^\"]*|id: %\\d+|unused)$");

  private static final Pattern ARGUMENT_USERS =
      Pattern.compile(" *// %\\S+ is (?:used by .*|unused)");

  private static final String BUILTIN = "builtin.";
  private static final String LOCATION = " loc(";
  private static final Pattern PLACE = Pattern.compile("\"[^\"]*+\":\\d++:\\d++");

  /** Debug information refers to itself so often that it can't all be spelt out. */
  private static final int LONGEST_EXPANSION = 1 << 14;

  private static final int DEEPEST_ALIAS = 200;

  private static final Recent<MlirSyntax, Aliases> RECENT = new Recent<>();

  private boolean unsteady;

  private record Aliases(Map<String, String> written, Map<String, String> spelt) {}

  @Override
  public boolean defines(LineCursor line) {
    return (line.at(0) == '#' || line.at(0) == '!')
        && DEFINITION.matcher(line.toString()).matches();
  }

  /** Says that the dump numbers values across a whole module, as the generic form does. */
  public void markUnsteady() {
    unsteady = true;
  }

  @Override
  public boolean hasUnsteadyNames() {
    return unsteady;
  }

  @Override
  public @Nullable String steady(String line) {
    boolean alias =
        (line.startsWith("#") || line.startsWith("!")) && DEFINITION.matcher(line).matches();
    if (alias || (line.contains("// %") && ARGUMENT_USERS.matcher(line).matches())) {
      return null;
    }
    String bare = line.contains(" // ") ? USERS.matcher(line).replaceFirst("") : line;
    // An operation of the builtin dialect loses its prefix when it is printed alone.
    int start = indentOf(bare);
    return expanded(
        bare.startsWith(BUILTIN, start)
            ? bare.substring(0, start) + bare.substring(start + BUILTIN.length())
            : bare);
  }

  @Override
  public String expanded(String line) {
    if (context() == 0 || (line.indexOf('#') < 0 && line.indexOf('!') < 0)) {
      return line;
    }
    return expand(line, RECENT.get(this, () -> aliases()), 0);
  }

  private Aliases aliases() {
    Map<String, String> written = new HashMap<>();
    for (String line : definitionLines()) {
      Matcher alias = DEFINITION.matcher(line);
      if (alias.matches()) {
        // An alias of a location stands inside loc(...), so it loses its own.
        String value = alias.group(2).strip();
        boolean location = value.startsWith("loc(") && value.endsWith(")");
        written.put(alias.group(1), location ? value.substring(4, value.length() - 1) : value);
      }
    }
    return new Aliases(written, new ConcurrentHashMap<>());
  }

  private static String expand(String text, Aliases aliases, int depth) {
    StringBuilder out = new StringBuilder();
    int done = 0;
    for (int i = 0; i < text.length(); ) {
      char c = text.charAt(i);
      int next = c == '#' || c == '!' ? afterName(text, i + 1) : afterQuoted(text, i);
      String name = c == '#' || c == '!' ? text.substring(i, next) : "";
      String value = aliases.written.get(name);
      if (value != null && depth < DEEPEST_ALIAS) {
        String spelt = aliases.spelt.get(name);
        if (spelt == null) {
          spelt = expand(value, aliases, depth + 1);
          spelt =
              spelt.length() <= LONGEST_EXPANSION
                  ? spelt
                  : c + Long.toHexString(Words.hash(1, spelt, 0, spelt.length()));
          aliases.spelt.put(name, spelt);
        }
        out.append(text, done, i).append(spelt);
        done = next;
      }
      i = next;
    }
    return out.append(text, done, text.length()).toString();
  }

  @Override
  protected Optional<List<Block>> blocks(UnitListing text) {
    return Optional.of(MlirBlocks.of(text.text()));
  }

  /** Sibling regions use the same names, so a name lasts only as long as its region. */
  @Override
  public void scan(String whole, Scan scan) {
    String line = whole.stripTrailing();
    int start = indentOf(line);
    boolean block = line.startsWith("^", start);
    int depth = block ? start + 2 : start;
    if (!line.isEmpty()) {
      scan.leave(depth);
    }
    int results = line.startsWith("%", start) ? line.indexOf(" = ", start) : -1;
    int comment = block ? line.indexOf("  // ") : -1;
    int end = comment > start ? comment : line.length();
    int done = start;
    for (int i = start; i < end; ) {
      // After an equals sign or a comma it is an attribute, which the program may depend on.
      if (line.startsWith(LOCATION, i) && "=,".indexOf(line.charAt(Math.max(0, i - 1))) < 0) {
        scan.text(line, done, i);
        done = afterLocation(line, i);
        i = done;
        continue;
      }
      char c = line.charAt(i);
      int next = c == '%' || c == '^' ? afterName(line, i + 1) : afterQuoted(line, i);
      if ((c == '%' || c == '^') && next > i + 1) {
        scan.text(line, done, i + 1);
        if (block || i < results) {
          scan.name(line, i, next, c == '^' ? Role.LABELS : Role.DEFINES, depth);
        } else if (c == '%' && line.endsWith("{")) {
          scan.name(line, i, next, Role.INTRODUCES, depth + 1);
        } else {
          scan.name(line, i, next, c == '^' ? Role.JUMPS : Role.USES, depth);
        }
        done = next;
      }
      i = next;
    }
    scan.text(line, done, Math.max(done, end));
    if (block) {
      scan.operation(line, start, start + 1);
    } else if (start < end && line.charAt(start) != '}') {
      operation(line, results < 0 ? start : results + " = ".length(), scan);
    }
  }

  /** An operation keeps its name, and the symbol that it defines or calls. */
  private static void operation(String line, int from, Scan scan) {
    int to = line.startsWith("\"", from) ? afterQuoted(line, from) : afterName(line, from);
    scan.operation(line, from, to);
    int symbol = line.indexOf(" @", to);
    if (symbol >= 0) {
      scan.operation(line, symbol, afterName(line, symbol + " @".length()));
    }
    if (symbol >= 0 && from == indentOf(line) && line.endsWith("{")) {
      scan.entry("");
    }
  }

  /** An operation's own location ends its line. One that is a call site names the callee first. */
  @Override
  public @Nullable SourceLocation location(String printed, Section section) {
    String line = steady(printed);
    int start = line == null ? -1 : line.lastIndexOf(LOCATION);
    if (line == null || start < 0 || afterLocation(line, start) < line.stripTrailing().length()) {
      return null;
    }
    boolean inlined = line.startsWith("callsite(", start + LOCATION.length());
    return PLACE
        .matcher(line)
        .region(start, line.length())
        .results()
        .limit(inlined ? DEEPEST_ALIAS : 1)
        .flatMap(place -> SourceLocation.parse(place.group()).stream())
        .reduce(SourceLocation::inlinedAt)
        .orElse(null);
  }

  /** Returns the index after the {@code loc(...)} that starts here. */
  private static int afterLocation(String line, int start) {
    int from = start + LOCATION.length();
    int to = from;
    for (int depth = 1; depth > 0 && to < line.length(); to = afterQuoted(line, to)) {
      depth += line.charAt(to) == '(' ? 1 : line.charAt(to) == ')' ? -1 : 0;
    }
    return to;
  }

  @Override
  public Naming naming(String line, int from, int to) {
    return Naming.RENUMBERED;
  }

  @Override
  public String optionForLocations() {
    return "print with --mlir-print-debuginfo";
  }
}

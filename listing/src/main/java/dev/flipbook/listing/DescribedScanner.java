package dev.flipbook.listing;

import dev.flipbook.listing.Scan.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Scans the lines of an IR that regular expressions describe, as an adapter's or a profile's do.
 *
 * <p>An expression says what its name is for with a group called {@code defines}, {@code label} or
 * {@code jump}. Otherwise its first group, or else its match, is the name, and the line tells: a
 * name is defined if it opens the line, stands before {@code =} or a type, or is new in a signature
 * or on a line that opens a body. With no expressions, {@link BareNames} count as well.
 */
final class DescribedScanner {
  /**
   * Names such as {@code %5} and {@code ^bb1}, but not the operator in {@code x%5} or registers.
   */
  private static final String USUAL_NAMES =
      "(?<![\\w)\\]])(?!%(?:[re]?(?:[abcd]x|[sd]i|[sbi]p)|[abcd][lh]|(?:[sd]i|[sb]p)l|[xyz]mm\\d+|[rxwfgoil]\\d+[dwb]?)\\b)"
          + "[%^][\\p{L}\\p{N}_.$]+";

  private static final Pattern SIGNATURE =
      Pattern.compile("(?:func|function|fn|def|define|proc)\\b");
  private static final Pattern CALLEE = Pattern.compile("@[\\w.$-]++");
  private static final Map<String, Role> GROUPS =
      Map.of("defines", Role.INTRODUCES, "label", Role.LABELS, "jump", Role.JUMPS);

  private final List<Kind> kinds;
  private final boolean isUsual;
  private final List<Pattern> decoration;

  /** An expression, and the named groups that it has. */
  private record Kind(Pattern pattern, List<String> groups) {
    static Kind of(String regex) {
      return new Kind(
          Pattern.compile(regex),
          GROUPS.keySet().stream()
              .sorted()
              .filter(name -> regex.contains("(?<" + name + ">"))
              .toList());
    }

    Found found(Matcher match) {
      for (String group : groups) {
        if (match.start(group) >= 0) {
          return new Found(match.start(), match.start(group), match.end(group), GROUPS.get(group));
        }
      }
      int group = match.groupCount() > 0 && match.start(1) >= 0 ? 1 : 0;
      return new Found(match.start(), match.start(group), match.end(group), null);
    }
  }

  /** A name, with the start of its match, and the role that its expression gave it. */
  private record Found(int start, int from, int to, @Nullable Role role) {}

  DescribedScanner(List<String> renamable, List<String> decoration) {
    this.isUsual = renamable.isEmpty();
    this.kinds =
        (renamable.isEmpty() ? List.of(USUAL_NAMES) : renamable).stream().map(Kind::of).toList();
    this.decoration = decoration.stream().map(Pattern::compile).toList();
  }

  boolean hasDecoration() {
    return !decoration.isEmpty();
  }

  /** Text in quotes holds no name. */
  void scan(String whole, Scan scan) {
    String bare = whole;
    for (Pattern pattern : decoration) {
      bare = pattern.matcher(bare).replaceAll("");
    }
    String line = bare.stripTrailing();
    int done = Syntax.indentOf(line);
    int firstWord = done;
    while (firstWord < line.length() && !Character.isLetterOrDigit(line.charAt(firstWord))) {
      firstWord++;
    }
    int assignment = line.indexOf(" = ");
    boolean signature = SIGNATURE.matcher(line).region(done, line.length()).lookingAt();
    boolean opensBody = signature || line.endsWith("{") || line.endsWith(":");
    if ((signature && done == 0) || (isUsual && BareNames.opensFunction(line))) {
      scan.leave(0); // Each function has names of its own.
    }
    int operation = assignment < 0 || signature ? firstWord : assignment + " = ".length();
    boolean named = false;
    int unquoted = 0;
    for (Found name : names(line, signature)) {
      while (unquoted < name.from) {
        unquoted = Syntax.afterQuoted(line, unquoted);
      }
      if (unquoted == name.from && name.from >= done && name.to > name.from) {
        Role role = name.role;
        if (role == null && name.start <= firstWord) {
          role = name.to == line.length() - 1 && line.endsWith(":") ? Role.LABELS : Role.DEFINES;
        } else if (role == null) {
          boolean binds = line.startsWith(": ", name.to) || line.startsWith(" = ", name.to);
          role = opensBody || binds || name.from < assignment ? Role.INTRODUCES : Role.USES;
        }
        scan.text(line, done, name.from);
        scan.name(line, name.from, name.to, role, 1);
        if (role == Role.LABELS && (name.role == null || isUsual)) {
          scan.endsBlock();
        }
        named |= role == Role.LABELS || (name.start <= operation && operation < name.to);
        done = name.to;
      }
    }
    scan.text(line, done, line.length());
    if (signature) {
      scan.entry("");
    }
    if (!named) {
      operation(line, operation, signature, scan);
    }
  }

  private List<Found> names(String line, boolean signature) {
    List<Found> names = new ArrayList<>();
    for (Kind kind : kinds) {
      for (Matcher match = kind.pattern.matcher(line); match.find(); ) {
        names.add(kind.found(match));
      }
    }
    for (Matcher bare = isUsual ? BareNames.NAME.matcher(line) : null;
        bare != null && bare.find(); ) {
      Role role = BareNames.roleOf(line, bare.start(), bare.end(), signature);
      names.add(new Found(bare.start(), bare.start(), bare.end(), role));
    }
    names.sort(Comparator.comparingInt(Found::from));
    return names;
  }

  /** Takes the word that starts here, and the first symbol, for the opcode and the callee. */
  private static void operation(String line, int from, boolean signature, Scan scan) {
    if (from < line.length() && Character.isLetter(line.charAt(from))) {
      scan.operation(line, from, Syntax.afterName(line, from));
      Matcher callee = signature || line.indexOf('@', from) < 0 ? null : CALLEE.matcher(line);
      if (callee != null && callee.find(from)) {
        scan.operation(line, callee.start(), callee.end());
      }
    }
  }
}

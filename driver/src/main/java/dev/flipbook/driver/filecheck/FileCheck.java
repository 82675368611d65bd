package dev.flipbook.driver.filecheck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.driver.filecheck.CheckPattern.Match;
import dev.flipbook.driver.filecheck.Directive.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Holds a text to directives. The labels are found first, and cut the text into blocks. In each
 * block, each directive searches on from where the one before it ended.
 */
public final class FileCheck {
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n\r?");

  private final List<Directive> directives;
  private final Variables variables = new Variables();

  /** The -NOT directives that wait for the next match, which ends the text that they cover. */
  private final List<Directive> forbidden = new ArrayList<>();

  /** The matches of the run of -DAG directives that is being read. */
  private final List<Match> unordered = new ArrayList<>();

  private String text = "";
  private int position;
  private int limit;

  private static final class Failure extends Exception {
    private static final long serialVersionUID = 1L;
    private final transient Mismatch mismatch;

    Failure(Mismatch mismatch) {
      super(null, null, false, false);
      this.mismatch = mismatch;
    }
  }

  /** Prepares to check one text. */
  public FileCheck(List<Directive> directives) {
    this.directives = directives;
  }

  /** Returns text as FileCheck sees it: with single spaces, and a char for each byte of UTF-8. */
  static String canonical(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1)
        .replace("\r\n", "\n")
        .replaceAll("[ \t]+", " ");
  }

  /** Makes canonical text readable again. */
  static String decoded(String canonical) {
    return new String(canonical.getBytes(ISO_8859_1), UTF_8);
  }

  /** Returns the first directive that does not hold, if any. */
  public Optional<Mismatch> check(String output) {
    text = canonical(output);
    try {
      if (text.isEmpty()) {
        throw failure(directives.get(0), "there is nothing to check", 0, 0);
      }
      for (int first = 0, last; first < directives.size(); first = last + 1) {
        last = first;
        while (last < directives.size() - 1 && directives.get(last).kind() != Kind.LABEL) {
          last++;
        }
        limit = text.length();
        if (directives.get(last).kind() == Kind.LABEL) {
          limit = require(directives.get(last), position).end();
        }
        for (Directive directive : directives.subList(first, last + 1)) {
          apply(directive);
        }
        endUnordered();
        checkForbidden(limit);
        position = limit;
      }
      return Optional.empty();
    } catch (Failure e) {
      return Optional.of(e.mismatch);
    }
  }

  private void apply(Directive directive) throws Failure {
    if (directive.kind() == Kind.DAG) {
      unordered.add(apartFromOthers(directive));
      return;
    }
    endUnordered();
    if (directive.kind() == Kind.NOT) {
      forbidden.add(directive);
      return;
    }
    Match first = require(directive, position);
    int end = first.end();
    for (int i = 1; i < directive.count(); i++) {
      end = require(directive, end).end();
    }
    int start = first.start() + (directive.kind() == Kind.EMPTY ? 1 : 0);
    int lines = directive.kind() == Kind.SAME ? 0 : 1;
    if (List.of(Kind.SAME, Kind.NEXT, Kind.EMPTY).contains(directive.kind())
        && LINE_END.matcher(text).region(position, start).results().count() != lines) {
      throw failure(
          directive,
          "found, but not on the " + (lines == 0 ? "same" : "next") + " line",
          start,
          start);
    }
    checkForbidden(start);
    position = end;
  }

  private Match apartFromOthers(Directive directive) throws Failure {
    unordered.sort(Comparator.comparingInt(Match::start).thenComparingInt(Match::end));
    Match match = require(directive, position);
    for (Match other : unordered) {
      if (match.start() < other.end() && other.start() < match.end()) {
        match = require(directive, other.end());
      }
    }
    return match;
  }

  private void endUnordered() throws Failure {
    if (!unordered.isEmpty()) {
      checkForbidden(unordered.stream().mapToInt(Match::start).min().orElseThrow());
      position = unordered.stream().mapToInt(Match::end).max().orElseThrow();
      unordered.clear();
    }
  }

  private void checkForbidden(int end) throws Failure {
    for (Directive directive : forbidden) {
      Optional<Match> match = find(directive, position, end);
      if (match.isPresent()) {
        throw failure(
            directive, "found what must not be there", match.get().start(), match.get().start());
      }
    }
    forbidden.clear();
  }

  private Match require(Directive directive, int from) throws Failure {
    Optional<Match> match = find(directive, from, limit);
    if (match.isEmpty()) {
      throw failure(
          directive, directive.count() > 1 ? "not found that often" : "not found", from, limit);
    }
    variables.putAll(match.get().variables());
    return match.get();
  }

  private Optional<Match> find(Directive directive, int from, int to) throws Failure {
    try {
      return directive.pattern().find(text, from, to, variables);
    } catch (IllegalArgumentException e) {
      throw failure(directive, decoded(String.valueOf(e.getMessage())), from, to);
    }
  }

  private Failure failure(Directive directive, String problem, int from, int to) {
    return new Failure(new Mismatch(directives, directive, problem, variables, text, from, to));
  }
}

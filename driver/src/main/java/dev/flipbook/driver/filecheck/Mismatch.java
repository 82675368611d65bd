package dev.flipbook.driver.filecheck;

import dev.flipbook.driver.filecheck.CheckPattern.Match;
import dev.flipbook.driver.filecheck.Directive.Kind;
import dev.flipbook.text.Labels;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A directive that does not hold, and the part of the text that it was held to. */
public final class Mismatch {
  private final List<Directive> all;
  private final Directive directive;
  private final String problem;
  private final Variables variables;
  private final String text;
  private final int from;
  private final int to;

  Mismatch(
      List<Directive> all,
      Directive directive,
      String problem,
      Variables variables,
      String text,
      int from,
      int to) {
    this.all = all;
    this.directive = directive;
    this.problem = problem;
    this.variables = variables;
    this.text = text;
    this.from = from;
    this.to = to;
  }

  /** Returns the directive, what is wrong, and the line of the text that comes nearest. */
  public String render() {
    String report = directive.place() + ": " + problem + "\n  " + directive;
    List<String> lines = List.of(text.split("\n(?!\\z)", -1));
    if (text.isEmpty()) {
      return report + "\nthe output is empty";
    }
    int first = Math.min(lineOf(from), lines.size() - 1);
    int last = Math.min(lineOf(to), lines.size() - 1);
    Set<String> wanted = pairs(directive.pattern().example(variables));
    int nearest =
        IntStream.rangeClosed(first, last)
            .boxed()
            .max(Comparator.comparingDouble(line -> likeness(wanted, pairs(lines.get(line)))))
            .orElseThrow();
    return report
        + (from == to ? "\nin line " : "\nthe nearest is line ")
        + (nearest + 1)
        + " of the output:\n  "
        + Labels.oneLine(FileCheck.decoded(lines.get(nearest)).strip());
  }

  private int lineOf(int offset) {
    return (int) text.substring(0, offset).chars().filter(c -> c == '\n').count();
  }

  private static Set<String> pairs(String line) {
    return IntStream.range(1, line.length())
        .mapToObj(i -> line.substring(i - 1, i + 1))
        .collect(Collectors.toSet());
  }

  /** Dice's coefficient: the share of pairs of neighbouring characters that two lines share. */
  private static double likeness(Set<String> first, Set<String> second) {
    return 2.0
        * first.stream().filter(second::contains).count()
        / (first.size() + second.size() + 1);
  }

  /** Returns whether the directive is a -NOT. */
  public boolean isForbidden() {
    return directive.kind() == Kind.NOT;
  }

  /**
   * Returns whether another text has the pattern, or for a -NOT lacks it, between the labels around
   * the directive. Where among the other directives it stands does not count.
   */
  public boolean isMetBy(String other) {
    String within = FileCheck.canonical(other);
    int index = all.indexOf(directive);
    int start = 0;
    int end = within.length();
    for (int i = index - 1; i >= 0; i--) {
      if (all.get(i).kind() == Kind.LABEL && directive.kind() != Kind.LABEL) {
        start = find(all.get(i), within, 0, end).map(Match::end).orElse(end);
        break;
      }
    }
    for (Directive later : all.subList(index + 1, all.size())) {
      if (later.kind() == Kind.LABEL && directive.kind() != Kind.LABEL) {
        end = find(later, within, start, end).map(Match::start).orElse(end);
        break;
      }
    }
    return find(directive, within, start, end).isPresent() != isForbidden();
  }

  private Optional<Match> find(Directive wanted, String within, int start, int end) {
    try {
      return wanted.pattern().find(within, start, end, variables);
    } catch (IllegalArgumentException noValue) {
      return Optional.empty();
    }
  }
}

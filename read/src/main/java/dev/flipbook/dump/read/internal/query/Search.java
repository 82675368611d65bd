package dev.flipbook.dump.read.internal.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.listing.Alignment;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Lines;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.Words;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows the lines that match a pattern through the steps, which must be given in order. */
public final class Search {
  /**
   * A search goes through all of a line anyway. With this in front it would go through the rest
   * again from each character on, which on a long line takes seconds.
   */
  private static final Pattern IDLE_START =
      Pattern.compile("^(\\(\\?[a-z]+\\))?(?:\\.\\*\\??(?![+*?{]))+");

  private final RunView run;
  private final Matcher matcher;
  private int done;

  /**
   * What loop passes were seen to do: the gain or loss in number of each line. The next dump of the
   * whole function shows it again, and must not get the blame.
   */
  private final Map<Long, Integer> byLoops = new HashMap<>();

  /** The same for child steps, by the number of their parent. */
  private final Map<Long, Map<Long, Integer>> byChildren = new HashMap<>();

  /**
   * A line that holds a match.
   *
   * @param identity what the line keeps when it is printed with other surroundings
   * @param proven whether the run proves that the step itself made or removed it
   */
  public record Match(UnitPath unit, String line, long identity, boolean proven) {}

  /** The matching lines that one step removed and made. */
  public record Result(RecordedStep step, List<Match> vanished, List<Match> appeared) {}

  public Search(RunView run, Pattern pattern) {
    this.run = run;
    String regex =
        (pattern.flags() & Pattern.LITERAL) != 0
            ? pattern.pattern()
            : IDLE_START.matcher(pattern.pattern()).replaceFirst("$1");
    this.matcher =
        (regex.equals(pattern.pattern()) ? pattern : Pattern.compile(regex, pattern.flags()))
            .matcher("");
  }

  public Optional<Result> at(RecordedStep step) {
    run.report("searching", done++);
    Listing output = step.after();
    boolean fragment = output != null && output.extent() == Extent.FRAGMENT;
    if (output == null || (fragment && step.before() == null)) {
      return Optional.empty();
    }
    List<Match> vanished = new ArrayList<>();
    List<Match> appeared = new ArrayList<>();
    collect(step, vanished, appeared);
    if (step.details().parent() >= 0) {
      tally(
          vanished,
          appeared,
          byChildren.computeIfAbsent(step.details().parent(), unused -> new HashMap<>()));
    }
    Map<Long, Integer> children = byChildren.remove(step.number());
    if (children != null) {
      dropReported(vanished, appeared, children);
    }
    if (fragment) {
      tally(vanished, appeared, byLoops);
    } else {
      dropReported(vanished, appeared, byLoops);
      byLoops.clear();
    }
    return vanished.isEmpty() && appeared.isEmpty()
        ? Optional.empty()
        : Optional.of(new Result(step, vanished, appeared));
  }

  private void collect(RecordedStep step, List<Match> vanished, List<Match> appeared) {
    List<Section> before = run.sections(step.before());
    List<Section> after = run.sections(step.after());
    // A unit that only moved is in both lists, but not in one part of their difference.
    for (Difference.Part part :
        new Difference(without(before, after), without(after, before), run.mask(), run.aligner())
            .parts()) {
      BitSet old = matches(part.before());
      BitSet now = matches(part.after());
      if (old.isEmpty() && now.isEmpty()) {
        continue;
      }
      Alignment lines = part.align();
      int[] partners = lines.partnersWithMoves();
      for (int line = 0; line < partners.length; line++) {
        if (partners[line] >= 0) {
          old.clear(line);
          now.clear(partners[line]);
        }
      }
      old.stream()
          .filter(line -> counts(lines.oldLines(), line))
          .forEach(line -> vanished.add(match(step, lines.oldLines(), line)));
      now.stream()
          .filter(line -> counts(lines.newLines(), line))
          .forEach(line -> appeared.add(match(step, lines.newLines(), line)));
    }
  }

  /** Returns the sections that have no twin among the others. */
  private static List<Section> without(List<Section> sections, List<Section> others) {
    Function<Section, List<Object>> content =
        s -> List.of(s.unit(), s.hash(), s.syntax().context());
    Multiset<List<Object>> twins = HashMultiset.create(Lists.transform(others, content::apply));
    return sections.stream().filter(section -> !twins.remove(content.apply(section))).toList();
  }

  private BitSet matches(List<Section> sections) {
    BitSet found = new BitSet();
    if (matcher.pattern().pattern().isEmpty()) {
      found.set(0, sections.stream().mapToInt(Section::lineCount).sum());
      return found;
    }
    int index = 0;
    for (Section section : sections) {
      Syntax syntax = section.syntax();
      for (String line : section.lines()) {
        String spelt = syntax.expanded(line);
        boolean matches =
            matcher.reset(line).find() || (!spelt.equals(line) && matcher.reset(spelt).find());
        found.set(index++, matches);
      }
    }
    return found;
  }

  /** Returns whether a comparison sees anything of a line. */
  private static boolean counts(Lines lines, int index) {
    return lines.sectionAt(index).syntax().steady(lines.get(index)) != null;
  }

  private Match match(RecordedStep step, Lines lines, int index) {
    Section section = lines.sectionAt(index);
    String line = lines.get(index);
    String identity = requireNonNull(section.syntax().steady(line)).strip();
    return new Match(
        section.unit(),
        line,
        Words.hash(1, identity, 0, identity.length()),
        !step.doubts(section.unit()));
  }

  private static void tally(List<Match> vanished, List<Match> appeared, Map<Long, Integer> gains) {
    vanished.forEach(match -> gains.merge(match.identity, -1, Integer::sum));
    appeared.forEach(match -> gains.merge(match.identity, 1, Integer::sum));
  }

  private static void dropReported(
      List<Match> vanished, List<Match> appeared, Map<Long, Integer> gains) {
    vanished.removeIf(match -> take(gains, match.identity, -1));
    appeared.removeIf(match -> take(gains, match.identity, 1));
  }

  private static boolean take(Map<Long, Integer> gains, long identity, int sign) {
    int gain = gains.getOrDefault(identity, 0);
    if (Integer.signum(gain) == sign) {
      gains.put(identity, gain - sign);
    }
    return Integer.signum(gain) == sign;
  }
}

package dev.flipbook.listing;

import dev.flipbook.pipeline.SourceLocation;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.text.LineDiff;
import dev.flipbook.text.LineDiff.Edit;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The difference between two texts of the IR. Their units are lined up first, which keeps the cost
 * to those that changed, and lines are compared only when asked for, a unit at a time.
 */
public final class Difference {
  /** Following names takes some 400 bytes a line, which a mere hint does not justify above this. */
  private static final int MOST_LINES_FOR_A_HINT = 200_000;

  private final List<Section> before;
  private final List<Section> after;
  private final Mask mask;
  private final Aligner aligner;
  private final List<Part> parts = new ArrayList<>();

  /** Sections whose bytes differ, and the line of each text at which they start. */
  public final class Part {
    private final List<Section> old;
    private final List<Section> now;
    private final int start;
    private final int newStart;
    private int added = -1;
    private int removed;

    private Part(List<Section> old, List<Section> now, int start, int newStart) {
      this.old = old;
      this.now = now;
      this.start = start;
      this.newStart = newStart;
    }

    public List<Section> before() {
      return old;
    }

    public List<Section> after() {
      return now;
    }

    public int start() {
      return start;
    }

    public int newStart() {
      return newStart;
    }

    /** Compares the lines. The result is not kept, since a module may be larger than the heap. */
    public Alignment align() {
      Alignment lines = aligner.align(old, now, mask);
      count(lines);
      return lines;
    }

    public boolean isEmpty() {
      return counted().added + removed == 0;
    }

    /** Returns the units in it, or the path of the whole IR if it lies between units. */
    public List<UnitPath> units() {
      List<UnitPath> named =
          Stream.concat(old.stream(), now.stream())
              .map(Section::unit)
              .filter(unit -> !unit.isWhole())
              .distinct()
              .toList();
      return named.isEmpty() ? List.of(UnitPath.WHOLE) : named;
    }

    private synchronized Part counted() {
      if (added < 0) {
        align();
      }
      return this;
    }

    private synchronized void count(Alignment lines) {
      LineDiff diff = new LineDiff(List.of(), List.of(), lines.edits());
      removed = diff.removed();
      added = diff.added();
    }
  }

  public Difference(List<Section> before, List<Section> after, Mask mask) {
    this(before, after, mask, Alignment::new);
  }

  public Difference(List<Section> before, List<Section> after, Mask mask, Aligner aligner) {
    this.aligner = aligner;
    this.before = before;
    this.after = after;
    this.mask = mask;
    if (Section.same(before, after)) {
      return;
    }
    int[] starts = starts(before);
    int[] newStarts = starts(after);
    List<Edit> stretches = new ArrayList<>();
    int old = 0;
    int now = 0;
    for (Edit edit : LineDiff.of(keys(before), keys(after)).edits()) {
      while (old < edit.from()) {
        stretches.add(new Edit(old, ++old, now, ++now));
      }
      stretches.add(edit);
      old = edit.to();
      now = edit.newTo();
    }
    while (old < before.size()) {
      stretches.add(new Edit(old, ++old, now, ++now));
    }
    for (Edit stretch : differing(stretches)) {
      List<Section> first = before.subList(stretch.from(), stretch.to());
      List<Section> second = after.subList(stretch.newFrom(), stretch.newTo());
      parts.add(new Part(first, second, starts[stretch.from()], newStarts[stretch.newFrom()]));
    }
  }

  /**
   * Returns the stretches that differ. A new unit or declaration cuts the lines between units in
   * another place, so neighbours are joined, unless one is a unit that both texts have.
   */
  private List<Edit> differing(List<Edit> stretches) {
    List<Edit> differing = new ArrayList<>();
    boolean joins = false;
    for (Edit stretch : stretches) {
      List<Section> first = before.subList(stretch.from(), stretch.to());
      List<Section> second = after.subList(stretch.newFrom(), stretch.newTo());
      boolean differs = !Section.same(first, second);
      boolean between =
          differs
              && Stream.concat(first.stream(), second.stream())
                  .anyMatch(each -> each.unit().isWhole());
      if (differs) {
        Edit start = joins && between ? differing.remove(differing.size() - 1) : stretch;
        differing.add(new Edit(start.from(), stretch.to(), start.newFrom(), stretch.newTo()));
      }
      joins = between;
    }
    return differing;
  }

  public List<Part> parts() {
    return parts;
  }

  public boolean isEmpty() {
    return parts.stream().allMatch(Part::isEmpty) && !onlyLineEndsDiffer();
  }

  public int added() {
    return parts.stream().mapToInt(part -> part.counted().added).sum();
  }

  public int removed() {
    return parts.stream().mapToInt(part -> part.counted().removed).sum();
  }

  public Difference ignoringRenames() {
    return new Difference(before, after, mask.withRenames(true));
  }

  public boolean isMostlyRenaming() {
    if (mask.renames()
        || parts.stream().anyMatch(part -> new Lines(part.now).size() > MOST_LINES_FOR_A_HINT)) {
      return false;
    }
    Difference real = ignoringRenames();
    return 2 * (real.added() + real.removed()) < added() + removed();
  }

  public String unified(String beforeLabel, String afterLabel, boolean colour) {
    return unified(beforeLabel, afterLabel, colour, false);
  }

  /** Can also end each line with its place in the source. */
  public String unified(String beforeLabel, String afterLabel, boolean colour, boolean located) {
    List<Edit> edits = new ArrayList<>();
    Map<Part, Matching> matchings = new HashMap<>();
    for (Part part : parts) {
      Alignment lines = part.align();
      if (colour) {
        lines.matching().ifPresent(matching -> matchings.put(part, matching));
      }
      for (Edit edit : lines.edits()) {
        edits.add(
            new Edit(
                part.start + edit.from(),
                part.start + edit.to(),
                part.newStart + edit.newFrom(),
                part.newStart + edit.newTo()));
      }
    }
    if (edits.isEmpty()) {
      return onlyLineEndsDiffer() ? "only the line ends differ\n" : "";
    }
    Lines oldLines = new Lines(before);
    Lines newLines = new Lines(after);
    // If an abbreviation got another meaning, a line may be removed and added as it was.
    BitSet oldTwins = new BitSet();
    BitSet newTwins = new BitSet();
    for (Edit edit : edits) {
      if (edit.from() < edit.to() && oldLines.sectionAt(edit.from()).syntax().context() != 0) {
        Set<String> both = unnumbered(oldLines, edit.from(), edit.to());
        both.retainAll(unnumbered(newLines, edit.newFrom(), edit.newTo()));
        if (!both.isEmpty()) {
          IntStream.range(edit.from(), edit.to())
              .forEach(i -> oldTwins.set(i, both.contains(unnumbered(oldLines, i))));
          IntStream.range(edit.newFrom(), edit.newTo())
              .forEach(i -> newTwins.set(i, both.contains(unnumbered(newLines, i))));
        }
      }
    }
    List<String> old = speltOut(oldLines, oldTwins);
    List<String> now = speltOut(newLines, newTwins);
    LineDiff.Words words =
        (isOld, line) -> {
          Part part = partOf(isOld, line);
          Matching matching = matchings.get(part);
          return matching == null || !oldTwins.isEmpty()
              ? LineDiff.words((isOld ? old : now).get(line))
              : matching.words(isOld, line - (isOld ? part.start : part.newStart));
        };
    boolean module = before.size() > 1 || after.size() > 1;
    LineDiff diff =
        located
            ? new LineDiff(located(old, oldLines), located(now, newLines), edits, words)
            : new LineDiff(old, now, edits, words);
    return (mask.source() == null ? diff : diff.withoutContext())
        .unified(
            beforeLabel,
            afterLabel,
            colour,
            edit -> module ? unitOf(edit, oldLines, newLines) : "");
  }

  private static Set<String> unnumbered(Lines lines, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> unnumbered(lines, i))
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** To see that {@code #0} has become {@code #1} tells no more than to see it twice. */
  private static String unnumbered(Lines lines, int index) {
    String line = lines.get(index);
    Syntax syntax = lines.sectionAt(index).syntax();
    return line.indexOf('#') >= 0 && syntax.hasReferences() && !syntax.isUnordered(line)
        ? Objects.requireNonNullElse(syntax.steady(line), line)
        : line;
  }

  private static List<String> located(List<String> shown, Lines lines) {
    return new AbstractList<>() {
      @Override
      public String get(int index) {
        SourceLocation location = lines.location(index);
        return shown.get(index) + (location == null ? "" : "  <- " + location.withCalls());
      }

      @Override
      public int size() {
        return shown.size();
      }
    };
  }

  /** Names the first unit that an edit touches, or nothing if it lies between units. */
  private static String unitOf(Edit edit, Lines old, Lines now) {
    return Stream.concat(
            IntStream.range(edit.newFrom(), edit.newTo()).mapToObj(now::sectionAt),
            IntStream.range(edit.from(), edit.to()).mapToObj(old::sectionAt))
        .map(Section::unit)
        .filter(unit -> !unit.isWhole())
        .findFirst()
        .map(UnitPath::toString)
        .orElse("");
  }

  /** Returns the last part that starts on or before a line. */
  private Part partOf(boolean isOld, int line) {
    int low = 0;
    for (int high = parts.size(); high - low > 1; ) {
      int middle = (low + high) >>> 1;
      boolean reached = (isOld ? parts.get(middle).start : parts.get(middle).newStart) <= line;
      low = reached ? middle : low;
      high = reached ? high : middle;
    }
    return parts.get(low);
  }

  /** Returns what was compared of each line that was removed, and the complement for each added. */
  public List<Long> signedKeys() {
    List<Long> keys = new ArrayList<>();
    for (Part part : parts) {
      Alignment lines = part.align();
      for (Edit edit : lines.edits()) {
        IntStream.range(edit.from(), edit.to()).forEach(line -> keys.add(lines.oldKey(line)));
        IntStream.range(edit.newFrom(), edit.newTo())
            .forEach(line -> keys.add(~lines.newKey(line)));
      }
    }
    return keys;
  }

  private static List<String> speltOut(Lines lines, BitSet twins) {
    if (twins.isEmpty()) {
      return lines;
    }
    Map<Long, UnaryOperator<String>> explainers = new HashMap<>();
    List<String> spelt = new ArrayList<>(lines.size());
    for (int i = 0; i < lines.size(); i++) {
      Syntax syntax = lines.sectionAt(i).syntax();
      spelt.add(
          twins.get(i)
              ? explainers
                  .computeIfAbsent(syntax.context(), unused -> syntax.explainer())
                  .apply(lines.get(i))
              : syntax.expanded(lines.get(i)));
    }
    return spelt;
  }

  private static int[] starts(List<Section> sections) {
    int[] starts = new int[sections.size() + 1];
    for (int i = 0; i < sections.size(); i++) {
      starts[i + 1] = starts[i] + sections.get(i).lineCount();
    }
    return starts;
  }

  /** Names each section. The lines between units are named after the unit that follows. */
  private static List<String> keys(List<Section> sections) {
    String[] keys = new String[sections.size()];
    String following = "";
    for (int i = keys.length - 1; i >= 0; i--) {
      String unit = Section.keyOf(sections.get(i).unit());
      following = unit.isEmpty() ? following : unit;
      keys[i] = !unit.isEmpty() ? unit : i == 0 ? "" : "\n" + following;
    }
    return Arrays.asList(keys);
  }

  private boolean onlyLineEndsDiffer() {
    return !parts.isEmpty()
        && mask.acrossRuns().equals(Mask.NONE.acrossRuns())
        && Stream.concat(before.stream(), after.stream()).allMatch(s -> s.source().isExact())
        && new Lines(before).equals(new Lines(after));
  }
}

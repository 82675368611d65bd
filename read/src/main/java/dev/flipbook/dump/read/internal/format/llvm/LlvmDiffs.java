package dev.flipbook.dump.read.internal.format.llvm;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Words;
import dev.flipbook.listing.syntax.LlvmSyntax;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.text.LineDiff;
import dev.flipbook.text.LineDiff.Edit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Reads the dumps of {@code -print-changed=diff}. Each shows every block of its functions, with a
 * sign before each line, but no signature. Where it shows all functions it names none of them, so
 * they are known by their last texts.
 */
final class LlvmDiffs {
  static final String NEXT_FUNCTION = "*** IR for function ";

  private final Input input;

  /** The hash of each function's blocks, in the order of the module. */
  private Map<UnitPath, Long> known = new LinkedHashMap<>();

  private int unnamed;

  /** What a pass was given, and what it left. */
  record Sides(Extent extent, List<Section> before, List<Section> after) {}

  LlvmDiffs(Input input) {
    this.input = input;
  }

  /** Returns whether a dump whose first text is this line is a diff. */
  static boolean startsOn(LineCursor line) {
    return line.startsWith(NEXT_FUNCTION)
        || line.at(0) == '+'
        || (line.at(0) == '-' && line.at(1) != '-')
        || line.startsWith("   ")
        || line.startsWith(" # Machine code")
        || (line.at(0) == ' ' && line.length() == 1);
  }

  /** Takes the module as it was at the start. */
  void learn(List<Section> module) {
    for (Section function : module) {
      if (!function.unit().isWhole()) {
        known.put(
            function.unit(),
            hash(
                function.lines().stream()
                    .filter(line -> !line.startsWith("define ") && !line.equals("}"))
                    .toList()));
      }
    }
  }

  /** Reads the diff of one function, or of all if it says so. */
  Sides read(List<String> diff, UnitPath function) {
    boolean all = diff.get(0).startsWith(NEXT_FUNCTION);
    List<List<String>> parts = new ArrayList<>(all ? List.of() : List.of(new ArrayList<>()));
    for (String line : diff) {
      if (line.startsWith(NEXT_FUNCTION)) {
        parts.add(new ArrayList<>());
      } else {
        parts.get(parts.size() - 1).add(line);
      }
    }
    List<UnitPath> names = all ? namesOf(parts) : List.of(function);
    if (all) {
      known = new LinkedHashMap<>();
    }
    Sides sides =
        new Sides(all ? Extent.WHOLE : Extent.UNITS, new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < parts.size(); i++) {
      List<String> after = side(parts.get(i), '-');
      add(names.get(i), side(parts.get(i), '+'), sides.before);
      add(names.get(i), after, sides.after);
      if (!after.isEmpty()) {
        known.put(names.get(i), hash(after));
      }
    }
    return sides;
  }

  /** A text that is not known takes the one name that is left between its neighbours' names. */
  private List<UnitPath> namesOf(List<List<String>> parts) {
    List<UnitPath> old = List.copyOf(known.keySet());
    List<String> now = Lists.transform(parts, part -> Long.toString(hash(side(part, '+'))));
    List<UnitPath> names = new ArrayList<>();
    int next = 0;
    for (Edit gap :
        LineDiff.of(known.values().stream().map(String::valueOf).toList(), List.copyOf(now))
            .edits()) {
      names.addAll(old.subList(next, gap.from()));
      for (int i = gap.newFrom(); i < gap.newTo(); i++) {
        boolean alone =
            gap.to() - gap.from() == 1
                && gap.newTo() - gap.newFrom() == 1
                && !side(parts.get(i), '+').isEmpty();
        names.add(alone ? old.get(gap.from()) : Section.unitNamed("unnamed function " + ++unnamed));
      }
      next = gap.to();
    }
    names.addAll(old.subList(next, old.size()));
    return names;
  }

  private void add(UnitPath function, List<String> lines, List<Section> sections) {
    if (!lines.isEmpty()) {
      sections.add(
          Section.of(
              function,
              input.store(lines),
              lines.get(0).startsWith("# Machine") ? LlvmSyntax.MACHINE : LlvmSyntax.IR,
              0));
    }
  }

  /** Returns the lines that lack a sign, without the blank ones around them. */
  private static List<String> side(List<String> diff, char other) {
    List<String> lines =
        diff.stream()
            .filter(line -> !line.isEmpty() && line.charAt(0) != other)
            .map(line -> line.substring(1))
            .dropWhile(String::isEmpty)
            .collect(Collectors.toCollection(ArrayList::new));
    while (!lines.isEmpty() && lines.get(lines.size() - 1).isEmpty()) {
      lines.remove(lines.size() - 1);
    }
    return lines;
  }

  /** A diff has the blocks in the order of the output, so the order of the lines does not count. */
  private static long hash(List<String> lines) {
    return lines.stream()
        .filter(line -> line.startsWith("  "))
        .map(line -> requireNonNull(LlvmSyntax.IR.steady(line)))
        .mapToLong(line -> Words.hash(1, line, 0, line.length()))
        .sum();
  }
}

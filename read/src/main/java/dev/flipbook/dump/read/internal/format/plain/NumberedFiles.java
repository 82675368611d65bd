package dev.flipbook.dump.read.internal.format.plain;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.flipbook.dump.read.internal.format.Format;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.Occurrences;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.model.StepUnit;
import dev.flipbook.listing.FileListing;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.syntax.FileSplitter;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.text.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file for each step, as in TVM's directory, or one of ours that has lost its manifest. */
public final class NumberedFiles implements Format {
  /** The number, the pass, and before them maybe a prefix that all the files share. */
  private static final Pattern FILE =
      Pattern.compile(
          "^(?<prefix>|\\D.*?[-_.]|\\D+)(?<number>\\d{1,18})(?:[-_]|(?<=\\D\\d{1,18})\\.)(?<pass>.*)\\.[^.]*");

  /** Files that are named like dumps, but hold no text. */
  private static final Set<String> BINARY =
      Set.of("o", "bc", "so", "png", "pdf", "zip", "mlirbc", "class", "jar");

  @Override
  public String description() {
    return "a directory of numbered files, such as 01-parse.txt, k_02_fold.ll or those of TVM's DumpIR";
  }

  @Override
  public @Nullable History readDirectory(Input input) {
    List<Path> files = new ArrayList<>(input.files(FILE, 1));
    files.removeIf(file -> BINARY.contains(FileSplitter.extension(Input.nameOf(file))));
    Multiset<String> prefixes =
        HashMultiset.create(Lists.transform(files, file -> part(file, "${prefix}")));
    List<String> shared =
        prefixes.elementSet().stream().filter(each -> prefixes.count(each) > 1).toList();
    String prefix = prefixes.contains("") || shared.size() != 1 ? "" : shared.get(0);
    files.removeIf(file -> !part(file, "${prefix}").equals(prefix));
    input.claim(files);
    files.sort(Comparator.comparing(Maps.toMap(files, NumberedFiles::number)::get));
    if (files.isEmpty()) {
      return null;
    }
    Multiset<Long> numbers = HashMultiset.create(Lists.transform(files, NumberedFiles::number));
    if (numbers.elementSet().size() < files.size()) {
      input.notice(Input.SHARED_NUMBERS);
    }
    boolean counted =
        numbers.stream().anyMatch(number -> numbers.contains(number + 1))
            || numbers.containsAll(List.of(0L, 2L));
    boolean tvm =
        files.stream().allMatch(file -> FileSplitter.extension(Input.nameOf(file)).equals("py"));
    // Only a pass that comes twice can have been run on one unit after another.
    boolean repeats =
        !tvm && files.stream().map(file -> part(file, "${pass}")).distinct().count() < files.size();
    List<UnitPath> units =
        repeats ? unitsOf(files, input) : Collections.nCopies(files.size(), UnitPath.WHOLE);

    List<RecordedStep> steps = new ArrayList<>();
    Occurrences occurrences = new Occurrences();
    Map<UnitPath, RecordedStep> last = new HashMap<>();
    boolean gap = false;
    for (Path file : files) {
      String pass = part(file, "${pass}");
      UnitPath unit = units.get(steps.size());
      RecordedStep step =
          new RecordedStep(
              number(file),
              pass,
              StepUnit.of(unit),
              occurrences.next(unit, pass),
              RecordedStep.Details.titled(""));
      long expected = steps.isEmpty() ? step.number() : steps.get(steps.size() - 1).number() + 1;
      if (counted && step.number() > expected) {
        input.notice(
            "there is no file for step "
                + expected
                + (step.number() > expected + 1 ? " to " + (step.number() - 1) : ""));
        gap = true;
      }
      step.setPosition(steps.size());
      steps.add(step);
      if (tvm && !new LineCursor(input.dump(file)).advance()) {
        step.annotate("its file is empty: TVM failed to print the IR");
        gap = true;
        continue;
      }
      step.setAfter(listing(file, unit, input));
      // A dump of the whole IR and one of a unit each make the other kind out of date.
      if (unit.isWhole() != last.containsKey(UnitPath.WHOLE)) {
        last.clear();
      }
      RecordedStep previous = last.put(unit, step);
      if (previous != null
          && numbers.count(previous.number()) + numbers.count(step.number()) == 2) {
        step.setBefore(previous.after());
        if (gap) {
          step.doubt(RecordedStep.ALL_UNITS, "includes the work of steps whose dumps are missing");
        } else if (repeats && mayBeAnotherUnit(step)) {
          input.notice(
              "it has no .flipbook/manifest.jsonl, so its files may each hold another unit");
          step.doubt(RecordedStep.ALL_UNITS, "the file before may hold another unit");
        }
      }
      gap = false;
    }
    return new History(tvm ? "TVM" : "numbered files", steps);
  }

  /** Returns the one unit that each file holds, if different files hold different ones. */
  private static List<UnitPath> unitsOf(List<Path> files, Input input) {
    List<UnitPath> units = new ArrayList<>();
    for (Path file : files) {
      List<Section> sections = listing(file, UnitPath.WHOLE, input).sections();
      units.add(sections.size() == 1 ? sections.get(0).unit() : UnitPath.WHOLE);
    }
    if (units.stream().filter(unit -> !unit.isWhole()).distinct().count() < 2) {
      return Collections.nCopies(files.size(), UnitPath.WHOLE);
    }
    input.notice(
        "it has no .flipbook/manifest.jsonl; files that hold one function are taken for steps on it");
    return units;
  }

  /** With no functions to go by, only the first line hints at what a text is of. */
  private static boolean mayBeAnotherUnit(RecordedStep step) {
    List<Section> before = requireNonNull(step.before()).sections();
    List<Section> after = requireNonNull(step.after()).sections();
    return before.size() == 1
        && after.size() == 1
        && after.get(0).unit().isWhole()
        && !before.get(0).lines().get(0).equals(after.get(0).lines().get(0));
  }

  private static Listing listing(Path file, UnitPath unit, Input input) {
    String name = Input.nameOf(file);
    return new FileListing(
        unit,
        () ->
            FileSplitter.of(name, unit, textOf(file, input), FileSplitter.syntaxOf(name)).split());
  }

  private static Source textOf(Path file, Input input) {
    Source source = input.dump(file);
    LineCursor first = new LineCursor(source);
    if (first.advance()) {
      TextFiles.requireText(first.toString(), file.toString());
    }
    return source;
  }

  private static long number(Path file) {
    return Long.parseLong(part(file, "${number}"));
  }

  private static String part(Path file, String group) {
    return FILE.matcher(Input.nameOf(file)).replaceFirst(group);
  }
}

package dev.flipbook.dump.read.internal.format.gcc;

import dev.flipbook.dump.read.internal.format.Format;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.dump.read.internal.model.Occurrences;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.model.StepUnit;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of {@code -fdump-tree-all} and its kin, such as {@code a.c.039t.fre1}. */
public final class GccFormat implements Format {
  private static final Pattern FILE = Pattern.compile("(.*)\\.(\\d{3,9})([tir])\\.([^.]+)");

  @Override
  public String description() {
    return "a directory of GCC's dumps (-fdump-tree-all, -fdump-ipa-all, -fdump-rtl-all)";
  }

  /** A pass makes a step for each function that it printed. The passes' numbers give the order. */
  @Override
  public @Nullable History readDirectory(Input input) {
    List<RecordedStep> steps = new ArrayList<>();
    Occurrences occurrences = new Occurrences();
    RecordedStep.Details details = RecordedStep.Details.titled("");
    Map<UnitPath, Listing> last = new HashMap<>();
    String source = null;
    for (Path file : input.files(FILE, 1)) {
      MatchResult name = FILE.matcher(Input.nameOf(file)).results().findFirst().orElseThrow();
      String pass = name.group(4);
      for (Section function :
          new GccSplitter(input.dump(file), name.group(3).equals("r"), pass.equals("gimple"))
              .functions()) {
        RecordedStep step =
            new RecordedStep(
                steps.size(),
                pass,
                StepUnit.of(function.unit()),
                occurrences.next(function.unit(), pass),
                details);
        if (source != null && !source.equals(name.group(1))) {
          input.notice(Input.SEVERAL_INPUTS);
          last.clear();
          step.startInput();
        }
        source = name.group(1);
        step.setPosition(steps.size());
        step.setAfter(Listing.of(Extent.UNITS, List.of(function)));
        step.setBefore(last.put(function.unit(), step.after()));
        steps.add(step);
      }
    }
    return steps.isEmpty() ? null : new History("GCC", steps);
  }
}

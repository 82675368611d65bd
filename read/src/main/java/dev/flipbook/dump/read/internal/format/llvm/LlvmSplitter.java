package dev.flipbook.dump.read.internal.format.llvm;

import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Lines;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.syntax.LlvmSyntax;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Splits one dump of an LLVM log, and drops the diagnostics that are mixed into it. */
final class LlvmSplitter extends Splitter {
  private static final String MACHINE_FUNCTION = "# Machine code for function ";
  private static final List<String> TOP_LEVEL_WORDS =
      List.of(
          "declare ", "attributes #", "source_filename ", "target ", "module asm ", "uselistorder");

  private final UnitPath loopFunction;
  private Listing.Extent extent = Listing.Extent.UNITS;
  private boolean machine;
  private boolean started;
  private boolean over;
  private boolean afterAttributes;
  private String module = "";
  private final boolean mayBeDiff;
  private final List<String> diff = new ArrayList<>(0);
  private boolean bodiless;

  /** Starts a dump. A loop's blocks don't name their function, so the caller does. */
  LlvmSplitter(Source source, UnitPath loopFunction, boolean mayBeDiff) {
    super(source, LlvmSyntax.IR);
    this.loopFunction = loopFunction;
    this.mayBeDiff = mayBeDiff;
  }

  @Override
  public Listing.Extent extent() {
    return extent;
  }

  @Override
  public boolean isCutOff(boolean ragged) {
    return isInFunction()
        || (ragged && (extent != Extent.UNITS || !diff.isEmpty()))
        || (extent == Extent.WHOLE && lacksDefinitions())
        || (extent != Extent.WHOLE
            && !bodiless
            && diff.isEmpty()
            && finish().stream().allMatch(section -> section.unit().isWhole()));
  }

  /** A module ends with the attribute groups and the metadata that its functions use. */
  private boolean lacksDefinitions() {
    Set<String> used = new HashSet<>();
    Set<String> defined = new HashSet<>();
    for (String line : new Lines(finish())) {
      List<String> numbers = LlvmSyntax.IR.references(line);
      used.addAll(numbers);
      if (LlvmSyntax.IR.isUnordered(line)) {
        defined.add(numbers.get(0));
      }
    }
    return !defined.containsAll(used);
  }

  /** Blank lines after a dump are no part of it. */
  @Override
  public List<Section> finish() {
    endTrimmed();
    return super.finish();
  }

  boolean isInFunction() {
    return extent != Extent.FRAGMENT && (inUnit() || afterAttributes);
  }

  /** Returns the lines that say which input a dump of the whole module is of. */
  String module() {
    return module;
  }

  /**
   * Returns the lines of a dump that is a diff, as from {@code -print-changed=diff}, or else none.
   */
  List<String> diff() {
    return diff;
  }

  /** Returns whether the pass ran on something with no code, such as a declaration. */
  boolean isBodiless() {
    return bodiless;
  }

  @Override
  public void read(LineCursor line) {
    if (over) {
      return;
    }
    if (!diff.isEmpty() || (mayBeDiff && !started && LlvmDiffs.startsOn(line))) {
      over =
          line.length() > 0
              && " +-".indexOf(line.at(0)) < 0
              && !line.startsWith(LlvmDiffs.NEXT_FUNCTION);
      if (!over) {
        diff.add(line.toString());
        overlook(line);
      }
    } else if (extent == Listing.Extent.FRAGMENT) {
      over = !line.startsWith("  ") && line.at(0) != ';' && line.length() > 0 && !isLabel(line);
      if (!over) {
        add(line);
      }
    } else if (inUnit()) {
      add(line);
      if (machine ? line.startsWith("# End machine code") : line.at(0) == '}') {
        endSection();
      }
    } else {
      readTopLevel(line);
    }
  }

  private void readTopLevel(LineCursor line) {
    boolean attributes = line.startsWith(LlvmSyntax.FUNCTION_ATTRIBUTES);
    machine = line.startsWith(MACHINE_FUNCTION);
    if (line.startsWith("; ModuleID")) {
      // A second module is the compiler's own output, in a log made with 2>&1.
      over = started;
      if (!over) {
        extent = Listing.Extent.WHOLE;
        speak(LlvmSyntax.ofModule());
        module = line.toString();
        keep(line);
      }
    } else if (!started
        && (line.startsWith("; Preheader:") || line.startsWith("; Loop:") || isLabel(line))) {
      extent = Listing.Extent.FRAGMENT;
      name(loopFunction, 0);
      keep(line);
    } else if (machine) {
      String text = line.toString();
      int colon = text.lastIndexOf(": ");
      endSection();
      speak(LlvmSyntax.MACHINE);
      name(text.substring(MACHINE_FUNCTION.length(), colon < 0 ? text.length() : colon), 0);
      keep(line);
    } else if (attributes || line.startsWith("define ")) {
      if (!afterAttributes) {
        endSection();
      }
      name(attributes ? "" : LlvmSyntax.functionOn(line.toString()), 0);
      keep(line);
    } else if (extent == Listing.Extent.WHOLE && isTopLevel(line)) {
      module += line.startsWith("source_filename ") ? line.toString() : "";
      keep(line);
    } else {

      bodiless |= line.startsWith("declare ") || line.startsWith("Printing <null>");
      endTrimmed();
    }
    afterAttributes = attributes;
  }

  private static boolean isLabel(LineCursor line) {
    return line.at(0) != ' ' && LoopBlocks.label(line.toString()) != null;
  }

  private void keep(LineCursor line) {
    started = true;
    add(line);
  }

  private static boolean isTopLevel(LineCursor line) {
    for (String word : TOP_LEVEL_WORDS) {
      if (line.startsWith(word)) {
        return true;
      }
    }
    return line.length() == 0 || ";@%!$^".indexOf(line.at(0)) >= 0;
  }
}

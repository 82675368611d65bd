package dev.flipbook.dump.read.internal.format.llvm;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.flipbook.listing.Section;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The blocks of a function by their labels, to be set beside those that a loop's dump shows. */
final class LoopBlocks {
  private final Section function;

  /** An entry block with no name has the empty label. */
  private final ListMultimap<String, String> blocks = ArrayListMultimap.create();

  LoopBlocks(Section function) {
    this.function = function;
    String current = "";
    for (String line : function.lines()) {
      String label = label(line);
      current = label == null ? current : label;
      if (label != null || line.startsWith(" ")) {
        blocks.put(current, line);
      }
    }
  }

  /** Returns the label that a line defines, or null. */
  static @Nullable String label(String line) {
    if (line.startsWith(" ") || line.startsWith(";")) {
      return null;
    }
    int colon = line.startsWith("\"") ? line.indexOf("\":") + 1 : line.indexOf(':');
    String rest = line.substring(colon + 1).stripLeading();
    boolean spaced = !line.startsWith("\"") && line.lastIndexOf(' ', colon) >= 0;
    return colon > 0 && !spaced && (rest.isEmpty() || rest.startsWith(";"))
        ? line.substring(0, colon)
        : null;
  }

  /** Returns whether no block of a loop has a number for a name, which may be another's by now. */
  static boolean areNamed(Section loop) {
    return loop.lines().stream()
        .map(LoopBlocks::label)
        .noneMatch(label -> label != null && Character.isDigit(label.charAt(0)));
  }

  boolean isOf(Section text) {
    return function.sameContent(text);
  }

  /** Returns a loop's dump with each block replaced by the function's block of that label. */
  Section asBefore(Section loop) {
    List<String> lines = new ArrayList<>();
    boolean inBlock = false;
    for (String line : loop.lines()) {
      String label = label(line);
      if (label != null || (!inBlock && line.startsWith(" "))) {
        lines.addAll(blocks.get(label == null ? "" : label));
        inBlock = true;
      } else if (!line.startsWith(" ")) {
        lines.add(line);
        inBlock = false;
      }
    }
    return loop.with(lines);
  }
}

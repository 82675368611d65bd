package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Block;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.syntax.RegionBlocks.Way;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the blocks of a function in MLIR. The loops and ifs of {@code scf} and {@code affine} are
 * drawn as blocks too. Any other operation's regions are lines of the block that holds it.
 */
final class MlirBlocks {
  private static final Pattern STRUCTURED =
      Pattern.compile("(?:%[^=]* = )?\"?(?:scf|affine)\\.(if|while|for|forall|parallel)[\" ]");
  private static final Pattern TEST = Pattern.compile("\"?\\w+\\.(?:cond_br|BranchConditional)\\b");
  private static final Pattern MODULE = Pattern.compile("\"?(?:\\w+\\.)?module\\b");

  private final RegionBlocks blocks = new RegionBlocks("^bb0");
  private final Deque<Region> open = new ArrayDeque<>();
  private final Map<String, Integer> labels = new HashMap<>();
  private final List<Map.Entry<String, Way>> jumps = new ArrayList<>();
  private final Map<String, Integer> counts = new HashMap<>();

  /**
   * A loop or an if.
   *
   * @param header the block that a loop goes back to
   * @param others the ways that do not enter the region that is being read
   */
  private record Region(String kind, String name, int header, List<Way> others) {}

  private MlirBlocks() {}

  static List<Block> of(List<String> lines) {
    int line = 0;
    while (line < lines.size() && !lines.get(line).stripTrailing().endsWith("{")) {
      line++;
    }
    if (line == lines.size() || MODULE.matcher(lines.get(line).strip()).lookingAt()) {
      return List.of();
    }
    MlirBlocks reader = new MlirBlocks();
    for (line++; line < lines.size(); line++) {
      String text = lines.get(line).strip();
      if (text.startsWith("}") && reader.open.isEmpty()) {
        break;
      } else if (text.endsWith("{") && !text.startsWith("}")) {
        line = reader.open(lines, line);
      } else if (!text.isEmpty()) {
        reader.read(text, line);
      }
    }
    for (Map.Entry<String, Way> jump : reader.jumps) {
      Integer target = reader.labels.get(jump.getKey());
      if (target != null) {
        jump.getValue().leadTo(target);
      }
    }
    return reader.blocks.finish();
  }

  private void read(String text, int line) {
    if (text.startsWith("}")) {
      blocks.fill(line);
      close(text.endsWith("{"));
    } else if (!open.isEmpty()) {
      blocks.add(line);
    } else if (text.startsWith("^")) {
      String label = text.substring(0, Syntax.afterName(text, 1));
      blocks.stop();
      blocks.resume(label, List.of());
      labels.put(label, blocks.add(line));
    } else {
      blocks.add(line);
      List<String> targets = targets(text);
      List<Way> ways =
          targets.size() == 2 && TEST.matcher(text).lookingAt() ? blocks.test() : List.of();
      for (int i = 0; i < targets.size(); i++) {
        jumps.add(Map.entry(targets.get(i), ways.isEmpty() ? blocks.way() : ways.get(i)));
      }
    }
  }

  private static List<String> targets(String text) {
    List<String> found = new ArrayList<>();
    for (int i = 0; i < text.length(); i = Syntax.afterQuoted(text, i)) {
      if (text.charAt(i) == '^') {
        found.add(text.substring(i, Syntax.afterName(text, i + 1)));
      }
    }
    return found;
  }

  /** Reads an operation that has regions, and returns the last line that it has dealt with. */
  private int open(List<String> lines, int line) {
    Matcher structured = STRUCTURED.matcher(lines.get(line).strip());
    if (!structured.lookingAt()) {
      int last = line;
      for (int depth = 1; depth > 0 && last + 1 < lines.size(); ) {
        String text = lines.get(++last).strip();
        depth += (text.endsWith("{") ? 1 : 0) - (text.startsWith("}") ? 1 : 0);
      }
      blocks.add(line);
      blocks.add(last);
      return last;
    }
    String kind = structured.group(1);
    String name = kind + counts.merge(kind, 1, Integer::sum);
    if (kind.equals("while")) {
      blocks.fill(line);
      blocks.resume(name, List.of());
      open.push(new Region(kind, name, blocks.add(line), new ArrayList<>()));
    } else {
      int next = blocks.add(line) + 1;
      List<Way> ways = blocks.test();
      blocks.resume(name + (kind.equals("if") ? ".then" : ".body"), ways.subList(0, 1));
      open.push(new Region(kind, name, next, new ArrayList<>(ways.subList(1, 2))));
    }
    return line;
  }

  private void close(boolean opensAnother) {
    Region region = opensAnother ? open.element() : open.remove();
    List<Way> ends = blocks.leave();
    if (region.kind.equals("if")) {
      blocks.resume(region.name + (opensAnother ? ".else" : ".end"), region.others);
      region.others.clear();
      region.others.addAll(ends);
      if (!opensAnother) {
        blocks.resume(region.name + ".end", ends);
      }
    } else if (opensAnother) {
      region.others.addAll(RegionBlocks.forks(ends));
      blocks.resume(region.name + ".body", ends);
    } else {
      if (!region.kind.equals("while")) {
        region.others.addAll(RegionBlocks.forks(ends));
      }
      ends.forEach(way -> way.leadTo(region.header));
      blocks.resume(region.name + ".end", region.others);
    }
  }
}

package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Block;
import dev.flipbook.listing.syntax.RegionBlocks.Way;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the blocks in a function of Flipbook's own IR. They are named after their loop or their
 * condition: {@code ^for}, {@code ^for.end}, {@code %c.then}, {@code %c.else} and {@code %c.end}.
 */
final class SmallIrBlocks {
  private static final Pattern OPENS = Pattern.compile("(?:%[^=]* = )?(if|loop|block) ([^\\s(]+)");
  private static final Pattern LEAVES =
      Pattern.compile("(?:(break|continue) (\\^[^\\s(]+)|(?:return|trap|unreachable)\\b)");

  private final RegionBlocks blocks = new RegionBlocks("entry");
  private final Deque<Region> open = new ArrayDeque<>();

  /**
   * An if, a loop or a block.
   *
   * @param header the block that opens it
   * @param otherwise an if's way for no, until its else takes it
   * @param exits the ways that lead behind it
   */
  private record Region(String name, int header, List<Way> otherwise, List<Way> exits) {}

  private SmallIrBlocks() {}

  /** Returns nothing unless the lines are one function, whose regions all close. */
  static Optional<List<Block>> of(List<String> lines) {
    SmallIrBlocks reader = new SmallIrBlocks();
    int functions = 0;
    for (int line = 0; line < lines.size(); line++) {
      String text = withoutComment(lines.get(line));
      if (text.startsWith("func @")) {
        functions++;
      } else if (functions == 1 && !text.isEmpty() && !reader.read(text, line)) {
        return Optional.empty();
      }
    }
    return functions == 1 && reader.open.isEmpty()
        ? Optional.of(reader.blocks.finish())
        : Optional.empty();
  }

  private static String withoutComment(String line) {
    int comment = line.indexOf("//", line.lastIndexOf('"') + 1);
    return (comment < 0 ? line : line.substring(0, comment)).strip();
  }

  /** Returns false for a line that this IR can't have. */
  private boolean read(String text, int line) {
    if (text.startsWith("}")) {
      close(text.endsWith("{"), line);
      return true;
    }
    if (text.endsWith("{")) {
      Matcher opens = OPENS.matcher(text);
      if (opens.lookingAt()) {
        open(opens.group(1), opens.group(2), line);
      }
      return opens.lookingAt();
    }
    blocks.add(line);
    Matcher leaves = LEAVES.matcher(text);
    if (leaves.lookingAt()) {
      open.stream()
          .filter(region -> region.name.equals(leaves.group(2)))
          .findFirst()
          .ifPresent(region -> jump(region, leaves.group(1).equals("continue")));
      blocks.stop();
    }
    return !text.endsWith(":");
  }

  private void jump(Region region, boolean again) {
    if (again) {
      blocks.way().leadTo(region.header);
    } else {
      region.exits.add(blocks.way());
    }
  }

  private void open(String kind, String name, int line) {
    if (kind.equals("loop")) {
      blocks.fill(line);
      blocks.resume(name, List.of());
    }
    Region region = new Region(name, blocks.add(line), new ArrayList<>(), new ArrayList<>());
    open.push(region);
    if (kind.equals("if")) {
      List<Way> ways = blocks.test();
      region.otherwise.add(ways.get(1));
      blocks.resume(name + ".then", ways.subList(0, 1));
    }
  }

  private void close(boolean opensElse, int line) {
    Region region = opensElse ? open.peek() : open.poll();
    if (region != null) {
      blocks.fill(line);
      region.exits.addAll(blocks.leave());
      blocks.resume(region.name + (opensElse ? ".else" : ".end"), region.otherwise);
      region.otherwise.clear();
      if (!opensElse) {
        blocks.resume(region.name + ".end", region.exits);
      }
    }
  }
}

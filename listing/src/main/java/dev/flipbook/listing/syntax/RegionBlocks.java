package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Block;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes blocks of code whose loops and ifs are nested regions. */
final class RegionBlocks {
  private final List<Draft> drafts = new ArrayList<>();
  private final Map<String, Integer> uses = new HashMap<>();
  private List<Way> waiting = new ArrayList<>();
  private @Nullable Draft current;
  private String nextName;

  /** An edge, whose target may not be known yet. */
  static final class Way {
    private final Draft source;
    private @Nullable Integer target;

    private Way(Draft source) {
      this.source = source;
      source.ways.add(this);
    }

    void leadTo(int block) {
      target = block;
    }
  }

  private static final class Draft {
    final String name;
    final int from;
    final List<Way> ways = new ArrayList<>();
    int to;
    Block.Exit exit = Block.Exit.PLAIN;

    Draft(String name, int from) {
      this.name = name;
      this.from = from;
    }
  }

  RegionBlocks(String entry) {
    nextName = entry;
  }

  /** Adds a line to the current block or to a new one, and returns that block's index. */
  int add(int line) {
    Draft block = current;
    if (block == null) {
      int use = uses.merge(nextName, 1, Integer::sum);
      block = new Draft(use == 1 ? nextName : nextName + "#" + use, line);
      waiting.forEach(way -> way.leadTo(drafts.size()));
      waiting = new ArrayList<>();
      drafts.add(block);
      current = block;
    }
    block.to = line + 1;
    return drafts.size() - 1;
  }

  /**
   * Starts a block with no lines here, if control gets here and no block is open. Without it, a
   * pass that merely moves a line to the end of a region, or before a loop, would add a block.
   */
  void fill(int line) {
    if (current == null && (drafts.isEmpty() || !waiting.isEmpty())) {
      drafts.get(add(line)).to = line;
    }
  }

  /** Gives the block that has the last line one more way out. */
  Way way() {
    return new Way(drafts.get(drafts.size() - 1));
  }

  /** Returns a second way beside each of these, as at the end of a loop that may go round again. */
  static List<Way> forks(List<Way> ways) {
    return ways.stream().map(way -> new Way(way.source)).toList();
  }

  /** Ends the block that has the last line with a test, and returns its ways for yes and for no. */
  List<Way> test() {
    drafts.get(drafts.size() - 1).exit = Block.Exit.CONDITION;
    current = null;
    return List.of(way(), way());
  }

  /** Ends the current block, from which control does not go on. */
  void stop() {
    current = null;
  }

  /** Ends the current block, and returns the ways by which control gets to this point. */
  List<Way> leave() {
    List<Way> ways = waiting;
    if (current != null) {
      ways.add(way());
    }
    current = null;
    waiting = new ArrayList<>();
    return ways;
  }

  /** Says that these ways lead to the next line too, and names the block that starts there. */
  void resume(String name, List<Way> ways) {
    List<Way> all = leave();
    all.addAll(ways);
    waiting = all;
    nextName = name;
  }

  List<Block> finish() {
    return drafts.stream()
        .map(
            draft ->
                new Block(
                    draft.name,
                    draft.from,
                    draft.to,
                    draft.ways.stream().map(way -> way.target).filter(Objects::nonNull).toList(),
                    draft.exit))
        .toList();
  }
}

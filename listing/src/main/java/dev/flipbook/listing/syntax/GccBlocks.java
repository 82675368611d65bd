package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Block;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What GIMPLE and RTL share: numbered blocks, whose edges a dump with {@code -blocks} lists. */
final class GccBlocks {
  /** Opens a block in a dump with {@code -blocks}. */
  static final Pattern HEADING = Pattern.compile(" *;; +basic block (\\d+),");

  private static final Pattern SUCCESSOR = Pattern.compile(" *;; +(succ:| {8})? *(\\d+)?");

  private GccBlocks() {}

  /** A block whose successors are still numbers of GCC's. */
  static final class Draft {
    final String number;
    final int from;
    final List<String> targets = new ArrayList<>();
    private boolean hidesEdges;
    private int to;
    private Block.Exit exit = Block.Exit.PLAIN;

    Draft(String number, int from) {
      this.number = number;
      this.from = from;
      this.to = from + 1;
    }

    int to() {
      return to;
    }

    void extendTo(int end) {
      to = end;
    }

    boolean isGuessed() {
      return exit == Block.Exit.GUESSED;
    }

    void hideEdges() {
      hidesEdges = true;
    }

    void leaveBy(Block.Exit way) {
      exit = way;
    }
  }

  /** Returns the successors that the comment on some lines lists, if they have one. */
  static Optional<List<String>> listed(List<String> lines, int from, int to) {
    List<String> found = null;
    for (int line = from; line < to; line++) {
      String text = lines.get(line);
      boolean starts = found == null && text.contains(" succ:");
      Matcher entry = starts || found != null ? SUCCESSOR.matcher(text) : null;
      if (entry != null && entry.lookingAt() && !HEADING.matcher(text).lookingAt()) {
        found = found == null ? new ArrayList<>() : found;
        if (entry.group(2) != null) {
          found.add(entry.group(2));
        }
      } else if (found != null) {
        break;
      }
    }
    return Optional.ofNullable(found);
  }

  /** Takes GCC's own list for the truth, in the order in which the text names its members. */
  static void correct(Draft block, List<String> listed) {
    block.targets.retainAll(listed);
    block.targets.addAll(listed);
    block.hidesEdges = false;
    block.exit = block.exit == Block.Exit.GUESSED ? Block.Exit.PLAIN : block.exit;
  }

  /** Returns nothing for a text from before GCC has made its blocks. */
  static Optional<List<Block>> finish(List<Draft> drafts, String prefix) {
    Map<String, Integer> indexes = new HashMap<>();
    for (int i = 0; i < drafts.size(); i++) {
      indexes.put(drafts.get(i).number, i);
    }
    List<Block> blocks = new ArrayList<>();
    for (Draft draft : drafts) {
      List<Integer> successors =
          draft.targets.stream().map(indexes::get).filter(Objects::nonNull).toList();
      blocks.add(
          new Block(
              prefix + draft.number,
              draft.from,
              draft.to,
              successors,
              draft.exit,
              draft.hidesEdges));
    }
    return blocks.isEmpty() ? Optional.empty() : Optional.of(blocks);
  }
}

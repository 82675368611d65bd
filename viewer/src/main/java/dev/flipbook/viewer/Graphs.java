package dev.flipbook.viewer;

import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.Flows;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.listing.Block;
import dev.flipbook.listing.FlowDiff;
import dev.flipbook.listing.Matching;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.UnitListing;
import dev.flipbook.text.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of each piece, as {@code graphs.js} reads them. Like a line, a block inherits the
 * identity of its partner in the last text of its unit, so that the page can compare any two graphs
 * without matching them.
 */
final class Graphs implements Identities.Listener {
  private static final int HIDES_EDGES = 4;

  /**
   * Each different block: its identity, the lines before it, its length, its exit, its name, and
   * its successors' identities. A name is a stretch of the block's first line, which stays the same
   * when blocks are numbered anew, or else a stretch of length 0 that starts at its number.
   */
  private final Packed table = new Packed();

  private final Packed names = new Packed();
  private final PieceLists lists = new PieceLists();
  private final Map<List<Integer>, Integer> blockIds = new HashMap<>();
  private final Map<String, Integer> nameIds = new HashMap<>();
  private final Map<Integer, int[]> identities = new HashMap<>();
  private final RunView run;
  private final Flows flows;
  private final Texts texts;
  private int lastIdentity;

  /** Takes a run that overlooks renames. */
  Graphs(RunView run, Texts texts) {
    this.run = run;
    this.flows = new Flows(run);
    this.texts = texts;
  }

  @Override
  public void copied(Section piece, Section twin) {
    lists.share(texts.piece(piece), texts.piece(twin));
    identities.put(texts.piece(piece), identitiesOf(twin));
  }

  @Override
  public void traced(Section piece, @Nullable Section base, @Nullable Matching matching) {
    UnitListing text =
        matching != null ? matching.after() : run.aligner().parse(List.of(piece), run.mask());
    List<Block> blocks = text.blocks().orElse(null);
    if (blocks == null) {
      return;
    }
    int[] old = base == null ? new int[0] : identitiesOf(base);
    FlowDiff diff =
        matching == null || old.length == 0
            ? null
            : FlowDiff.of(matching).filter(own -> own.before().size() == old.length).orElse(null);
    int[] own = new int[blocks.size()];
    Arrays.setAll(
        own, i -> diff == null || diff.oldBlock(i) < 0 ? ++lastIdentity : old[diff.oldBlock(i)]);
    identities.put(texts.piece(piece), own);
    lists.add(
        texts.piece(piece),
        base == null ? -1 : texts.piece(base),
        IntStream.range(0, own.length).map(i -> idOf(blocks, i, own, text)).toArray());
  }

  /**
   * Returns by unit what a step did to the control flow: whether it changed, and the pairs of a new
   * and an old block for which the identities say otherwise than the library.
   */
  Map<String, Object> describe(RecordedStep step) {
    Map<String, Object> units = new LinkedHashMap<>();
    flows
        .touched(step)
        .forEach(
            (unit, own) -> {
              FlowDiff diff = flows.of(own).orElse(null);
              if (diff != null) {
                units.put(
                    String.valueOf(texts.unit(unit)),
                    Json.object(
                        "changed", flows.changed(step, unit, own).orElse(null),
                        "pairs", exceptions(diff, own)));
              }
            });
    return units;
  }

  @Nullable Boolean changed(RecordedStep step) {
    return flows.changed(step).orElse(null);
  }

  Map<String, byte[]> finish() {
    Map<String, byte[]> parts = new HashMap<>(lists.finish("block"));
    parts.put("blocks", table.finish());
    parts.put("blockNames", names.finish());
    return parts;
  }

  private List<Integer> exceptions(FlowDiff diff, Flows.Texts own) {
    List<Integer> pairs = new ArrayList<>();
    if (own.before().size() == 1 && own.after().size() == 1) {
      int[] old = identitiesOf(own.before().get(0));
      int[] now = identitiesOf(own.after().get(0));
      Map<Integer, Integer> places = new HashMap<>();
      IntStream.range(0, old.length).forEach(i -> places.put(old[i], i));
      for (int i = 0; i < Math.min(now.length, diff.after().size()); i++) {
        if (places.getOrDefault(now[i], -1) != diff.oldBlock(i)) {
          pairs.addAll(List.of(i, diff.oldBlock(i)));
        }
      }
    }
    return pairs;
  }

  private int[] identitiesOf(Section piece) {
    return identities.getOrDefault(texts.piece(piece), new int[0]);
  }

  private int idOf(List<Block> blocks, int index, int[] own, UnitListing text) {
    Block block = blocks.get(index);
    int start = block.name().isEmpty() ? -1 : text.text().get(block.from()).indexOf(block.name());
    List<Integer> members = new ArrayList<>();
    members.add(own[index]);
    members.add(block.from() - (index == 0 ? 0 : blocks.get(index - 1).to()));
    members.add(block.to() - block.from());
    members.add(code(block.exit()) + (block.hidesEdges() ? HIDES_EDGES : 0));
    // An indented line may be shown at another depth.
    boolean quoted = start >= 0 && !text.text().get(block.from()).startsWith(" ");
    members.add(quoted ? start : nameId(block.name()));
    members.add(quoted ? block.name().length() : 0);
    members.add(block.successors().size());
    block.successors().forEach(to -> members.add(own[to] - own[index]));
    if (blockIds.putIfAbsent(members, blockIds.size()) == null) {
      members.forEach(table::signed);
    }
    return requireNonNull(blockIds.get(members));
  }

  private int nameId(String name) {
    if (nameIds.putIfAbsent(name, nameIds.size()) == null) {
      names.line(Json.write(name));
    }
    return requireNonNull(nameIds.get(name));
  }

  private static int code(Block.Exit exit) {
    return switch (exit) {
      case PLAIN -> 0;
      case CONDITION -> 1;
      case GUESSED -> 2;
    };
  }
}

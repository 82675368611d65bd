package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Block;
import dev.flipbook.listing.syntax.GccBlocks.Draft;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the blocks of a function in RTL. Jumps name labels, and a label stands before a block. */
final class RtlBlocks {
  private static final Pattern START = Pattern.compile("\\((\\w+)([/\\w]*)(?::\\w+)? (\\d{1,9}) ");
  private static final Pattern NOTE = Pattern.compile("\\[bb (\\d+)] NOTE_INSN_BASIC_BLOCK");
  private static final Pattern REFERENCE = Pattern.compile("\\(label_ref[/:\\w]* (\\d+)");
  private static final Pattern USES = Pattern.compile("\\[(\\d{1,9}) uses]");
  private static final Pattern FALLS = Pattern.compile("; pc falls through to BB (\\d+)");
  private static final Pattern THROWS_TO =
      Pattern.compile("REG_EH_REGION \\(const_int ([1-9]\\d{0,8}) ");
  private static final Pattern STOPS = Pattern.compile("REG_NORETURN|\\(trap_if \\(const_int 1 ");

  private final List<Draft> drafts = new ArrayList<>();
  private final List<Facts> facts = new ArrayList<>();
  private final Map<String, String> blockOfLabel = new HashMap<>();
  private final Map<String, List<String>> tables = new HashMap<>();

  /** By label, how many of its uses the text does not show. */
  private final Map<String, Integer> unseenUses = new HashMap<>();

  /** The labels that have no name and that GCC must keep. */
  private final SortedSet<Integer> pads = new TreeSet<>();

  private final List<String> newLabels = new ArrayList<>();
  private int firstLabelLine;

  /** What the instructions of a block say. */
  private static final class Facts {
    final List<String> labels = new ArrayList<>();
    String fallsTo = "";
    int pad;
    boolean ends;
    boolean indirect;
    boolean empty = true;
  }

  private RtlBlocks() {}

  static Optional<List<Block>> of(List<String> lines) {
    RtlBlocks reader = new RtlBlocks();
    for (int from = 0, to; from < lines.size(); from = to) {
      StringBuilder text = new StringBuilder(lines.get(from));
      for (to = from + 1; to < lines.size() && lines.get(to).startsWith(" "); to++) {
        text.append(lines.get(to));
      }
      Matcher start = START.matcher(text);
      if (start.lookingAt()) {
        reader.read(start, text.toString(), from, to);
      }
    }
    List<Integer> padNumbers =
        reader.facts.stream()
            .map(own -> own.pad)
            .filter(pad -> pad > 0)
            .distinct()
            .sorted()
            .toList();
    List<Integer> padLabels = List.copyOf(reader.pads);
    for (int i = 0; i < reader.drafts.size(); i++) {
      Draft block = reader.drafts.get(i);
      reader.link(i);
      // No label says its pad's number, but GCC makes the labels in the order of those numbers.
      int rank = Collections.binarySearch(padNumbers, reader.facts.get(i).pad);
      if (rank >= 0 && padNumbers.size() != padLabels.size()) {
        block.hideEdges();
      } else if (rank >= 0) {
        block.targets.add(reader.blockOfLabel.getOrDefault(padLabels.get(rank).toString(), ""));
      }
      int end = i + 1 < reader.drafts.size() ? reader.drafts.get(i + 1).from : lines.size();
      GccBlocks.listed(lines, block.from, end).ifPresent(own -> GccBlocks.correct(block, own));
    }
    return GccBlocks.finish(reader.drafts, "bb ");
  }

  private void read(Matcher start, String text, int from, int to) {
    String kind = start.group(1);
    List<String> references = REFERENCE.matcher(text).results().map(own -> own.group(1)).toList();
    references.forEach(label -> unseenUses.merge(label, -1, Integer::sum));
    Matcher note = NOTE.matcher(text);
    if (kind.equals("code_label")) {
      firstLabelLine = newLabels.isEmpty() ? from : firstLabelLine;
      newLabels.add(start.group(3));
      if (start.group(2).contains("/s") && text.contains(" (nil) ")) {
        pads.add(Integer.valueOf(start.group(3)));
      }
      Matcher uses = USES.matcher(text);
      unseenUses.merge(
          start.group(3), uses.find() ? Integer.parseInt(uses.group(1)) : 0, Integer::sum);
    } else if (kind.equals("jump_table_data")) {
      newLabels.forEach(label -> tables.put(label, references));
      newLabels.clear();
    } else if (kind.equals("note") && note.find()) {
      drafts.add(new Draft(note.group(1), newLabels.isEmpty() ? from : firstLabelLine));
      facts.add(new Facts());
      newLabels.forEach(label -> blockOfLabel.put(label, note.group(1)));
      newLabels.clear();
    }
    if (drafts.isEmpty() || !newLabels.isEmpty() || kind.equals("jump_table_data")) {
      return;
    }
    Draft block = drafts.get(drafts.size() - 1);
    Facts own = facts.get(facts.size() - 1);
    if (!own.ends && !kind.equals("barrier")) {
      block.extendTo(to);
    }
    own.empty &= kind.equals("note") || kind.equals("debug_insn");
    if (kind.equals("jump_insn")) {
      own.labels.addAll(references);
      boolean tests = text.contains("(if_then_else") && text.contains("(pc))");
      if (tests) {
        block.leaveBy(Block.Exit.CONDITION);
      }
      own.ends |= !tests && !text.contains("(asm_operands");
      own.indirect = references.isEmpty() && !text.contains("return");
    }
    boolean sibling = kind.equals("call_insn") && start.group(2).contains("/j");
    own.ends |= sibling || kind.equals("barrier") || STOPS.matcher(text).find();
    Matcher pad = THROWS_TO.matcher(text);
    own.pad = pad.find() ? Integer.parseInt(pad.group(1)) : own.pad;
    Matcher falls = FALLS.matcher(text);
    own.fallsTo = falls.find() ? falls.group(1) : own.fallsTo;
  }

  private void link(int index) {
    Draft block = drafts.get(index);
    Facts own = facts.get(index);
    boolean hidden = own.indirect;
    for (String label : own.labels) {
      hidden |= !tables.containsKey(label) && !blockOfLabel.containsKey(label);
      tables
          .getOrDefault(label, List.of(label))
          .forEach(each -> block.targets.add(blockOfLabel.getOrDefault(each, "")));
    }
    if (hidden) {
      // Many passes print no jump tables. A label's count of uses tells that one names it.
      block.leaveBy(Block.Exit.GUESSED);
      blockOfLabel.keySet().stream()
          .filter(label -> unseenUses.getOrDefault(label, 0) > 0)
          .filter(label -> !pads.contains(Integer.valueOf(label)))
          .sorted()
          .forEach(label -> block.targets.add(blockOfLabel.get(label)));
    }
    if (!own.fallsTo.isEmpty()) {
      block.targets.add(own.fallsTo);
    } else if (!own.ends && index + 1 < drafts.size()) {
      block.targets.add(drafts.get(index + 1).number);
      // An unreachable end has no instruction, and many passes print no barrier after it.
      if (own.empty) {
        block.leaveBy(Block.Exit.GUESSED);
      }
    }
  }
}

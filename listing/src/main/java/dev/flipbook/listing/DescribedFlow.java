package dev.flipbook.listing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the blocks of an IR from the expressions of {@code IrAdapter.controlFlow()}. */
final class DescribedFlow {
  private static final Pattern JUMP_GROUP = Pattern.compile("\\(\\?<(then|else|jump)>");

  private final List<Rule> rules;

  /** An expression, and which of the known groups it has. */
  private record Rule(Pattern pattern, boolean labels, boolean ends, List<String> jumps) {
    static Rule of(String regex) {
      return new Rule(
          Pattern.compile(regex),
          regex.contains("(?<label>"),
          regex.contains("(?<ends>"),
          JUMP_GROUP.matcher(regex).results().map(group -> group.group(1)).toList());
    }
  }

  /** A block whose jumps are still names. */
  private static final class Draft {
    final String name;
    final int from;
    final List<String> targets = new ArrayList<>();
    boolean ends;
    boolean tests;

    Draft(String name, int from) {
      this.name = name;
      this.from = from;
    }
  }

  DescribedFlow(List<String> expressions) {
    rules = expressions.stream().map(Rule::of).toList();
  }

  boolean isEmpty() {
    return rules.isEmpty();
  }

  /** Returns nothing for a text in which no expression finds anything, as one in another IR. */
  Optional<List<Block>> blocks(List<String> lines) {
    List<Draft> drafts = new ArrayList<>(List.of(new Draft("", 0)));
    for (int line = 0; line < lines.size(); line++) {
      read(lines.get(line), line, drafts);
    }
    // Before the first label stands a signature, and maybe an entry block that needs no label.
    int firstLabel = drafts.size() > 1 ? drafts.get(1).from : lines.size();
    Draft head = drafts.get(0);
    long written = lines.subList(0, firstLabel).stream().filter(line -> !line.isBlank()).count();
    boolean silent = !head.ends && head.targets.isEmpty();
    if (silent && drafts.size() == 1 && written > 1) {
      return Optional.empty();
    }
    if (silent && written < 2) {
      drafts.remove(0);
    }
    Map<String, Integer> indexes = new HashMap<>();
    for (int i = 0; i < drafts.size(); i++) {
      indexes.putIfAbsent(drafts.get(i).name, i);
    }
    List<Block> blocks = new ArrayList<>();
    for (Draft draft : drafts) {
      int next = blocks.size() + 1;
      List<Integer> successors =
          new ArrayList<>(
              draft.targets.stream().map(indexes::get).filter(Objects::nonNull).toList());
      if (!draft.ends && next < drafts.size()) {
        successors.add(next);
      }
      int to = next < drafts.size() ? drafts.get(next).from : lines.size();
      blocks.add(
          new Block(
              draft.name,
              draft.from,
              Block.trimmed(lines, draft.from, to),
              successors,
              draft.tests ? Block.Exit.CONDITION : Block.Exit.PLAIN));
    }
    return Optional.of(blocks);
  }

  private void read(String text, int line, List<Draft> drafts) {
    for (Rule rule : rules) {
      Matcher match = rule.labels ? rule.pattern.matcher(text) : null;
      if (match != null && match.find() && match.group("label") != null) {
        drafts.add(new Draft(match.group("label"), line));
        break;
      }
    }
    Draft block = drafts.get(drafts.size() - 1);
    for (Rule rule : rules) {
      for (Matcher match = rule.pattern.matcher(text); match.find(); ) {
        block.ends |= rule.ends && match.group("ends") != null;
        for (String group : rule.jumps) {
          String target = match.group(group);
          if (target != null) {
            block.tests |= group.equals("then");
            block.targets.add(group.equals("then") ? 0 : block.targets.size(), target);
          }
        }
      }
    }
  }
}

package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Block;
import dev.flipbook.listing.syntax.GccBlocks.Draft;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the blocks of a function in GIMPLE.
 *
 * <p>A block that falls into the next says nothing, and nor does one whose last call never returns.
 * So such an edge is certain only if the next block's phis name it, if nothing else leads there, or
 * if the function shows elsewhere that the callee returns.
 *
 * <p>Only a dump with {@code -eh} says to which landing pad a statement throws.
 */
final class GimpleBlocks {
  private static final Pattern LABEL = Pattern.compile(" *<bb (\\d+)>");
  private static final Pattern NAMED_LABEL =
      Pattern.compile("(<[LD]\\.?\\d+>|[\\w.]+)(?: \\[.*])?:");
  private static final Pattern GOTO = Pattern.compile("goto <bb (\\d+)>");
  private static final Pattern CASE = Pattern.compile(": (<[LD]\\.?\\d+>|[\\w.]+)(?= \\[|[,>])");
  private static final Pattern PHI_SOURCE = Pattern.compile("\\((\\d+)\\)(?=[,>])");
  private static final Pattern CALL = Pattern.compile("([^ =]+) \\(.*\\);.*");
  private static final Pattern ENDS = Pattern.compile("goto |return\\b|switch \\(|resx ");
  private static final Pattern MAY_THROW = Pattern.compile("^resx |[^=] \\(.*\\);");
  private static final Pattern CATCH = Pattern.compile("\\{lab:(<[LD]\\.?\\d+>);(})?");
  private static final Pattern NEVER_RETURNS =
      Pattern.compile(
          "(?:__builtin_)?(?:abort|_?exit|_Exit|quick_exit|_?longjmp|siglongjmp|pthread_exit)"
              + "|__builtin_(?:unreachable|trap|unwind_resume)|__assert_fail|__stack_chk_fail"
              + "|__cxa_(?:re)?throw|__cxa_bad_\\w+|std::terminate|std::__throw_\\w+");

  private final List<Draft> drafts = new ArrayList<>();
  private final List<Facts> facts = new ArrayList<>();
  private final Map<String, String> blockOfLabel = new HashMap<>();
  private final Map<String, String> blockOfPad = new HashMap<>();

  /** By number, what {@code -eh} says of each region. */
  private final Map<String, String> regions = new HashMap<>();

  private final Set<String> returning = new HashSet<>();
  private final Set<String> neverReturning = new HashSet<>();

  /** What the statements of a block say. */
  private static final class Facts {
    final List<String> cases = new ArrayList<>();
    final Set<String> phiSources = new HashSet<>();
    String lastCallee = "";
    String pad = "";
    boolean mayThrow;
    boolean ends;
    boolean labelled;
    boolean jumpsAnywhere;
  }

  private GimpleBlocks() {}

  /** Takes a way to strip a line of its locations. */
  static Optional<List<Block>> of(List<String> lines, UnaryOperator<String> bare) {
    GimpleBlocks reader = new GimpleBlocks();
    for (int line = 0; line < lines.size(); line++) {
      reader.read(bare.apply(lines.get(line)), line);
    }
    reader.link();
    for (int i = 0; i < reader.drafts.size(); i++) {
      Draft block = reader.drafts.get(i);
      int end = i + 1 < reader.drafts.size() ? reader.drafts.get(i + 1).from : lines.size();
      GccBlocks.listed(lines, block.to(), end).ifPresent(own -> GccBlocks.correct(block, own));
    }
    return GccBlocks.finish(reader.drafts, "");
  }

  private void read(String whole, int line) {
    Matcher label = (whole.contains(";;") ? GccBlocks.HEADING : LABEL).matcher(whole);
    String text = whole.strip();
    if (drafts.isEmpty() && GimpleSyntax.isExceptionRegion(whole)) {
      regions.put(text.substring(0, text.indexOf(' ')), text);
    } else if (label.lookingAt()) {
      if (drafts.isEmpty() || !drafts.get(drafts.size() - 1).number.equals(label.group(1))) {
        drafts.add(new Draft(label.group(1), line));
        facts.add(new Facts());
      }
    } else if (!drafts.isEmpty()
        && !text.isEmpty()
        && !text.startsWith(";;")
        && !text.equals("}")) {
      drafts.get(drafts.size() - 1).extendTo(line + 1);
      statement(text, drafts.get(drafts.size() - 1), facts.get(facts.size() - 1));
    }
  }

  private void statement(String whole, Draft block, Facts own) {
    Matcher mark = GimpleSyntax.THROWS_TO.matcher(whole);
    String pad = mark.find() && mark.group(1) != null ? mark.group(1) : "";
    String text = mark.replaceFirst("").strip();
    Matcher label = NAMED_LABEL.matcher(text);
    if (text.startsWith("#") || text.startsWith("//")) {
      if (text.contains(" = PHI <")) {
        PHI_SOURCE.matcher(text).results().forEach(from -> own.phiSources.add(from.group(1)));
      }
    } else if (label.matches()) {
      blockOfLabel.put(label.group(1), block.number);
      if (!pad.isEmpty()) {
        blockOfPad.put(pad, block.number);
      }
      own.labelled = true;
    } else if (text.startsWith("eh_dispatch ")) {
      String region = regions.getOrDefault(text.substring(text.indexOf(' ') + 1), "");
      for (Matcher handler = CATCH.matcher(region); handler.find(); ) {
        own.cases.add(handler.group(1));
        own.ends |= handler.group(2) != null; // It catches everything.
      }
      own.mayThrow = own.cases.isEmpty();
      returning.add(own.lastCallee);
      own.lastCallee = own.mayThrow ? text : "";
    } else {
      own.pad = pad.isEmpty() ? own.pad : pad;
      returning.add(own.lastCallee);
      Matcher call = CALL.matcher(text);
      own.lastCallee = call.matches() ? call.group(1) : "";
      Matcher jump = GOTO.matcher(text);
      if (jump.lookingAt()) {
        block.targets.add(jump.group(1));
      } else if (text.startsWith("switch (")) {
        CASE.matcher(text).results().forEach(each -> own.cases.add(each.group(1)));
      } else if (text.startsWith("if (")) {
        block.leaveBy(Block.Exit.CONDITION);
      } else {
        own.jumpsAnywhere |= text.startsWith("goto ");
        own.mayThrow = regions.isEmpty() && MAY_THROW.matcher(text).find();
      }
      own.ends |= ENDS.matcher(text).lookingAt();
    }
  }

  private void link() {
    Set<String> reached = new HashSet<>();
    for (int i = 0; i < drafts.size(); i++) {
      Draft block = drafts.get(i);
      facts.get(i).cases.forEach(label -> block.targets.add(blockOfLabel.getOrDefault(label, "")));
      if (facts.get(i).jumpsAnywhere) {
        block.leaveBy(Block.Exit.GUESSED);
        blockOfLabel.keySet().stream()
            .filter(label -> !label.startsWith("<"))
            .sorted()
            .forEach(label -> block.targets.add(blockOfLabel.get(label)));
      }
      reached.addAll(block.targets);
    }
    for (int i = 0; i < drafts.size(); i++) {
      if (!facts.get(i).ends) {
        String callee = facts.get(i).lastCallee;
        fallsThrough(i, reached).ifPresent(yes -> (yes ? returning : neverReturning).add(callee));
      }
    }
    for (int i = 0; i + 1 < drafts.size(); i++) {
      String callee = facts.get(i).lastCallee;
      Optional<Boolean> falls =
          fallsThrough(i, reached)
              .or(() -> Optional.of(true).filter(yes -> returning.contains(callee)))
              .or(() -> Optional.of(false).filter(no -> neverReturning.contains(callee)));
      if (!facts.get(i).ends && falls.orElse(true)) {
        drafts.get(i).targets.add(drafts.get(i + 1).number);
        if (falls.isEmpty()) {
          drafts.get(i).leaveBy(Block.Exit.GUESSED);
        }
      }
    }
    linkExceptions();
  }

  /** A handler to which nothing is known to lead shows that the text leaves edges out. */
  private void linkExceptions() {
    Set<String> reached = new HashSet<>();
    for (int i = 0; i < drafts.size(); i++) {
      Draft block = drafts.get(i);
      if (!block.isGuessed()) {
        reached.addAll(block.targets);
      }
      Optional.ofNullable(blockOfPad.get(facts.get(i).pad)).ifPresent(block.targets::add);
    }
    reached.addAll(blockOfPad.values());
    boolean hidden =
        blockOfLabel.entrySet().stream()
            .anyMatch(own -> own.getKey().startsWith("<") && !reached.contains(own.getValue()));
    for (int i = 0; i < drafts.size(); i++) {
      if (hidden && facts.get(i).mayThrow) {
        drafts.get(i).hideEdges();
      }
    }
  }

  /** Says what a block and the next one prove by themselves. */
  private Optional<Boolean> fallsThrough(int index, Set<String> reached) {
    String callee = facts.get(index).lastCallee;
    if (index + 1 == drafts.size() || NEVER_RETURNS.matcher(callee).matches()) {
      return Optional.of(false);
    }
    if (callee.equals("__builtin_eh_copy_values")) {
      return Optional.of(true); // So a cleanup hands its exception on to the next landing pad.
    }
    if (!callee.isEmpty() && blockOfPad.containsValue(drafts.get(index + 1).number)) {
      return Optional.of(false);
    }
    Facts next = facts.get(index + 1);
    if (!next.phiSources.isEmpty()) {
      return Optional.of(next.phiSources.contains(drafts.get(index).number));
    }
    // A block with a label may be reached by an exception, which the text does not show.
    boolean onlyWay = !next.labelled && !reached.contains(drafts.get(index + 1).number);
    return callee.isEmpty() || onlyWay ? Optional.of(true) : Optional.empty();
  }
}

package dev.flipbook.listing;

import dev.flipbook.listing.syntax.LlvmSyntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Scores {@link Matching} against the compiler. It reads a log of LLVM that was printed with {@code
 * -print-inst-addrs}, takes the addresses out, matches each text of a function with the one before,
 * and compares the pairs with the addresses. The compiler must run with a {@code free} that does
 * nothing, so that no address serves twice. {@code benchmarks/matching} runs it.
 */
public final class MatchingScore {
  private static final Pattern ADDRESS = Pattern.compile(" ; 0x\\p{XDigit}+$");
  private static final Pattern CALL = Pattern.compile("^  (?:\\S+ = )?(?:\\w*tail )?call ");

  long survivors;
  long paired;
  long calls;
  long pairedCalls;
  long guesses;
  long wrongAndSure;
  long shownUnchanged;

  /** Lines shown as unchanged whose opcode, flags or constants differ. */
  long hiddenText;

  /** Lines shown as unchanged of which an operand is now another instruction. */
  long hiddenOperands;

  /** Those of them in which the two operands are computed alike, so that no text can tell. */
  long hiddenTwins;

  /** One text of a function, without its addresses. */
  private record Text(List<String> lines, List<String> addresses, UnitListing listing) {}

  public static void main(String[] logs) throws IOException {
    System.out.println(
        "log\tsurvivors\tpaired\tcalls\tpaired\tguesses\twrong, not marked\tunchanged\tother text\tother operand\tof those, alike");
    MatchingScore all = new MatchingScore();
    for (String log : logs) {
      MatchingScore own = new MatchingScore();
      own.read(Path.of(log));
      all.add(own);
      System.out.println(Path.of(log).getFileName() + own.row());
    }
    System.out.println("all" + all.row());
  }

  private void add(MatchingScore other) {
    survivors += other.survivors;
    paired += other.paired;
    calls += other.calls;
    pairedCalls += other.pairedCalls;
    guesses += other.guesses;
    wrongAndSure += other.wrongAndSure;
    shownUnchanged += other.shownUnchanged;
    hiddenText += other.hiddenText;
    hiddenOperands += other.hiddenOperands;
    hiddenTwins += other.hiddenTwins;
  }

  private String row() {
    return String.format(
        Locale.ROOT,
        "\t%d\t%.3f%%\t%d\t%.3f%%\t%d\t%d\t%d\t%d\t%d\t%d",
        survivors,
        100.0 * paired / survivors,
        calls,
        100.0 * pairedCalls / calls,
        guesses,
        wrongAndSure,
        shownUnchanged,
        hiddenText,
        hiddenOperands,
        hiddenTwins);
  }

  /** Scores each step that changed a function's text. The others would only flatter the result. */
  void read(Path log) throws IOException {
    Map<String, Text> last = new HashMap<>();
    List<String> function = null;
    try (Stream<String> lines = Files.lines(log)) {
      for (Iterator<String> each = lines.iterator(); each.hasNext(); ) {
        String line = each.next();
        function = line.startsWith("define ") ? new ArrayList<>() : function;
        if (function != null && function.add(line) && line.equals("}")) {
          Text now = text(function);
          Text old = last.put(Splitter.symbol(function.get(0)), now);
          if (old != null && !old.lines.equals(now.lines)) {
            score(old, now);
          }
          function = null;
        }
      }
    }
  }

  private static Text text(List<String> printed) {
    List<String> lines = new ArrayList<>();
    List<String> addresses = new ArrayList<>();
    for (String line : printed) {
      Matcher address =
          ADDRESS.matcher(line).region(Math.max(0, line.lastIndexOf(" ; 0x")), line.length());
      boolean found = address.lookingAt();
      lines.add(found ? line.substring(0, address.start()) : line);
      addresses.add(found ? address.group() : "");
    }
    // An instruction of several lines has its address on the last, and its result on the first.
    for (int line = lines.size() - 1, first = line; line > 0; line = --first) {
      while (lines.get(first).startsWith("   ") || lines.get(first).startsWith("  ]")) {
        first--;
      }
      Collections.swap(addresses, first, line);
    }
    return new Text(lines, addresses, Texts.parse(LlvmSyntax.IR, String.join("\n", lines)));
  }

  private void score(Text old, Text now) {
    Matching matching = new Matching(old.listing, now.listing);
    Map<String, Integer> places = new HashMap<>();
    IntStream.range(0, now.lines.size()).forEach(line -> places.put(now.addresses.get(line), line));
    places.remove("");
    int[] unchanged = matching.unchanged();
    for (int line = 0; line < unchanged.length; line++) {
      Integer truth = places.get(old.addresses.get(line));
      if (truth != null) {
        int right = matching.newLine(line) == truth ? 1 : 0;
        int call = CALL.matcher(old.lines.get(line)).lookingAt() ? 1 : 0;
        survivors++;
        paired += right;
        calls += call;
        pairedCalls += (long) call * right;
        guesses += matching.isGuess(line) ? 1 : 0;
        wrongAndSure +=
            right == 0 && matching.newLine(line) >= 0 && !matching.isGuess(line) ? 1 : 0;
      }
      if (unchanged[line] >= 0 && !old.addresses.get(line).isEmpty()) {
        checkUnchanged(old, line, now, unchanged[line]);
      }
    }
  }

  private void checkUnchanged(Text old, int line, Text now, int newLine) {
    shownUnchanged++;
    hiddenText += bare(old.lines.get(line)).equals(bare(now.lines.get(newLine))) ? 0 : 1;
    int[] uses = old.listing.uses(line);
    int[] newUses = now.listing.uses(newLine);
    boolean other = false;
    boolean alike = true;
    for (int k = 0; k < uses.length; k++) {
      int from = old.listing.definition(uses[k]);
      int to = now.listing.definition(newUses[k]);
      if (from >= 0 && to >= 0 && !old.addresses.get(from).equals(now.addresses.get(to))) {
        other = true;
        alike &= bare(old.lines.get(from)).equals(bare(now.lines.get(to)));
      }
    }
    hiddenOperands += other ? 1 : 0;
    hiddenTwins += other && alike ? 1 : 0;
  }

  /** Takes out names and the numbers of metadata and attributes, without the syntax's help. */
  private static String bare(String line) {
    return line.replaceAll(",? !dbg !\\d+|%(?:\"[^\"]*\"|[\\w.$-]+)|(?<=[!#])\\d+", "");
  }
}

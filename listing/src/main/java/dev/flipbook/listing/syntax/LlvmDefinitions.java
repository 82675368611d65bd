package dev.flipbook.listing.syntax;

import dev.flipbook.listing.LongIntMap;
import dev.flipbook.listing.Recent;
import dev.flipbook.listing.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * What the numbers of a module's attribute groups and metadata nodes stand for, as hashes that no
 * renumbering changes.
 *
 * <p>A hash starts from the definition's text, and in each of a fixed number of rounds takes in the
 * hashes of its operands. That needs no order, so cycles do no harm, and it takes linear time.
 *
 * <p>Every node of debug information leads to all the others, so that one new variable would change
 * each line of the module. Of those nodes only the way to the enclosing subprogram is followed.
 */
final class LlvmDefinitions {
  private static final int ROUNDS = 16;
  private static final int MOST_EXPLAINED = 4;

  /** Keyed by content, since the sections of one listing may come from many dumps. */
  private static final Recent<Key, LlvmDefinitions> RECENT = new Recent<>();

  private final LongIntMap indexes = new LongIntMap(0);
  private final long[] hashes;

  private record Key(long context, UnaryOperator<String> mask) {}

  /** Returns the definitions among some lines, whose hash is {@code context}. */
  static LlvmDefinitions of(long context, List<String> lines, UnaryOperator<String> mask) {
    return RECENT.get(new Key(context, mask), () -> new LlvmDefinitions(lines, mask));
  }

  private LlvmDefinitions(List<String> lines, UnaryOperator<String> mask) {
    LongStream.Builder texts = LongStream.builder();
    LongStream.Builder operands = LongStream.builder();
    IntStream.Builder users = IntStream.builder();
    int count = 0;
    for (String whole : lines) {
      int own = LlvmNumbers.definedBy(whole);
      if (own >= 0) {
        indexes.put(key(whole, own), count);
        String line = mask.apply(whole).stripTrailing();
        String text = LlvmNumbers.drop(line);
        texts.add(Words.hash(1, text, 0, text.length()));
        String debugNode = debugNodeOf(whole);
        for (int sign = LlvmNumbers.next(line, own + 1);
            sign >= 0;
            sign = LlvmNumbers.next(line, sign + 1)) {
          if (debugNode.isEmpty() || (!debugNode.equals("Subprogram") && isScope(line, sign))) {
            users.add(count);
            operands.add(key(line, sign));
          }
        }
        count++;
      }
    }
    hashes =
        refine(
            texts.build().toArray(),
            users.build().toArray(),
            operands.build().mapToInt(indexes::get).toArray());
  }

  private static long[] refine(long[] texts, int[] users, int[] operands) {
    long[] last = texts;
    for (int round = 0; round < ROUNDS; round++) {
      long[] next = texts.clone();
      for (int i = 0; i < users.length; i++) {
        next[users[i]] = Words.mix(next[users[i]] + 1, operands[i] < 0 ? 0 : last[operands[i]]);
      }
      last = next;
    }
    return last;
  }

  /** Returns what follows {@code !DI} in a definition of debug information, or else nothing. */
  private static String debugNodeOf(String definition) {
    int sign = definition.indexOf('!', 1);
    int open = definition.indexOf('(');
    return definition.startsWith("!DI", sign) && open > sign
        ? definition.substring(sign + "!DI".length(), open)
        : "";
  }

  private static boolean isScope(String line, int sign) {
    return line.startsWith("scope: ", sign - "scope: ".length())
        || line.startsWith("inlinedAt: ", sign - "inlinedAt: ".length());
  }

  private static long key(String line, int sign) {
    return Words.hash(1, line, sign, LlvmNumbers.end(line, sign));
  }

  /** Returns a line with a hash in the place of each number. */
  String resolve(String line) {
    return LlvmNumbers.replace(
        line,
        sign -> {
          int index = indexes.get(key(line, sign));
          return index < 0 ? "" : Long.toHexString(hashes[index]);
        });
  }

  /**
   * Returns what adds to a line, as a comment, the nearest few of the definitions that it needs.
   */
  static UnaryOperator<String> explainer(List<String> lines) {
    Map<String, String> written = new HashMap<>();
    for (String line : lines) {
      int own = LlvmNumbers.definedBy(line);
      if (own >= 0) {
        written.put(LlvmNumbers.at(line, own), line.substring(own));
      }
    }
    return line -> {
      Set<String> shown = new LinkedHashSet<>();
      Deque<String> waiting = new ArrayDeque<>(LlvmNumbers.in(line));
      while (!waiting.isEmpty() && shown.size() < MOST_EXPLAINED) {
        String definition = written.get(waiting.remove());
        if (definition != null && !line.endsWith(definition) && shown.add(definition)) {
          waiting.addAll(LlvmNumbers.in(definition));
        }
      }
      return shown.isEmpty() ? line : line + " ; " + String.join(", ", shown);
    };
  }
}

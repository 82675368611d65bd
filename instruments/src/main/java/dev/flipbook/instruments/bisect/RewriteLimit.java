package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.RecordedRewrite;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Rewrite;
import dev.flipbook.pipeline.Step;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Allows a prefix of one step's rewrites, in the order of their units.
 *
 * <p>{@code 7:2} allows the first two rewrites of step 7. In a step that uses {@code Scope.map},
 * {@code 7:40:2} allows those of the units before the one at index 40, and the first two of that.
 */
final class RewriteLimit implements PassInstrument {
  private final long step;
  private final List<Integer> position;
  private final long count;
  private final Map<Step, AtomicLong> asked = Collections.synchronizedMap(new WeakHashMap<>());

  private RewriteLimit(long step, List<Integer> position, long count) {
    this.step = step;
    this.position = position;
    this.count = count;
  }

  static RewriteLimit parse(String text) {
    Matcher parts = Pattern.compile("(\\d{1,18}):((?:\\d{1,9}:){0,99})(\\d{1,18})").matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("expected STEP:N or STEP:UNIT:N, such as 7:2");
    }
    return new RewriteLimit(
        Long.parseLong(parts.group(1)),
        RecordedRewrite.parsePosition(parts.group(2)),
        Long.parseLong(parts.group(3)));
  }

  /** Returns the value that allows these rewrites, which end at or just before the given one. */
  static String valueFor(long step, RecordedRewrite last, List<RecordedRewrite> allowed) {
    long count = allowed.stream().filter(each -> each.position().equals(last.position())).count();
    return step + ":" + last.positionText() + count;
  }

  @Override
  public Needs needs() {
    return Needs.REWRITES.exceptOccurrences();
  }

  @Override
  public boolean shouldRewrite(Step asking, Rewrite rewrite) {
    if (asking.number() != step) {
      return true;
    }
    int order = RecordedRewrite.BY_POSITION.compare(rewrite.position(), position);
    return order == 0
        ? asked.computeIfAbsent(asking, unused -> new AtomicLong()).incrementAndGet() <= count
        : order < 0;
  }
}

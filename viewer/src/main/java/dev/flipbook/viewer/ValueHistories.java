package dev.flipbook.viewer;

import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.dump.read.internal.query.ValueTrace;
import dev.flipbook.pipeline.UnitPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What {@code blame --value} would answer for every value, as {@code values.js} reads it. */
final class ValueHistories {
  private static final int CHANGED = 1;
  private static final int GUESS = 2;

  /**
   * A text is its run, its unit, its position, its step, whether that is certain, its contents and
   * its names, of which each is four numbers.
   */
  private final Packed packed = new Packed();

  private final Packed spellings = new Packed();
  private final Map<String, Integer> ids = new HashMap<>();
  private final Texts texts;

  ValueHistories(Texts texts) {
    this.texts = texts;
  }

  /** Returns what takes the steps of one of the runs, in the order of their endings. */
  Consumer<RecordedStep> of(RunView run, int source) {
    return ValueTrace.ofEachStep(
        run, (unit, version, values) -> add(source, unit, version, values));
  }

  private void add(
      int source, UnitPath unit, ValueTrace.Version version, List<ValueTrace.Value> values) {
    RecordedStep step = version.step();
    packed.number(source);
    packed.number(texts.unit(unit));
    packed.number(version.position() + 1);
    packed.number(step == null ? 0 : step.position() + 1);
    packed.number(version.certain() ? 1 : 0);
    packed.number(version.sections().size());
    version.sections().forEach(section -> packed.number(texts.content(section)));
    packed.number(values.size());
    int[] last = new int[3];
    for (ValueTrace.Value value : values) {
      Integer id = ids.putIfAbsent(value.spelling(), ids.size());
      if (id == null) {
        id = ids.size() - 1;
        spellings.line(value.spelling());
      }
      int[] next = {id, value.line(), value.old()};
      for (int k = 0; k < next.length; k++) {
        packed.signed(next[k] - last[k]);
      }
      last = next;
      packed.number(
          (value.kind() == ValueTrace.Kind.CHANGED ? CHANGED : 0) | (value.guess() ? GUESS : 0));
    }
  }

  Map<String, byte[]> finish() {
    return Map.of("values", packed.finish(), "spellings", spellings.finish());
  }
}

package dev.flipbook.viewer;

import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.dump.read.internal.query.ValueTrace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What {@code blame --value} would answer for every value. */
final class ValueHistories {
  private ValueHistories() {}

  /**
   * Packs the names in every text of every unit, for {@code values.js}. A text is its unit, its
   * position, its step, its contents and its names, of which each is four numbers.
   */
  static Map<String, byte[]> of(RunView run, Texts texts) {
    Packed packed = new Packed();
    Packed spellings = new Packed();
    Map<String, Integer> ids = new HashMap<>();
    ValueTrace.versions(run)
        .forEach(
            (unit, versions) -> {
              for (int i = 0; i < versions.size(); i++) {
                ValueTrace.Version version = versions.get(i);
                RecordedStep step = version.step();
                packed.number(texts.unit(unit));
                packed.number(version.position() + 1);
                packed.number(step == null ? 0 : step.position() + 1);
                packed.number(version.sections().size());
                version.sections().forEach(section -> packed.number(texts.content(section)));
                List<ValueTrace.Value> values = ValueTrace.values(versions, i);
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
                  packed.number(value.kind() == ValueTrace.Kind.CHANGED ? 1 : 0);
                }
              }
            });
    return Map.of("values", packed.finish(), "spellings", spellings.finish());
  }
}

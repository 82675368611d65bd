package dev.flipbook.pipeline.internal.step;

import dev.flipbook.pipeline.Needs;
import java.util.List;
import java.util.function.LongSupplier;

/** The sums of one step's {@linkplain Needs#meter meters}, which its clock drives. */
final class Meters {
  private final List<LongSupplier> meters;
  private final long[] self;
  private final long[] children;
  private final long[] resumed;

  Meters(List<LongSupplier> meters) {
    this.meters = meters;
    this.self = new long[meters.size()];
    this.children = new long[meters.size()];
    this.resumed = new long[meters.size()];
  }

  void resume() {
    for (int i = 0; i < resumed.length; i++) {
      resumed[i] = meters.get(i).getAsLong();
    }
  }

  void pause() {
    for (int i = self.length - 1; i >= 0; i--) {
      self[i] += meters.get(i).getAsLong() - resumed[i];
    }
  }

  synchronized void addChild(Meters child) {
    for (int i = 0; i < children.length; i++) {
      children[i] += child.amount(meters.get(i), true);
    }
  }

  long amount(LongSupplier meter, boolean withChildren) {
    int index = meters.indexOf(meter);
    return index < 0 ? 0 : self[index] + (withChildren ? children[index] : 0);
  }
}

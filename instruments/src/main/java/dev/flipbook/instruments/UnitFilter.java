package dev.flipbook.instruments;

import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.PassContext;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Narrows what is printed to some units, and says so if it never let anything through. */
final class UnitFilter {
  private final @Nullable Predicate<String> units;
  private volatile boolean asked;
  private volatile boolean matched;

  UnitFilter(@Nullable Predicate<String> units) {
    this.units = units;
  }

  boolean isSet() {
    return units != null;
  }

  Optional<String> text(IrView ir) {
    if (units == null) {
      return Optional.of(ir.text());
    }
    Optional<String> text = ir.text(units);
    asked = true;
    if (text.isPresent()) {
      matched = true;
    }
    return text;
  }

  void warnIfUnmatched(PassContext context) {
    if (asked && !matched) {
      context.warnOnce("nothing was printed: no unit matched the filter");
    }
  }
}

package dev.flipbook.pipeline;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The instruments that one context owns, and their entering and leaving. */
final class Roster {
  private volatile List<PassInstrument> instruments = List.of();

  List<PassInstrument> instruments() {
    return instruments;
  }

  /** Enters these in order. If one fails, those already entered are exited in reverse. */
  void enter(PassContext context, List<PassInstrument> entering) {
    for (int i = 0; i < entering.size(); i++) {
      try {
        entering.get(i).enterContext(context);
      } catch (Throwable e) {
        FlipbookException failure =
            new InstrumentException(entering.get(i), "enterContext", null, e);
        Audience.suppress(failure, exit(context, entering.subList(0, i)));
        throw failure;
      }
    }
    instruments = entering;
  }

  /** Empties the roster, and returns those who were on it. */
  List<PassInstrument> clear() {
    List<PassInstrument> leaving = instruments;
    instruments = List.of();
    return leaving;
  }

  /** Exits these in reverse, whatever each does, and returns the first failure. */
  static @Nullable FlipbookException exit(PassContext context, List<PassInstrument> leaving) {
    FlipbookException failure = null;
    for (int i = leaving.size() - 1; i >= 0; i--) {
      try {
        leaving.get(i).exitContext(context);
      } catch (Throwable e) {
        failure =
            Audience.merge(
                failure, new InstrumentException(leaving.get(i), "exitContext", null, e));
      }
    }
    return failure;
  }
}

package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The instruments that one context owns, and their entering and leaving. */
final class Roster {
  private volatile Members members = Members.NONE;

  /** Instruments that have entered, and the sums of what they said then. */
  record Members(List<PassInstrument> instruments, Needs needs, List<String> passNames) {
    static final Members NONE = new Members(List.of(), Needs.NOTHING, List.of());
  }

  Members members() {
    return members;
  }

  /** Enters these in order. If one fails, those already entered are exited in reverse. */
  void enter(PassContext context, List<PassInstrument> entering) {
    Needs needs = Needs.NOTHING;
    List<String> passNames = new ArrayList<>();
    int entered = 0;
    Lane lane = Lane.current();
    lane.enterHooks();
    try {
      for (PassInstrument instrument : entering) {
        String hook = "enterContext";
        try {
          instrument.enterContext(context);
          entered++;
          hook = "needs";
          needs = needs.and(requireNonNull(instrument.needs(), "it returned null"));
          hook = "passNames";
          passNames.addAll(List.copyOf(requireNonNull(instrument.passNames(), "it returned null")));
        } catch (Throwable e) {
          FlipbookException failure = new InstrumentException(instrument, hook, null, e);
          Audience.suppress(failure, exit(context, entering.subList(0, entered)));
          throw failure;
        }
      }
    } finally {
      lane.leaveHooks();
    }
    members = new Members(entering, needs, passNames);
  }

  /** Empties the roster, and returns those who were on it. */
  List<PassInstrument> clear() {
    List<PassInstrument> leaving = members.instruments;
    members = Members.NONE;
    return leaving;
  }

  /** Exits these in reverse, whatever each does, and returns the first failure. */
  static @Nullable FlipbookException exit(PassContext context, List<PassInstrument> leaving) {
    FlipbookException failure = null;
    Lane lane = Lane.current();
    lane.enterHooks();
    try {
      for (int i = leaving.size() - 1; i >= 0; i--) {
        try {
          leaving.get(i).exitContext(context);
        } catch (Throwable e) {
          failure =
              Audience.merge(
                  failure, new InstrumentException(leaving.get(i), "exitContext", null, e));
        }
      }
    } finally {
      lane.leaveHooks();
    }
    return failure;
  }
}

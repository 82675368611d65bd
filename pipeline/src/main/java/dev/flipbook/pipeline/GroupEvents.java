package dev.flipbook.pipeline;

/** Delivers the hooks of a group in their order. */
final class GroupEvents {
  private GroupEvents() {}

  static void start(Lane lane, Group group, Object ir) {
    IrView view = new IrView(group.context, "", ir, null);
    lane.enterHooks();
    try {
      for (int i = 0; i < group.audience.size(); i++) {
        FlipbookException failure =
            group.audience.call(i, "beforeGroup", PassInstrument::beforeGroup, group, view);
        if (failure != null) {
          failed(group, i + 1, failure);
          throw failure;
        }
      }
    } finally {
      view.expire();
      lane.leaveHooks();
    }
  }

  static void end(Lane lane, Group group, Object ir) {
    IrView view = new IrView(group.context, "", ir, null);
    lane.enterHooks();
    try {
      Audience.raise(
          group.audience.unwind(
              group.audience.size(), "afterGroup", PassInstrument::afterGroup, group, view));
    } finally {
      view.expire();
      lane.leaveHooks();
    }
  }

  static void fail(Lane lane, Group group, Throwable cause) {
    lane.enterHooks();
    try {
      failed(group, group.audience.size(), cause);
    } finally {
      lane.leaveHooks();
    }
  }

  private static void failed(Group group, int begun, Throwable cause) {
    Audience.suppress(
        cause,
        group.audience.unwind(begun, "groupFailed", PassInstrument::groupFailed, group, cause));
  }
}

package dev.flipbook.pipeline;

import org.jspecify.annotations.Nullable;

/** A context's hold on one thread, and what the thread had before. */
record Binding(Lane lane, @Nullable PassContext outer, int muted) {
  static Binding of(PassContext context) {
    Lane lane = Lane.current();
    Binding binding = new Binding(lane, lane.bound, lane.muted);
    lane.bound = context;
    lane.muted = 0;
    return binding;
  }

  void undo() {
    lane.bound = outer;
    lane.muted = muted;
  }
}

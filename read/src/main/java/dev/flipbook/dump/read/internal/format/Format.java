package dev.flipbook.dump.read.internal.format;

import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Source;
import org.jspecify.annotations.Nullable;

/** One compiler's way to record a run: as a log, as a directory, or both. */
public interface Format {
  /** Names what is read, for the list that a user gets when no format fits. */
  String description();

  /** Reads a directory, or returns null if it is not in this format. */
  default @Nullable History readDirectory(Input input) {
    return null;
  }

  /** Returns a reader for a log in which this line begins a dump, or null if it begins none. */
  default @Nullable LogHistory readerFor(LineCursor line, Input input) {
    return null;
  }

  /** Returns a log in this format, with what another thread wrote into its dumps moved out. */
  default Source untangled(Source log) {
    return log;
  }
}

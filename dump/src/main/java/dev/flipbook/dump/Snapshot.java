package dev.flipbook.dump;

import static java.util.Objects.requireNonNull;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** One text of the IR, and the file that holds it once it is written. */
final class Snapshot {
  final String extension;

  /** Which of the {@link Syntaxes} it has. */
  final int variant;

  private final int length;

  /** The immutable IR that was printed, so that meeting it again needs no printing. */
  private final WeakReference<@Nullable Object> source;

  private @Nullable String text;
  private @Nullable String index;
  private @Nullable String file;

  Snapshot(
      String text,
      @Nullable String index,
      String extension,
      int variant,
      @Nullable Object immutableSource) {
    this.text = text;
    this.index = index;
    this.length = text.length();
    this.extension = extension;
    this.variant = variant;
    this.source = new WeakReference<>(immutableSource);
  }

  int length() {
    return length;
  }

  boolean isOf(@Nullable Object immutable) {
    return immutable != null && source.refersTo(immutable);
  }

  /** Returns the {@link UnitIndex}, which is needed only to be written. */
  synchronized @Nullable String takeIndex() {
    String taken = index;
    index = null;
    return taken;
  }

  synchronized @Nullable String file() {
    return file;
  }

  synchronized void storedAs(String file) {
    this.file = file;
  }

  synchronized String text(DumpDirectory directory) {
    if (text == null) {
      return directory.read(requireNonNull(file));
    }
    return text;
  }

  boolean hasText(String other, DumpDirectory directory) {
    return length == other.length() && text(directory).equals(other);
  }

  /** Frees the text, if a file can give it back. */
  synchronized void evict() {
    if (file != null) {
      text = null;
    }
  }
}

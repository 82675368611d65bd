package dev.flipbook.listing;

import dev.flipbook.pipeline.SourceLocation;
import org.jspecify.annotations.Nullable;

/**
 * A line of a source file, as a user names it.
 *
 * @param file a path, or the end of one
 */
public record SourceLine(String file, int line) {
  /** Returns whether code is from this line, or was inlined at it. */
  public boolean covers(@Nullable SourceLocation location) {
    return location != null
        && location.chain().stream()
            .anyMatch(place -> place.line() == line && isFile(place.file()));
  }

  /** The compiler may have been given a shorter path than the user gives, or may name none. */
  private boolean isFile(String named) {
    String theirs = rooted(named);
    String ours = rooted(file);
    return named.isEmpty() || theirs.endsWith(ours) || ours.endsWith(theirs);
  }

  private static String rooted(String path) {
    return ("/" + path.replace('\\', '/')).replace("/./", "/").replace("//", "/");
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}

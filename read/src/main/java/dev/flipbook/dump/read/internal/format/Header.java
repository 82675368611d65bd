package dev.flipbook.dump.read.internal.format;

/**
 * The line that a compiler prints above a dump.
 *
 * @param title the pass's long name, if the header gives two
 * @param unit empty for the module, and where only the body names the unit
 * @param length how many bytes of the line it takes, since the body may start there too
 */
public record Header(Kind kind, String pass, String title, String unit, int length) {
  public enum Kind {
    START,
    BEFORE,
    AFTER,
    FAILED,
    /** The text holds the pass's input and its output. */
    BOTH,
    UNCHANGED,
    FILTERED,
    /** The pass deleted its unit, and no text follows. */
    DELETED,
    IGNORED
  }

  public boolean hasBody() {
    return kind == Kind.START || kind == Kind.BEFORE || kind == Kind.AFTER || kind == Kind.FAILED;
  }
}

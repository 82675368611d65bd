package dev.flipbook.frontend;

import com.github.javaparser.ast.Node;

/** Ends the compilation of one method. The message is the reason that the user sees. */
final class Unsupported extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_QUOTE = 40;

  final transient Node node;

  Unsupported(Node node, String reason) {
    super(reason, null, false, false);
    this.node = node;
  }

  /** Says that the node as a whole is outside the subset. */
  static Unsupported construct(Node node) {
    return new Unsupported(node, quote(node) + " is not supported");
  }

  /** Returns the start of the node's source, in quotes. */
  static String quote(Node node) {
    String text = SourceFile.text(node);
    String line = text.lines().findFirst().orElse("");
    String start = line.substring(0, Math.min(line.length(), LONGEST_QUOTE));
    return "`" + start + (start.length() < text.length() ? " ...`" : "`");
  }
}

package dev.flipbook.listing.syntax;

import static dev.flipbook.listing.syntax.LlvmNumbers.afterDigits;
import static dev.flipbook.listing.syntax.LlvmNumbers.afterString;

import dev.flipbook.listing.Scan;
import dev.flipbook.listing.Scan.Role;
import dev.flipbook.listing.Syntax;

/** Scans a line of LLVM's machine IR, whose names are virtual registers and blocks. */
final class MachineScanner {
  private static final String DEBUG_LOCATION = " debug-location !";

  private MachineScanner() {}

  static void scan(String line, Scan scan) {
    int start = Syntax.indentOf(line);
    if (line.startsWith("; predecessors:", start) || line.startsWith("DBG_", start)) {
      return;
    }
    int done = start;
    if (line.startsWith("bb.")) {
      done = afterDigits(line, "bb.".length());
      scan.name(line, 0, done, Role.LABELS, 0);
      scan.operation(line, 0, "bb.".length());
      scan.endsBlock(); // A block lists all its successors.
    }
    boolean successors = line.startsWith("successors:", start);
    int assignment = start > 0 ? line.indexOf(" = ", start) : -1;
    int end = line.length();
    for (int i = done; i < end; ) {
      char c = line.charAt(i);
      int next = i + 1;
      boolean block = c == '%' && line.startsWith("bb.", next);
      if (c == '"') {
        next = afterString(line, i);
      } else if (c == '%' && (next = afterDigits(line, block ? i + 4 : next)) > i + 1) {
        scan.text(line, done, i + 1);
        boolean defines = i < assignment || line.startsWith("def ", i - "def ".length());
        Role use = successors ? Role.JUMPS : Role.USES;
        scan.name(line, i + 1, next, defines && !block ? Role.DEFINES : use, 0);
        done = next;
      } else if (line.startsWith(DEBUG_LOCATION, i)) {
        scan.text(line, done, Math.max(done, line.charAt(i - 1) == ',' ? i - 1 : i));
        next = Syntax.afterName(line, i + DEBUG_LOCATION.length());
        done = next;
      } else if (c == ';' && start > 0 && !successors && line.contains(DEBUG_LOCATION)) {
        end = i;
      }
      i = next;
    }
    scan.text(line, done, Math.max(done, line.substring(0, end).stripTrailing().length()));
    if (start > 0) {
      opcode(line, assignment < 0 ? start : assignment + " = ".length(), scan);
    }
  }

  /** Flags such as {@code nsw} and {@code frame-setup} come first, and are in lower case. */
  private static void opcode(String line, int start, Scan scan) {
    int from = start;
    int to = Syntax.afterName(line, from);
    while (line.startsWith(" ", to) && Character.isLowerCase(line.charAt(from))) {
      from = to + 1;
      to = Syntax.afterName(line, from);
    }
    scan.operation(line, from, to);
  }
}

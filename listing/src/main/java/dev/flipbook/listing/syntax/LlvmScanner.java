package dev.flipbook.listing.syntax;

import static dev.flipbook.listing.syntax.LlvmNumbers.afterDigits;
import static dev.flipbook.listing.syntax.LlvmNumbers.afterString;

import dev.flipbook.listing.Scan;
import dev.flipbook.listing.Scan.Role;
import dev.flipbook.listing.Syntax;
import java.util.Set;

/**
 * Scans a line of LLVM's IR. It does so by hand, since it sees every line that a pass changed, and
 * regular expressions would take several times as long as all the rest.
 */
final class LlvmScanner {
  private static final Set<String> CALL_PREFIXES = Set.of("tail", "musttail", "notail");
  private static final Set<String> CALLS = Set.of("call", "invoke", "callbr");
  private static final Set<String> TERMINATORS =
      Set.of(
          "ret",
          "br",
          "switch",
          "indirectbr",
          "invoke",
          "callbr",
          "resume",
          "unreachable",
          "catchswitch",
          "catchret",
          "cleanupret");

  /** What may stand between an opcode and its type. A pass adds and drops these in place. */
  private static final Set<String> FLAGS =
      Set.of(
          "nuw",
          "nsw",
          "nusw",
          "exact",
          "disjoint",
          "nneg",
          "samesign",
          "inbounds",
          "volatile",
          "atomic",
          "fast",
          "nnan",
          "ninf",
          "nsz",
          "arcp",
          "contract",
          "afn",
          "reassoc");

  /** The numbers in these are alignments, or are edited in place as edges come and go. */
  private static final Set<String> WITHOUT_CONSTANTS =
      Set.of("load", "alloca", "phi", "atomicrmw", "cmpxchg");

  private LlvmScanner() {}

  static void scan(String line, Scan scan) {
    int start = Syntax.indentOf(line);
    if (isDebugRecord(line, start)) {
      return;
    }
    int done = start;
    int label = start > 0 ? 0 : afterName(line, 0);
    if (label > 0 && line.startsWith(":", label)) {
      scan.name(line, 0, label, Role.LABELS, 0);
      scan.operation(line, label, label + 1);
      done = label;
    }
    boolean signature = line.startsWith("define ");
    int numbered = 0;
    int end = line.length();
    for (int i = done; i < end; ) {
      char c = line.charAt(i);
      int next = i + 1;
      if (c == '"') {
        next = afterString(line, i);
      } else if (c == '%' && i > 0 && (next = afterName(line, next)) > i + 1) {
        scan.text(line, done, i + 1);
        boolean parameter = signature && (line.startsWith(",", next) || line.startsWith(")", next));
        numbered += parameter && afterDigits(line, i + 1) == next ? 1 : 0;
        Role use = line.startsWith("label ", i - "label ".length()) ? Role.JUMPS : Role.USES;
        scan.name(line, i + 1, next, i == start || parameter ? Role.DEFINES : use, 0);
        done = next;
      } else if (c == '!' && line.startsWith(" !dbg !", i - 1)) {
        scan.text(line, done, Math.max(done, line.startsWith(",", i - 2) ? i - 2 : i - 1));
        next = afterName(line, i + "!dbg !".length());
        done = next;
      } else if (c == ';' && i > 0) {
        end = i;
      }
      i = next;
    }
    while (end > done && line.charAt(end - 1) == ' ') {
      end--;
    }
    scan.text(line, done, end);
    if (signature) {
      scan.operation(line, 0, "define".length());
      scan.entry(String.valueOf(numbered));
    } else if (start > 0 && start < end) {
      operation(line, start, end, scan);
    } else if (line.startsWith(LlvmSyntax.FUNCTION_ATTRIBUTES)) {
      scan.operation(line, 0, LlvmSyntax.FUNCTION_ATTRIBUTES.length());
    }
  }

  private static boolean isDebugRecord(String line, int start) {
    if (start == 0) {
      return line.startsWith("declare void @llvm.dbg.")
          || (line.startsWith("!")
              && (line.contains(" = !DI") || line.contains(" = distinct !DI")));
    }
    return line.startsWith("#dbg_", start)
        || line.startsWith("; preds =", start)
        || line.startsWith("call void @llvm.dbg.", start)
        || line.startsWith("tail call void @llvm.dbg.", start);
  }

  /** An instruction keeps its opcode and its type for life, and a call nearly always its callee. */
  private static void operation(String line, int start, int end, Scan scan) {
    int from = line.charAt(start) == '%' ? afterName(line, start + 1) + " = ".length() : start;
    if (from >= end) {
      return;
    }
    int to = afterName(line, from);
    String opcode = line.substring(from, to);
    if (CALL_PREFIXES.contains(opcode)) {
      from = to + 1;
      to = afterName(line, from);
      opcode = line.substring(from, to);
    }
    scan.operation(line, from, to);
    if (TERMINATORS.contains(opcode)) {
      scan.endsBlock();
    }
    if (CALLS.contains(opcode)) {
      callee(line, to, end, scan);
    } else if (opcode.equals("br")) {
      scan.tests();
      type(line, to, end, scan);
    } else if (line.charAt(start) == '%') {
      boolean compares = opcode.equals("icmp") || opcode.equals("fcmp");
      int afterType =
          type(line, compares ? afterName(line, afterFlags(line, to) + 1) : to, end, scan);
      int cast = opcode.equals("phi") ? -1 : line.lastIndexOf(" to ", end);
      if (cast > afterType) {
        type(line, cast + " to".length(), end, scan);
      }
      if (!WITHOUT_CONSTANTS.contains(opcode)) {
        constants(line, afterType, end, scan);
      }
    } else if (opcode.equals("store")) {
      type(line, to, end, scan);
    }
  }

  private static void constants(String line, int from, int end, Scan scan) {
    for (int i = line.indexOf(' ', from) + 1; i > 0 && i < end; i = line.indexOf(' ', i) + 1) {
      int digits = line.charAt(i) == '-' ? i + 1 : i;
      if (afterDigits(line, digits) > digits) {
        scan.constant(line, i, afterDigits(line, digits));
      }
    }
  }

  private static void callee(String line, int from, int end, Scan scan) {
    for (int i = from; i < end; i++) {
      char c = line.charAt(i);
      int next = c == '@' || c == '%' ? afterName(line, i + 1) : i;
      if (next > i && line.startsWith("(", next)) {
        scan.operation(line, i, c == '@' ? next : i + 1);
        return;
      }
      i = Math.max(i, next - 1);
    }
  }

  /** Takes the type that follows a space and any flags, and returns the index after it. */
  private static int type(String line, int space, int end, Scan scan) {
    int from = Math.min(end, afterFlags(line, space) + 1);
    int to = from;
    for (int depth = 0; to < end && (depth > 0 || " ,".indexOf(line.charAt(to)) < 0); ) {
      char c = line.charAt(to);
      depth += "[<{(".indexOf(c) >= 0 ? 1 : "]>})".indexOf(c) >= 0 ? -1 : 0;
      to = c == '"' ? afterString(line, to) : to + 1;
    }
    scan.operation(line, from, Math.min(to, end));
    return to;
  }

  private static int afterFlags(String line, int space) {
    int at = space;
    for (int next; at < line.length(); at = next) {
      next = afterName(line, at + 1);
      if (next - at < "nuw ".length() || !FLAGS.contains(line.substring(at + 1, next))) {
        break;
      }
    }
    return at;
  }

  /** A name with odd characters stands in quotes. */
  private static int afterName(String line, int start) {
    return line.startsWith("\"", start) ? afterString(line, start) : Syntax.afterName(line, start);
  }
}

package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.Words;
import dev.flipbook.pipeline.SourceLocation;
import org.jspecify.annotations.Nullable;

/**
 * What {@code -print-inst-debug-locs} and {@code -print-inst-addrs} add to an instruction or a
 * global, in this order: {@code ret void, !dbg !7 ; v.c:3:21 ; 0x55caa9bed650}.
 */
final class LlvmComments {
  private static final String ADDRESS = " ; 0x";

  private LlvmComments() {}

  /** Returns the instruction alone. */
  static String without(String line) {
    int start = start(line);
    return start < 0 ? line : line.substring(0, start);
  }

  static long identity(String line) {
    int at = start(line) < 0 ? -1 : line.lastIndexOf(ADDRESS);
    return at < 0 ? 0 : Words.hash(1, line, at, line.length());
  }

  static @Nullable SourceLocation location(String line) {
    int start = start(line);
    if (start < 0 || line.startsWith(ADDRESS, start)) {
      return null;
    }
    return read(line, start + " ; ".length(), " ; ");
  }

  /** Machine code always prints its locations: {@code RET 0, debug-location !7; v.c:3:21}. */
  static @Nullable SourceLocation ofMachine(String line) {
    int attachment = line.indexOf(" debug-location !");
    int semicolon = attachment < 0 ? -1 : line.indexOf("; ", attachment);
    return semicolon < 0 ? null : read(line, semicolon + "; ".length(), " line no:");
  }

  private static @Nullable SourceLocation read(String line, int from, String end) {
    int to = line.indexOf(end, from);
    return SourceLocation.parse(line.substring(from, to < 0 ? line.length() : to).strip())
        .filter(place -> place.line() > 0)
        .orElse(null);
  }

  /** Returns the index of the space before an instruction's first such comment, or -1. */
  private static int start(String line) {
    int semicolon = line.startsWith("  ") || line.startsWith("@") ? line.indexOf(';') : -1;
    int quote = semicolon < 0 ? -1 : line.indexOf('"');
    while (quote >= 0 && quote < semicolon) {
      int after = LlvmNumbers.afterString(line, quote);
      semicolon = line.indexOf(';', after);
      quote = line.indexOf('"', after);
    }
    return semicolon <= Syntax.indentOf(line)
            || line.charAt(semicolon - 1) != ' '
            || !line.startsWith("; ", semicolon)
        ? -1
        : semicolon - 1;
  }
}

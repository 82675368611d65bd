package dev.flipbook.dump.read.internal.format.llvm;

import static java.util.Objects.requireNonNull;

import dev.flipbook.dump.read.internal.format.StrayLines;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Source;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A log in which each of rustc's remarks stands before the dump that it interrupted.
 *
 * <p>LLVM prints on one thread, and rustc prints LLVM's remarks on another. So a remark may come in
 * the middle of any line. It is written whole, with a blank line after it, and the line then goes
 * on.
 */
final class RustcRemarks implements Source {
  private static final String START = "note: ";

  /** rustc indents the further lines of a remark to the depth of its first. */
  private static final String FURTHER_LINE = " ".repeat(START.length());

  private record Bytes(long from, long to) {}

  private final Source log;

  /** The stretches of the log, by the position at which each now starts. */
  private final NavigableMap<Long, Bytes> stretches = new TreeMap<>();

  private long length;

  private RustcRemarks(Source log) {
    this.log = log;
  }

  /** Returns the log itself if it has no such remark. */
  static Source movedOutOfDumps(Source log) {
    RustcRemarks moved = new RustcRemarks(log);
    List<Bytes> remarks = new ArrayList<>();
    LineCursor line = new LineCursor(log);
    long dump = 0;
    long remark = -1;
    boolean midLine = false;
    while (line.advance()) {
      if (remark >= 0 && line.length() == 0) {
        remarks.add(new Bytes(remark, line.end()));
        remark = -1;
      } else if (remark < 0 || !line.startsWith(FURTHER_LINE)) {
        if (!midLine && (line.startsWith("*** IR ") || line.has(2, "*** IR "))) {
          moved.putFirst(remarks, dump);
          remarks.clear();
          dump = line.start();
        }
        remark = startOfRemark(line);
        midLine = remark >= 0 && (midLine || remark > line.start());
      }
    }
    moved.putFirst(remarks, dump);
    if (moved.length == 0) {
      return log;
    }
    moved.append(moved.length, line.end());
    return moved;
  }

  /** Returns the position in the log at which a remark starts in this line, or -1. */
  private static long startOfRemark(LineCursor line) {
    int colon = START.indexOf(':');
    for (int at = line.indexOf(':', 0); at >= 0; at = line.indexOf(':', at + 1)) {
      if (line.has(at - colon, START)) {
        String text = line.toString();
        int start = text.indexOf(START);
        boolean inString = text.lastIndexOf(" c\"", start) >= 0;
        return !inString && StrayLines.isRustcs(text.substring(start))
            ? line.start() + at - colon
            : -1;
      }
    }
    return -1;
  }

  /** Adds the log up to the last of a dump's remarks, with those before the dump. */
  private void putFirst(List<Bytes> remarks, long dump) {
    if (remarks.isEmpty()) {
      return;
    }
    append(length, dump);
    remarks.forEach(remark -> append(remark.from, remark.to));
    long rest = dump;
    for (Bytes remark : remarks) {
      append(rest, remark.from);
      rest = remark.to;
    }
  }

  private void append(long from, long to) {
    if (from < to) {
      stretches.put(length, new Bytes(from, to));
      length += to - from;
    }
  }

  @Override
  public void read(long position, ByteBuffer into) {
    int limit = into.limit();
    for (long at = position; at < length && into.position() < limit; ) {
      Map.Entry<Long, Bytes> stretch = requireNonNull(stretches.floorEntry(at));
      long from = stretch.getValue().from + at - stretch.getKey();
      int count = (int) Math.min(limit - into.position(), stretch.getValue().to - from);
      log.read(from, into.limit(into.position() + count));
      at += count;
    }
    into.limit(limit);
  }

  @Override
  public String origin() {
    return log.origin();
  }
}

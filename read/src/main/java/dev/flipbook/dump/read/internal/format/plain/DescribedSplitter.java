package dev.flipbook.dump.read.internal.format.plain;

import dev.flipbook.dump.read.format.LogFormat;
import dev.flipbook.dump.read.internal.format.Header;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.Syntax;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Finds the units in a dump, by the rules of {@link LogFormat#unit}. */
final class DescribedSplitter extends Splitter {
  private final LogFormat format;
  private UnitPath outermost;
  private final Deque<Unit> open = new ArrayDeque<>();
  private final Header.Kind kind;
  private boolean started;

  private record Unit(UnitPath path, int indent, boolean braced) {}

  /** Starts a dump of one unit, or with the empty name one of the whole IR. */
  DescribedSplitter(LogFormat format, Header header, Source source, Syntax syntax) {
    super(source, syntax);
    this.format = format;
    this.outermost = Section.unitNamed(header.unit());
    this.kind = header.kind();
    name(outermost, 0);
  }

  /** Returns the unit that the dump is of. */
  UnitPath unit() {
    return outermost;
  }

  @Override
  public Extent extent() {
    return outermost.isWhole() ? Extent.WHOLE : Extent.UNITS;
  }

  @Override
  public List<Section> finish() {
    endTrimmed();
    return super.finish();
  }

  @Override
  public void read(LineCursor line) {
    if (kind == Header.Kind.IGNORED) {
      overlook(line);
      return;
    }
    if (kind == Header.Kind.UNCHANGED) {
      return;
    }
    String text = line.toString();
    if (format.isChatter(text)) {
      endTrimmed();
      resume();
      started = false;
      return;
    }
    int indent = Syntax.indentOf(text);
    if (text.isBlank()) {
      if (started) {
        add(line);
      }
      return;
    }
    while (!open.isEmpty() && !open.getFirst().braced && indent <= open.getFirst().indent) {
      close();
    }
    Optional<String> name = format.unit(text);
    if (!started) {
      name.ifPresent(this::findPath);
    }
    UnitPath outer = open.isEmpty() ? outermost : open.getFirst().path;
    // A dump of one unit starts with that unit's own first line.
    boolean own =
        !outermost.isWhole()
            && open.isEmpty()
            && (!started || name.filter(outermost.toString()::endsWith).isPresent());
    if (name.isPresent()) {
      UnitPath path = own ? outermost : outer.child(name.get());
      if (!own) {
        endSection();
      }
      open.push(new Unit(path, indent, line.last() == '{'));
      name(path, line.indent());
    }
    started = true;
    add(line);
    if (!open.isEmpty()
        && open.getFirst().braced
        && indent == open.getFirst().indent
        && text.startsWith("}", indent)
        && line.last() != '{') {
      close();
    }
  }

  /** A header gives a path if it ends in the name that the unit's first line has. */
  private void findPath(String name) {
    String header = outermost.toString();
    if (header.endsWith("/" + name)) {
      String around = header.substring(0, header.length() - name.length() - 1);
      outermost = UnitPath.of(List.of(around.split("/", -1))).child(name);
    }
  }

  private void close() {
    open.pop();
    endSection();
    resume();
  }

  private void resume() {
    name(
        open.isEmpty() ? outermost : open.getFirst().path,
        open.isEmpty() ? 0 : open.getFirst().indent);
  }
}

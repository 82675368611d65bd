package dev.flipbook.listing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.SourceLocation;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The lines of some sections. Only a page of them is in memory, so reading in order is quickest.
 */
public final class Lines extends AbstractList<String> implements RandomAccess {
  private static final int PAGE_BYTES = 1 << 18;

  private final int size;

  /** By its first line, each page that is known. Reading one reveals the next. */
  private final TreeMap<Integer, Page> pages = new TreeMap<>();

  private List<String> current = List.of();
  private int first;

  private record Page(Section section, int firstLine, int offset) {}

  public Lines(List<Section> sections) {
    int count = 0;
    for (Section section : sections) {
      pages.put(count, new Page(section, count, 0));
      count += section.lineCount();
    }
    size = count;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public synchronized String get(int index) {
    Objects.checkIndex(index, size);
    while (index < first || index >= first + current.size()) {
      Map.Entry<Integer, Page> page = requireNonNull(pages.floorEntry(index));
      first = page.getKey();
      load(page.getValue(), index);
    }
    return current.get(index - first);
  }

  /** Returns the section that holds a line. */
  public synchronized Section sectionAt(int index) {
    return requireNonNull(pages.floorEntry(index)).getValue().section;
  }

  /** Returns the place in the source that a line comes from, if the text or its file says. */
  public synchronized @Nullable SourceLocation location(int index) {
    Page page = requireNonNull(pages.floorEntry(index)).getValue();
    Section section = page.section;
    SourceLocation stored = section.source().location(section.offset(), index - page.firstLine);
    return stored != null ? stored : section.syntax().location(get(index), section);
  }

  private void load(Page page, int wanted) {
    Section section = page.section;
    int offset = page.offset;
    int left = section.length() - offset;
    current = new ArrayList<>(Math.min(section.lineCount(), PAGE_BYTES / 32));
    int from = 0;
    for (long length = PAGE_BYTES; current.isEmpty(); length *= 2) {
      byte[] bytes = new byte[(int) Math.min(length, left)];
      section.source().read(section.offset() + offset, ByteBuffer.wrap(bytes));
      while (from < bytes.length) {
        int end = Words.indexOf('\n', bytes, from, bytes.length);
        if (end == bytes.length && bytes.length < left) {
          break;
        }
        int to = end > from && bytes[end - 1] == '\r' ? end - 1 : end;
        current.add(shown(new String(bytes, from, to - from, UTF_8), section));
        from = end + 1;
      }
    }
    if (from < left) {
      pages.put(first + current.size(), new Page(section, page.firstLine, offset + from));
    } else if (wanted >= first + current.size()) {
      throw new InputException(section.source().origin() + ": changed while it was being read");
    }
  }

  private static String shown(String line, Section section) {
    return section.shownIndent() == section.indent() || line.isEmpty()
        ? line
        : " ".repeat(section.shownIndent())
            + line.substring(Math.min(section.indent(), Syntax.indentOf(line)));
  }
}

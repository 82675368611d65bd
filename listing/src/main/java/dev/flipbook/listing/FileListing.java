package dev.flipbook.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.listing.Listing.Extent;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A dump file, which is split when it is asked for.
 *
 * @param unit the one unit that it holds, or the empty string if it holds the whole IR
 */
public record FileListing(String unit, Supplier<Splitter> splitter) implements Listing {
  /** The few files that were split last: a step's output is the next step's input. */
  private static final Recent<FileListing, List<Section>> RECENT = new Recent<>();

  @Override
  public Extent extent() {
    return unit.isEmpty() ? Extent.WHOLE : Extent.UNITS;
  }

  @Override
  public List<Section> sections() {
    return RECENT.get(this, () -> splitter.get().split());
  }

  @Override
  public List<Section> sections(@Nullable Predicate<String> units) {
    return units == null || unit.isEmpty() || units.test(unit)
        ? Listing.super.sections(units)
        : List.of();
  }

  @Override
  public String text() {
    List<Section> all = sections();
    ByteBuffer bytes = ByteBuffer.allocate(all.stream().mapToInt(Section::length).sum());
    all.stream().findFirst().ifPresent(first -> first.source().read(0, bytes));
    return new String(bytes.array(), UTF_8);
  }
}

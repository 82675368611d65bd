package dev.flipbook.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.listing.Listing.Extent;
import dev.flipbook.pipeline.UnitPath;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A dump file, which is split when it is asked for.
 *
 * @param unit the one unit that it holds, or the path of the whole IR
 */
public record FileListing(UnitPath unit, Supplier<List<Section>> split) implements Listing {
  /** The few files that were split last: a step's output is the next step's input. */
  private static final Recent<FileListing, List<Section>> RECENT = new Recent<>();

  @Override
  public Extent extent() {
    return unit.isWhole() ? Extent.WHOLE : Extent.UNITS;
  }

  @Override
  public List<Section> sections() {
    return RECENT.get(this, split);
  }

  @Override
  public List<Section> sections(@Nullable Predicate<UnitPath> units) {
    return units == null || unit.isWhole() || units.test(unit)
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

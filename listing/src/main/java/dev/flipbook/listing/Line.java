package dev.flipbook.listing;

import dev.flipbook.pipeline.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a unit, with the values and blocks that it defines and those that it uses. */
public record Line(
    String text, List<String> defines, List<String> uses, @Nullable SourceLocation location) {}

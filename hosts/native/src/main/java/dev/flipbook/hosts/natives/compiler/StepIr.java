package dev.flipbook.hosts.natives.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Mask;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.syntax.FileSplitter;
import dev.flipbook.listing.syntax.GimpleSyntax;
import dev.flipbook.listing.syntax.LlvmSyntax;
import dev.flipbook.listing.syntax.RtlSyntax;
import dev.flipbook.pipeline.UnitPath;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The IR on both sides of a step. A text is empty if the compiler did not print it.
 *
 * @param extension that of a file in this IR
 * @param functions those that differ
 */
public record StepIr(String extension, String before, String after, List<String> functions) {
  static final String MACHINE_CODE = "# Machine code";

  /** Source locations and debug metadata, as LLVM, MLIR, GCC and rustc add them to a line. */
  private static final Pattern PLACES =
      Pattern.compile(
          "(?m)^!\\d+ = (distinct )?!DI.*\\n|,? !dbg !\\d+|,? debug-location !\\d+| loc\\((?:[^()\\n]++|\\([^()\\n]*+\\))*+\\)| ; [^;\\n\"]+:\\d+:\\d+( @\\[.*)?$|\\[[^\\[\\]\\n]+:\\d+:\\d+( discrim \\d+)?] ?| +// (in )?scope \\d+ at .*$");

  /** Finds the functions that differ, in an IR whose files Flipbook can cut into functions. */
  public static StepIr of(String extension, String before, String after) {
    StepIr ir = new StepIr(extension, before, after, List.of());
    if (before.isEmpty() || after.isEmpty()) {
      return ir;
    }
    return new StepIr(
        extension,
        before,
        after,
        ir.withoutPlaces().difference(Mask.NONE).parts().stream()
            .filter(part -> !part.isEmpty())
            .flatMap(part -> part.units().stream())
            .filter(unit -> !unit.isWhole())
            .map(UnitPath::toString)
            .distinct()
            .toList());
  }

  public StepIr withoutPlaces() {
    return new StepIr(
        extension,
        PLACES.matcher(before).replaceAll(""),
        PLACES.matcher(after).replaceAll(""),
        functions);
  }

  boolean isOnlyRenamed() {
    return withoutPlaces().difference(Mask.RENAMES).isEmpty();
  }

  public Difference difference(Mask mask) {
    return new Difference(sections(before), sections(after), mask);
  }

  private List<Section> sections(String text) {
    String file = "ir." + extension;
    Syntax syntax =
        switch (extension) {
          case "gimple" -> GimpleSyntax.INSTANCE;
          case "rtl" -> RtlSyntax.INSTANCE;
          default ->
              text.startsWith(MACHINE_CODE) ? LlvmSyntax.MACHINE : FileSplitter.syntaxOf(file);
        };
    return FileSplitter.of(file, UnitPath.WHOLE, Source.of(text.getBytes(UTF_8), file), syntax)
        .split();
  }
}

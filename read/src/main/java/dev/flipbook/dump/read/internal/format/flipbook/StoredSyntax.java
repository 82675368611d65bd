package dev.flipbook.dump.read.internal.format.flipbook;

import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.syntax.FileSplitter;
import dev.flipbook.listing.syntax.GimpleSyntax;
import dev.flipbook.listing.syntax.LlvmSyntax;
import dev.flipbook.listing.syntax.MlirSyntax;
import dev.flipbook.listing.syntax.RtlSyntax;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The name under which a manifest stores the syntax of another compiler's IR.
 *
 * @param make gives a new syntax where each dump has its own definitions
 */
record StoredSyntax(String name, String extension, Predicate<Syntax> is, Supplier<Syntax> make) {
  private static final StoredSyntax TEXT = of("text", "txt", Syntax.USUAL);

  private static final List<StoredSyntax> ALL =
      List.of(
          of("llvm", "ll", LlvmSyntax.IR),
          of("llvm-machine", "mir", LlvmSyntax.MACHINE),
          new StoredSyntax("llvm-module", "ll", LlvmSyntax.class::isInstance, LlvmSyntax::ofModule),
          new StoredSyntax(
              "mlir-renumbered",
              "mlir",
              syntax -> syntax instanceof MlirSyntax && syntax.hasUnsteadyNames(),
              StoredSyntax::renumberedMlir),
          new StoredSyntax("mlir", "mlir", MlirSyntax.class::isInstance, MlirSyntax::new),
          of("gimple", "gimple", GimpleSyntax.INSTANCE),
          of("rtl", "rtl", RtlSyntax.INSTANCE),
          of("rust-mir", "mir", FileSplitter.syntaxOf("any.mir")),
          of("go-ssa", "ssa", FileSplitter.syntaxOf("any.ssa")),
          of("tvm", "py", FileSplitter.syntaxOf("any.py")));

  static StoredSyntax of(Syntax syntax) {
    for (StoredSyntax each : ALL) {
      if (each.is.test(syntax)) {
        return each;
      }
    }
    return TEXT;
  }

  /** A name from a later release gives plain text. */
  static StoredSyntax named(String name) {
    return ALL.stream().filter(each -> each.name.equals(name)).findFirst().orElse(TEXT);
  }

  private static StoredSyntax of(String name, String extension, Syntax only) {
    return new StoredSyntax(name, extension, only::equals, () -> only);
  }

  private static Syntax renumberedMlir() {
    MlirSyntax syntax = new MlirSyntax();
    syntax.markUnsteady();
    return syntax;
  }
}

package dev.flipbook.cli;

import dev.flipbook.driver.Inputs;
import dev.flipbook.driver.Language;
import dev.flipbook.driver.PipelineChoice;
import dev.flipbook.frontend.Compilation;
import dev.flipbook.frontend.JavaFrontend;
import dev.flipbook.frontend.LeftOut;
import dev.flipbook.ir.IrModule;
import dev.flipbook.pipeline.Pass;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The input of the commands that are for the small IR alone, and that say what was left out. */
record SmallIrInput(IrModule module, List<LeftOut> leftOut) {
  /** Returns the files that are Java. Unlike IR, a result must never replace one. */
  static List<Path> javaFiles(List<String> files) {
    return Inputs.sources(language(), files);
  }

  private static Language<IrModule> language() {
    return Language.ofClass(IrModule.class.getName());
  }

  static Pass<IrModule> pipeline(PipelineChoice choice) {
    return choice.pipeline(choice.<IrModule>language(IrModule.class.getName()));
  }

  static SmallIrInput read(List<String> files, Charset charset) {
    Language<IrModule> language = language();
    List<Path> java = Inputs.sources(language, files);
    SmallIrInput compiled = java.isEmpty() ? null : compile(java, charset);
    List<IrModule> modules =
        new ArrayList<>(compiled == null ? List.of() : List.of(compiled.module));
    for (String file : files) {
      if (language.frontendOf(file).isEmpty()) {
        modules.add(new Inputs(charset, false).read(language, List.of(file)));
      }
    }
    return new SmallIrInput(
        language.link(modules, files), compiled == null ? List.of() : compiled.leftOut);
  }

  static SmallIrInput compile(List<Path> java, Charset charset) {
    WarmUp.await();
    Compilation compilation = JavaFrontend.compile(java, charset);
    return new SmallIrInput(compilation.module(), compilation.leftOut());
  }

  /** Says on standard error how many methods were left out, and if asked, why. */
  void reportLeftOut(boolean verbose) {
    if (verbose) {
      leftOut.forEach(System.err::println);
    }
    if (!leftOut.isEmpty()) {
      System.err.println(
          "note: "
              + leftOut.size()
              + (leftOut.size() == 1 ? " method" : " methods")
              + " left out, "
              + module.functions().size()
              + " compiled"
              + (verbose ? "" : "; --verbose says why"));
    }
  }
}

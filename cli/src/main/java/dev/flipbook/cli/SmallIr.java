package dev.flipbook.cli;

import dev.flipbook.ir.IrModule;
import dev.flipbook.passes.Passes;
import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassProvider;
import dev.flipbook.pipeline.SourceReader;
import dev.flipbook.targets.c.CEmitter;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives the driver the small IR's pipeline, Java and C, as any plugin would for its own IR. */
final class SmallIr {
  private SmallIr() {}

  /** ServiceLoader needs a public class. Inside this one, users can't name it. */
  public static final class Provider implements PassProvider<IrModule> {
    /** Made by ServiceLoader. */
    public Provider() {}

    @Override
    public Class<IrModule> type() {
      return IrModule.class;
    }

    @Override
    public List<Pass<IrModule>> passes() {
      return List.of();
    }

    @Override
    public Optional<Pass<IrModule>> defaultPipeline() {
      return Optional.of(Passes.pipeline());
    }

    @Override
    public List<SourceReader<IrModule>> sourceReaders() {
      return List.of(new Java());
    }

    @Override
    public Map<String, Lowering<IrModule, String>> backends() {
      return Map.of("c", CEmitter.lowering());
    }

    @Override
    public Optional<IrModule> link(List<IrModule> modules) {
      return Optional.of(
          new IrModule(
              modules.stream().flatMap(module -> module.tables().stream()).toList(),
              modules.stream().flatMap(module -> module.functions().stream()).toList()));
    }
  }

  private static final class Java implements SourceReader<IrModule> {
    @Override
    public String extension() {
      return "java";
    }

    @Override
    public IrModule compile(SourceReader.Sources sources) {
      SmallIrInput compiled = SmallIrInput.compile(sources.files(), sources.charset());
      compiled.reportLeftOut(sources.isVerbose());
      return compiled.module();
    }
  }
}

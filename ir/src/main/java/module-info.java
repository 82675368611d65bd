/** The small IR: its nodes, text form, verifier, interpreter and rewriter. */
@SuppressWarnings({"module"})
module dev.flipbook.ir {
  requires static org.jspecify;
  requires transitive dev.flipbook.pipeline;

  exports dev.flipbook.ir;
  exports dev.flipbook.ir.internal to
      dev.flipbook.frontend,
      dev.flipbook.passes,
      dev.flipbook.targets;

  provides dev.flipbook.pipeline.IrAdapter with
      dev.flipbook.ir.internal.FuncAdapter,
      dev.flipbook.ir.internal.ModuleAdapter;
}

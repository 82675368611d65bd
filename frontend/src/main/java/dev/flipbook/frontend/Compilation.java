package dev.flipbook.frontend;

import dev.flipbook.ir.IrModule;
import java.util.List;

/** What came of compiling Java source. */
public final class Compilation {
  private final IrModule module;
  private final List<LeftOut> leftOut;

  Compilation(IrModule module, List<LeftOut> leftOut) {
    this.module = module;
    this.leftOut = List.copyOf(leftOut);
  }

  /** Returns the methods that compiled, and the tables and library functions that they use. */
  public IrModule module() {
    return module;
  }

  /** Returns the methods that did not compile, in the order of the source. */
  public List<LeftOut> leftOut() {
    return leftOut;
  }
}

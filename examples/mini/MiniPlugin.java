package mini;

import static mini.FunctionPasses.*;

import dev.flipbook.pipeline.*;
import mini.Mod.Fn;

/** All that Flipbook is told about this compiler. Each line turns on more tools. */
public final class MiniPlugin extends PassPlugin {
  public MiniPlugin() {
    IrAdapter<Mod> adapter =
        IrAdapter.builder(Mod.class)
            .extension("mir")
            .renamable("%\\d+", "\\bb\\d+\\b")
            .controlFlow(
                "^(?<label>\\w+):",
                "^ +(?<ends>jump) (?<jump>\\w+)",
                "^ +(?<ends>branch) \\S+ (?<then>\\w+) (?<else>\\w+)",
                "^ +(?<ends>return) ")
            .units(Mod::functions, Fn::name)
            .parser(Tools::parse)
            .verifier(Tools::verify)
            .runner(Tools::run)
            .shrinker(Tools::shrink)
            .build();
    offer(adapter)
        .source("mini", (file, text) -> new Frontend(file, text).module())
        .passes(Mini.INLINE)
        .nesting("function", Fn.class, Mini::eachFunction)
        .byDefault(Mini.OPTIMIZE);
    offer(IrAdapter.builder(Fn.class).copier(Tools::copy).build())
        .passes(FOLD, PROPAGATE, DCE, HOIST, BRANCHES);
  }
}

package mini;

import dev.flipbook.pipeline.IrAdapter;
import java.util.*;
import mini.Mod.*;

/** Tells Flipbook about one function. It can't be run alone, so the checks use its module. */
public final class FnAdapter implements IrAdapter.Copying<Fn> {
  @Override
  public Class<Fn> type() {
    return Fn.class;
  }

  @Override
  public String extension() {
    return "mir";
  }

  @Override
  public List<String> renamable() {
    return new ModAdapter().renamable();
  }

  @Override
  public List<String> controlFlow() {
    return new ModAdapter().controlFlow();
  }

  @Override
  public String print(Fn fn) {
    return fn.toString();
  }

  @Override
  public Fn copy(Fn fn) {
    Map<String, List<Inst>> blocks = new LinkedHashMap<>(fn.blocks());
    blocks.replaceAll((label, block) -> new ArrayList<>(block));
    return new Fn(fn.name(), fn.parameters(), blocks);
  }
}

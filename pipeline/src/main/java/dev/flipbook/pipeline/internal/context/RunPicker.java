package dev.flipbook.pipeline.internal.context;

import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.Needs;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import java.util.List;
import java.util.regex.Pattern;

/** The key {@code run}: picks the named runs that are watched, and says so at exit if none was. */
public final class RunPicker implements PassInstrument {
  public static final String KEY = "run";

  private final List<String> given;
  private final List<Pattern> patterns;
  private volatile boolean pickedAny;

  public RunPicker(Flags flags) {
    this.given = flags.values(KEY);
    this.patterns =
        given.stream()
            .map(text -> Flags.NONE.with(KEY, text).value(KEY, Pattern::compile).orElseThrow())
            .toList();
  }

  boolean picks(String name) {
    boolean picked =
        given.contains(name) || patterns.stream().anyMatch(each -> each.matcher(name).matches());
    if (picked) {
      pickedAny = true;
    }
    return picked;
  }

  @Override
  public Needs needs() {
    return Needs.NOTHING.sumsOnly();
  }

  @Override
  public void exitContext(PassContext context) {
    if (!pickedAny) {
      context.warn("nothing was watched: no named run matched " + String.join(" or ", given));
    }
  }
}

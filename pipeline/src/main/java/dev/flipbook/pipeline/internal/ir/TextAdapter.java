package dev.flipbook.pipeline.internal.ir;

import dev.flipbook.pipeline.IrAdapter;
import java.util.List;
import java.util.stream.Stream;

/** The adapter for a {@code String} IR, which shrinks by losing lines. */
public final class TextAdapter implements IrAdapter.Parsing<String>, IrAdapter.Shrinking<String> {
  @Override
  public Class<String> type() {
    return String.class;
  }

  @Override
  public String print(String ir) {
    return ir;
  }

  @Override
  public boolean isImmutable() {
    return true;
  }

  @Override
  public String parse(String text, String origin) {
    return text;
  }

  @Override
  public Stream<String> shrink(String ir) {
    List<String> lines = ir.isEmpty() ? List.of() : List.of(ir.split("(?<=\n)"));
    return IrAdapter.Shrinking.cuts(lines).map(kept -> String.join("", kept));
  }
}

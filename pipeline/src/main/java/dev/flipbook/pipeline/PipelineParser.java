package dev.flipbook.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads the notation of {@link PassCatalog}. */
final class PipelineParser<T> {
  private static final int DEEPEST = 100;
  private static final Option<Integer> MAX =
      Option.ofInt("max", Fixpoint.DEFAULT_BOUND, 1, 1_000_000);

  private final PassCatalog<T> catalog;
  private final String text;
  private final String origin;
  private int position;

  private record Setting(int offset, String name, String value) {}

  PipelineParser(PassCatalog<T> catalog, String text, String origin) {
    this.catalog = catalog;
    this.text = text;
    this.origin = origin;
  }

  Pass<T> parse() {
    List<Pass<T>> members = text.isBlank() ? List.of() : list(0);
    if (skipSpaces() < text.length()) {
      throw error(position, "expected ',' or the end");
    }
    return Sequential.of("passes", members);
  }

  private List<Pass<T>> list(int depth) {
    List<Pass<T>> members = new ArrayList<>();
    do {
      members.add(member(depth));
    } while (accept(','));
    return members;
  }

  private Pass<T> member(int depth) {
    int start = skipSpaces();
    String name = word("a pass name");
    List<Setting> settings = settings();
    if (name.equals("fixpoint")) {
      return fixpoint(start, settings, depth);
    }
    Pass<T> pass = located(start, () -> catalog.get(name));
    for (Setting setting : settings) {
      Pass<T> unset = pass;
      pass = located(setting.offset, () -> unset.with(setting.name, setting.value));
    }
    return pass;
  }

  private Pass<T> fixpoint(int start, List<Setting> settings, int depth) {
    if (depth == DEEPEST) {
      throw error(start, "groups nest deeper than the limit of " + DEEPEST);
    }
    int bound = MAX.defaultValue();
    for (Setting setting : settings) {
      if (!setting.name.equals(MAX.name())) {
        throw error(setting.offset, "fixpoint has no option '" + setting.name + "'; it takes max");
      }
      bound = located(setting.offset, () -> MAX.parse(setting.value));
    }
    expect('(');
    List<Pass<T>> members = list(depth + 1);
    expect(')');
    return Fixpoint.of("fixpoint", members).withBound(bound);
  }

  private List<Setting> settings() {
    List<Setting> settings = new ArrayList<>();
    if (accept('{') && !accept('}')) {
      do {
        int start = skipSpaces();
        String name = word("an option name");
        expect('=');
        settings.add(new Setting(start, name, word("a value")));
      } while (accept(','));
      expect('}');
    }
    return settings;
  }

  private String word(String what) {
    int start = skipSpaces();
    while (position < text.length() && ",(){}=".indexOf(text.charAt(position)) < 0) {
      position++;
    }
    if (position == start) {
      throw error(start, "expected " + what);
    }
    return text.substring(start, position).strip();
  }

  private void expect(char expected) {
    if (!accept(expected)) {
      throw error(position, "expected '" + expected + "'");
    }
  }

  private boolean accept(char expected) {
    boolean found = skipSpaces() < text.length() && text.charAt(position) == expected;
    position += found ? 1 : 0;
    return found;
  }

  private int skipSpaces() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    return position;
  }

  private <V> V located(int offset, Supplier<V> work) {
    try {
      return work.get();
    } catch (InputException | IllegalArgumentException e) {
      throw error(offset, String.valueOf(e.getMessage()));
    }
  }

  private InputException error(int offset, String problem) {
    return InputException.at(origin, text, offset, problem);
  }
}

package dev.flipbook.pipeline.internal.notation;

import dev.flipbook.pipeline.Conversion;
import dev.flipbook.pipeline.Fixpoint;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.Nesting;
import dev.flipbook.pipeline.Option;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassCatalog;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.pipeline.internal.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads the notation of {@link PassCatalog}. */
public final class PipelineParser {
  private static final int DEEPEST = 100;
  private static final Option<Integer> MAX = Option.ofInt("max", 1, 1, 1_000_000);
  private static final Option<Boolean> FAIL = Option.ofBoolean("fail", false);

  private final String text;
  private final String origin;
  private int position;
  private int depth;

  private record Setting(int offset, String name, String value) {}

  public PipelineParser(String text, String origin) {
    this.text = text;
    this.origin = origin;
  }

  public <T> Pass<T> parse(PassCatalog<T> catalog) {
    List<Pass<T>> members = text.isBlank() ? List.of() : list(catalog);
    expectTheEnd();
    return Sequential.of("passes", members);
  }

  /** The catalog that a lowering leads to is that of its target, so each stage fits the next. */
  @SuppressWarnings("unchecked")
  public <T> Conversion<T> parseAcross(PassCatalog<T> first, Class<T> type) {
    PassCatalog<Object> catalog = (PassCatalog<Object>) first;
    Class<Object> target = (Class<Object>) type;
    List<Lowering<Object, Object>> stages = new ArrayList<>();
    List<Pass<Object>> members = new ArrayList<>();
    for (boolean more = !text.isBlank(); more; more = accept(',')) {
      int start = skipSpaces();
      Conversion<Object> conversion = catalog.conversion(word("a pass name")).orElse(null);
      if (conversion == null) {
        position = start;
        members.add(member(catalog));
        continue;
      }
      if (!settings().isEmpty()) {
        throw error(start, conversion.lowering().name() + " takes no options");
      }
      if (!members.isEmpty()) {
        stages.add(Sequential.of("passes", members));
        members.clear();
      }
      stages.add((Lowering<Object, Object>) conversion.lowering());
      target = (Class<Object>) conversion.target();
      catalog = PassCatalog.load(target);
    }
    expectTheEnd();
    if (!members.isEmpty() || stages.isEmpty()) {
      stages.add(Sequential.of("passes", members));
    }
    return (Conversion<T>)
        Conversion.of(stages.stream().reduce(Lowering::then).orElseThrow(), target);
  }

  private void expectTheEnd() {
    if (skipSpaces() < text.length()) {
      throw error(position, "expected ',' or the end");
    }
  }

  /** Reads the members of a group, with their brackets. */
  private <T> List<Pass<T>> members(PassCatalog<T> catalog) {
    if (depth++ == DEEPEST) {
      throw error(position, "groups nest deeper than the limit of " + DEEPEST);
    }
    expect('(');
    List<Pass<T>> members = list(catalog);
    expect(')');
    depth--;
    return members;
  }

  private <T> List<Pass<T>> list(PassCatalog<T> catalog) {
    List<Pass<T>> members = new ArrayList<>();
    do {
      members.add(member(catalog));
    } while (accept(','));
    return members;
  }

  private <T> Pass<T> member(PassCatalog<T> catalog) {
    int start = skipSpaces();
    String name = word("a pass name");
    List<Setting> settings = settings();
    if (name.equals("fixpoint")) {
      return fixpoint(catalog, settings);
    }
    if (text.startsWith("(", skipSpaces())) {
      return nested(catalog, start, name, settings);
    }
    Pass<T> pass = located(start, () -> catalog.get(name));
    for (Setting setting : settings) {
      Pass<T> unset = pass;
      pass = located(setting.offset, () -> unset.with(setting.name, setting.value));
    }
    return pass;
  }

  private <T> Pass<T> fixpoint(PassCatalog<T> catalog, List<Setting> settings) {
    Integer bound = null;
    boolean fails = FAIL.defaultValue();
    for (Setting setting : settings) {
      if (setting.name.equals(MAX.name())) {
        bound = located(setting.offset, () -> MAX.parse(setting.value));
      } else if (setting.name.equals(FAIL.name())) {
        fails = located(setting.offset, () -> FAIL.parse(setting.value));
      } else {
        throw error(
            setting.offset, "fixpoint has no option '" + setting.name + "'; it takes max, fail");
      }
    }
    Fixpoint<T> fixpoint = Fixpoint.of("fixpoint", members(catalog));
    fixpoint = bound == null ? fixpoint : fixpoint.withBound(bound);
    return fails ? fixpoint.failingAtBound() : fixpoint;
  }

  private <T> Pass<T> nested(
      PassCatalog<T> catalog, int start, String name, List<Setting> settings) {
    List<String> known = new ArrayList<>(List.of("fixpoint"));
    for (Nesting<T> nesting : catalog.nestings()) {
      if (nesting.name().equals(name)) {
        if (!settings.isEmpty()) {
          throw error(settings.get(0).offset, name + " takes no options");
        }
        PassCatalog<?> inside = nesting.catalog();
        if (inside.passes().isEmpty() && inside.nestings().isEmpty()) {
          throw error(
              position,
              name
                  + "(...) has no passes: list a second PassProvider, for the class of one "
                  + name);
        }
        return nesting.around(members(inside));
      }
      known.add(nesting.name());
    }
    for (Conversion<T> conversion : catalog.conversions()) {
      if (PassCatalog.load(conversion.target()).nestings().stream()
          .anyMatch(each -> each.name().equals(name))) {
        throw error(
            start,
            name
                + "(...) works on a "
                + conversion.target().getSimpleName()
                + ": put "
                + conversion.lowering().name()
                + " before it");
      }
    }
    throw error(start, "unknown group '" + name + "'" + Spelling.hint(name, known));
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

package dev.flipbook.listing;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A text as a renaming sees it. Each line is a shape, which is a hash of all but its names, and the
 * names that it mentions. Names are numbered from 0, and no two units share one.
 */
final class Tokens implements Syntax.Scan {
  private static final long START = 0x2545_F491_4F6C_DD1DL;
  private static final long NAME = 0x5851_F42D_4C95_7F2DL;

  final long[] shapes;

  /** The lines that hold nothing but decoration. */
  final BitSet ignored = new BitSet();

  /** Line {@code i} has the mentions from {@code starts[i]} up to {@code starts[i + 1]}. */
  private final int[] starts;

  private int[] mentions;
  private int mentionCount;
  private final List<Name> names = new ArrayList<>();
  private LongIntMap bindings;
  private final Deque<Name> scoped = new ArrayDeque<>();
  private final @Nullable Consumer<String> speller;
  private int line;
  private long shape;
  private long unit;

  private static final class Name {
    final long spelling;
    final int depth;
    int definition;
    boolean defined;
    boolean renamable;
    boolean gone;

    Name(long spelling, int depth, int line) {
      this.spelling = spelling;
      this.depth = depth;
      this.definition = line;
    }
  }

  /** Returns the text of each name, by its number. A name that can't be renamed has none. */
  static List<String> spellings(List<Section> sections) {
    List<String> texts = new ArrayList<>();
    Tokens tokens = new Tokens(sections, Mask.RENAMES, texts::add);
    for (int name = 0; name < texts.size(); name++) {
      texts.set(name, tokens.names.get(name).renamable ? texts.get(name) : "");
    }
    return texts;
  }

  Tokens(List<Section> sections, Mask mask) {
    this(sections, mask, null);
  }

  private Tokens(List<Section> sections, Mask mask, @Nullable Consumer<String> speller) {
    this.speller = speller;
    int size = sections.stream().mapToInt(Section::lineCount).sum();
    shapes = new long[size];
    starts = new int[size + 1];
    mentions = new int[2 * size + 1];
    bindings = new LongIntMap(size / 2);
    for (Section section : sections) {
      unit = section.unit().hashCode();
      for (String text : section.lines()) {
        String steady = section.syntax().steady(mask.apply(text));
        shape = START;
        if (steady != null) {
          section.syntax().scan(steady, this);
        }
        if (shape == START && (steady == null || !steady.isBlank())) {
          ignored.set(line);
        }
        shapes[line++] = shape;
        starts[line] = mentionCount;
      }
    }
    bindings = new LongIntMap(0); // A large text needs the room for what follows.
    foldFixedNames();
  }

  @Override
  public void text(String text, int from, int to) {
    shape = Words.hash(shape, text, from, to);
  }

  @Override
  public void name(String text, int from, int to, Syntax.Role role, int depth) {
    long spelling = Words.hash(START, text, from, to);
    int id = bindings.get(spelling + unit);
    boolean fresh = id < 0 || names.get(id).gone;
    if (fresh) {
      id = names.size();
      names.add(new Name(spelling, depth, line));
      bindings.put(spelling + unit, id);
      if (speller != null) {
        speller.accept(text.substring(from, to));
      }
      if (depth > 0) {
        scoped.push(names.get(id));
      }
    }
    Name name = names.get(id);
    if (!name.defined
        && (role == Syntax.Role.DEFINES || (fresh && role == Syntax.Role.INTRODUCES))) {
      name.defined = true;
      name.definition = line;
    }
    name.renamable |= name.defined || role == Syntax.Role.USES;
    mentions =
        mentions.length > mentionCount ? mentions : Arrays.copyOf(mentions, 2 * mentionCount + 1);
    mentions[mentionCount++] = id;
    shape = Words.mix(shape, NAME);
  }

  @Override
  public void leave(int depth) {
    while (!scoped.isEmpty() && scoped.getFirst().depth > depth) {
      scoped.pop().gone = true;
    }
  }

  /** A name that turned out not to be renamable becomes part of the shape of its lines. */
  private void foldFixedNames() {
    int kept = 0;
    for (int i = 0, from = 0; i < shapes.length; i++) {
      for (int at = from; at < starts[i + 1]; at++) {
        Name name = names.get(mentions[at]);
        if (name.renamable) {
          mentions[kept++] = mentions[at];
        } else {
          shapes[i] = Words.mix(shapes[i], name.spelling + at - from);
        }
      }
      from = starts[i + 1];
      starts[i + 1] = kept;
    }
  }

  int nameCount() {
    return names.size();
  }

  int mentionsOn(int index) {
    return starts[index + 1] - starts[index];
  }

  int mention(int index, int ordinal) {
    return mentions[starts[index] + ordinal];
  }

  /** Returns the line that defines a name, or else the first that mentions it. */
  int definition(int name) {
    return names.get(name).definition;
  }

  long spelling(int name) {
    return names.get(name).spelling;
  }

  /** Returns the first name that is spelt so, or -1. */
  int find(String text) {
    long spelling = Words.hash(START, text, 0, text.length());
    return IntStream.range(0, names.size())
        .filter(i -> names.get(i).renamable && names.get(i).spelling == spelling)
        .findFirst()
        .orElse(-1);
  }

  /**
   * Returns for each line a key that no renaming changes: its shape, with the definitions of what
   * it uses. A deep key takes in their operands too, and so on, as value numbering does.
   */
  long[] keys(boolean deep) {
    long[] keys = new long[shapes.length];
    for (int i = 0; i < keys.length; i++) {
      long key = shapes[i];
      for (int at = starts[i]; at < starts[i + 1]; at++) {
        int definition = definition(mentions[at]);
        if (definition == 0) {
          // Parameters are numbered first, and stay what they are when their line changes.
          key = Words.mix(key, mentions[at]);
        } else if (definition != i) {
          key = Words.mix(key + 1, deep && definition < i ? keys[definition] : shapes[definition]);
        }
      }
      keys[i] = key;
    }
    return keys;
  }
}

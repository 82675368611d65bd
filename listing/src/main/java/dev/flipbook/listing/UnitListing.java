package dev.flipbook.listing;

import static java.util.Objects.requireNonNull;

import dev.flipbook.listing.Scan.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The text of one unit, parsed into blocks, lines and names.
 *
 * <p>A long log has millions of lines, so this holds numbers, and makes a {@link Line} or a {@link
 * Block} only when asked. A line is its <i>shape</i>, a hash of all its text but the names, and its
 * <i>mentions</i> of names. Names are numbered from 0, in the order in which they first appear.
 */
public final class UnitListing {
  private static final long START = 0x2545_F491_4F6C_DD1DL;
  private static final long NAME = 0x5851_F42D_4C95_7F2DL;
  private static final int ROLE_BITS = 2;
  private static final int DEFINITION = 1;
  private static final int JUMP = 2;

  private final List<Section> sections;
  private final Lines text;
  private final Mask mask;
  private final long[] shapes;
  private final long[] operations;
  private final int[] constants;
  private final BitSet decoration = new BitSet();

  /** Line {@code i} has the mentions from {@code starts[i]} up to {@code starts[i + 1]}. */
  private final int[] starts;

  /** Each is a name's number, above the bits that say what the line does with it. */
  private int[] mentions;

  private final List<Name> names = new ArrayList<>();

  /** The lines on which blocks start, and those from which control does not fall through. */
  private final BitSet labels = new BitSet();

  private final BitSet blockEnds = new BitSet();
  private final BitSet tests = new BitSet();

  /** By line: what a label says, and what the block after a signature is called. */
  private final Map<Integer, String> labelTexts = new HashMap<>(0);

  private final Map<Integer, String> entryNames = new HashMap<>(0);

  /** The mentions that are only taken for jumps. They are edges if the syntax names no jumps. */
  private final BitSet inferredJumps = new BitSet();

  private boolean namesJumps;

  @SuppressWarnings("NullableOptional") // It is null until someone asks.
  private volatile @Nullable Optional<List<Block>> blocks;

  /** For each line, the name of the block that starts on it plus one, or 0. */
  private final int[] labelNames;

  private long @Nullable [] identities;

  private @Nullable List<String> spellings;

  private static final class Name {
    final long spelling;
    final int depth;
    final Syntax.Naming naming;
    int definition = -1;
    boolean introduced;
    boolean redefined;
    boolean outOfScope;

    Name(long spelling, int depth, Syntax.Naming naming) {
      this.spelling = spelling;
      this.depth = depth;
      this.naming = naming;
    }
  }

  /** Parses sections. If they are of several units, no two of those share a name. */
  public UnitListing(List<Section> sections, Mask mask) {
    this(sections, mask, null);
  }

  private UnitListing(List<Section> sections, Mask mask, @Nullable List<String> spellings) {
    this.sections = sections;
    this.text = new Lines(sections);
    this.mask = mask;
    this.spellings = spellings;
    this.shapes = new long[text.size()];
    this.operations = new long[shapes.length];
    this.labelNames = new int[shapes.length];
    this.constants = new int[shapes.length];
    this.starts = new int[shapes.length + 1];
    this.mentions = new int[3 * shapes.length + 1];
    new Parser().parse();
  }

  /** Parses sections for a caller that will ask how the names are spelt. */
  public static UnitListing withSpellings(List<Section> sections, Mask mask) {
    return new UnitListing(sections, mask, new ArrayList<>());
  }

  /** Returns the number of lines. */
  public int size() {
    return shapes.length;
  }

  public Line line(int index) {
    List<String> defines = new ArrayList<>();
    List<String> uses = new ArrayList<>();
    for (int at = starts[index]; at < starts[index + 1]; at++) {
      (isDefinition(at) ? defines : uses).add(spelling(nameAt(at)));
    }
    return new Line(text.get(index), defines, uses, text.location(index));
  }

  /**
   * Returns the blocks, the entry first, or nothing if the syntax can't tell them. A signature and
   * declarations lie in none. A jump to a block that the text does not hold is left out.
   */
  public Optional<List<Block>> blocks() {
    Optional<List<Block>> known = blocks;
    if (known == null) {
      known = size() == 0 ? Optional.of(List.of()) : sections.get(0).syntax().blocks(this);
      blocks = known;
    }
    return known;
  }

  /** Returns whether any line is a label, and not merely a signature. */
  boolean hasLabels() {
    return labels.cardinality() > entryNames.size();
  }

  /** Returns the blocks as the syntax has scanned their labels, jumps and ends. */
  public List<Block> scannedBlocks() {
    int[] blockOf = blockOfEachLine();
    int skipped = 0;
    List<Block> blocks = new ArrayList<>();
    for (int from = 0, to; from < size(); from = to) {
      int next = labels.nextSetBit(from + 1);
      to = next < 0 ? size() : next;
      boolean ends = blockEnds.previousSetBit(to - 1) >= from;
      boolean labelled = labels.get(from) && !entryNames.containsKey(from);
      if (blocks.isEmpty() && !labelled && !ends) {
        skipped++;
        continue;
      }
      List<Integer> successors = new ArrayList<>();
      for (int at = starts[from]; at < starts[to]; at++) {
        int target = isJump(at) && !(namesJumps && inferredJumps.get(at)) ? nameAt(at) : -1;
        if (target >= 0 && definition(target) >= 0 && blockOf[definition(target)] >= skipped) {
          successors.add(blockOf[definition(target)] - skipped);
        }
      }
      if (to < size() && !ends) {
        successors.add(blocks.size() + 1);
      }
      int first = entryNames.containsKey(from) && from + 1 < to ? from + 1 : from;
      int end = Block.trimmed(text, first, to);
      blocks.add(
          new Block(
              labelled ? labelTexts.getOrDefault(from, "") : entryNames.getOrDefault(from, ""),
              first,
              end,
              successors,
              tests.previousSetBit(to - 1) >= from ? Block.Exit.CONDITION : Block.Exit.PLAIN));
    }
    return blocks;
  }

  /** Returns how many names the text mentions. */
  public int nameCount() {
    return names.size();
  }

  /** Returns the first line that defines a name, or -1 if none does. */
  public int definition(int name) {
    return names.get(name).definition;
  }

  /** Returns a name's text. To keep that of all would be slow, so the first call parses again. */
  public String spelling(int name) {
    if (spellings == null) {
      spellings = withSpellings(sections, mask).spellings;
    }
    return requireNonNull(spellings).get(name);
  }

  /** Returns the first name that is spelt so and that the text defines, or -1. */
  public int find(String wanted) {
    long hash = Words.hash(START, wanted, 0, wanted.length());
    for (int name = 0; name < names.size(); name++) {
      if (spellingHash(name) == hash && definition(name) >= 0) {
        return name;
      }
    }
    return -1;
  }

  /** Returns a hash of all of a line's text but its names and its decoration. */
  public long shape(int line) {
    return shapes[line];
  }

  /** Returns the names that a line uses, in order. */
  public int[] uses(int line) {
    return IntStream.range(starts[line], starts[line + 1])
        .filter(at -> !isDefinition(at))
        .map(this::nameAt)
        .toArray();
  }

  /** Returns the names that a line defines or uses, in order. */
  public int[] mentions(int line) {
    int[] found = new int[mentionCount(line)];
    Arrays.setAll(found, k -> nameAt(starts[line] + k));
    return found;
  }

  /** Returns whether a line holds nothing but decoration, such as a debug record. */
  public boolean isDecoration(int line) {
    return decoration.get(line);
  }

  public Lines text() {
    return text;
  }

  // What a matching reads.

  long[] shapes() {
    return shapes;
  }

  BitSet decoration() {
    return decoration;
  }

  /** Returns what a line must share with its partner; 0 if it is blank, or decoration. */
  public long operation(int line) {
    return operations[line];
  }

  /** Returns a hash of the constant operands that the syntax named. */
  int constants(int line) {
    return constants[line];
  }

  /** Returns what the compiler printed to identify a line, or 0. */
  long identity(int line) {
    return identities == null ? 0 : identities[line];
  }

  boolean hasIdentities() {
    return identities != null;
  }

  public boolean isLabel(int line) {
    return labels.get(line);
  }

  int firstMention(int line) {
    return starts[line];
  }

  int mentionCount(int line) {
    return starts[line + 1] - starts[line];
  }

  int nameAt(int mention) {
    return mentions[mention] >> ROLE_BITS;
  }

  boolean isDefinition(int mention) {
    return (mentions[mention] & DEFINITION) != 0;
  }

  boolean isJump(int mention) {
    return (mentions[mention] & JUMP) != 0;
  }

  public long spellingHash(int name) {
    return names.get(name).spelling;
  }

  Syntax.Naming naming(int name) {
    return names.get(name).naming;
  }

  /** Returns whether a name is defined merely by its first mention. */
  boolean isIntroduced(int name) {
    return names.get(name).introduced;
  }

  /** Returns whether several lines define a name, as they may where the IR is not in SSA form. */
  boolean isRedefined(int name) {
    return names.get(name).redefined;
  }

  /** Returns the name of the block that starts on a line, or -1 if nothing mentions it. */
  int labelOn(int line) {
    return labelNames[line] - 1;
  }

  int[] blockOfEachLine() {
    int[] blocks = new int[size()];
    for (int line = 1; line < blocks.length; line++) {
      blocks[line] = blocks[line - 1] + (labels.get(line) ? 1 : 0);
    }
    return blocks;
  }

  /** Fills in the listing, as a syntax scans its lines. */
  private final class Parser implements Scan {
    private final LongIntMap bindings = new LongIntMap(size());
    private final List<Name> scoped = new ArrayList<>();
    private final Map<Long, Integer> entries = new HashMap<>(0);
    private final Set<String> declared = new HashSet<>(0);
    private Syntax syntax = Syntax.USUAL;
    private long unit;
    private int line;
    private int count;
    private long shape;
    private long operation;

    void parse() {
      for (Section section : sections) {
        syntax = section.syntax();
        unit = section.unit().hashCode();
        for (String whole : section.lines()) {
          String steady = mask.steady(whole, syntax);
          shape = START;
          operation = START;
          if (steady != null) {
            syntax.scan(steady, this);
          }
          identify(mask.twoRuns() ? 0 : syntax.identity(whole));
          if (shape == START && (steady == null || !steady.isBlank())) {
            decoration.set(line);
          }
          shapes[line] = shape;
          operations[line] = shape == START ? 0 : operation == START ? shape : operation;
          starts[++line] = count;
        }
      }
      entries.forEach(this::defineEntry);
      mergeUndefined();
      if (!labels.isEmpty()) {
        findJumps();
      }
    }

    /** A name that nothing defines is its spelling, in whichever scope it is mentioned. */
    private void mergeUndefined() {
      LongIntMap first = new LongIntMap(0);
      for (int at = 0; at < count; at++) {
        if (definition(nameAt(at)) < 0) {
          long spelling = spellingHash(nameAt(at));
          if (first.get(spelling) < 0) {
            first.put(spelling, nameAt(at));
          }
          mentions[at] += (first.get(spelling) - nameAt(at)) << ROLE_BITS;
        }
      }
    }

    /** A line that defines nothing and names a block can only be a jump to it. */
    private void findJumps() {
      for (int each = 0; each < size(); each++) {
        int first = starts[each];
        for (int at = first; at < starts[each + 1] && !isDefinition(first); at++) {
          int definition = definition(nameAt(at));
          if (definition >= 0 && isLabel(definition) && labelOn(definition) == nameAt(at)) {
            inferredJumps.set(at, !isJump(at));
            mentions[at] |= JUMP;
          }
        }
      }
    }

    /** An entry block has its implied name only if no line defines that name itself. */
    private void defineEntry(long key, int entryLine) {
      int name = bindings.get(key);
      if (name >= 0 && definition(name) < 0) {
        names.get(name).definition = entryLine;
        labelNames[entryLine] = name + 1;
      }
    }

    @Override
    public void text(String whole, int from, int to) {
      shape = Words.hash(shape, whole, from, to);
    }

    @Override
    public void operation(String whole, int from, int to) {
      operation = Words.hash(operation + 1, whole, from, to);
    }

    @Override
    public void name(String whole, int from, int to, Role role, int depth) {
      long spelling = Words.hash(START, whole, from, to);
      int id = bindings.get(spelling + unit);
      boolean fresh = id < 0 || names.get(id).outOfScope;
      if (fresh) {
        id = names.size();
        names.add(new Name(spelling, depth, syntax.naming(whole, from, to)));
        bindings.put(spelling + unit, id);
        if (spellings != null) {
          spellings.add(whole.substring(from, to));
        }
        if (depth > 0) {
          scoped.add(names.get(id));
        }
      }
      boolean defines =
          role == Role.DEFINES || role == Role.LABELS || (fresh && role == Role.INTRODUCES);
      if (defines) {
        Name name = names.get(id);
        name.introduced |= role == Role.INTRODUCES;
        name.redefined |= name.definition >= 0 && name.definition != line;
        name.definition = name.definition < 0 ? line : name.definition;
      }
      if (role == Role.LABELS) {
        labels.set(line);
        labelNames[line] = id + 1;
        labelTexts.put(line, whole.substring(from, to));
      }
      namesJumps |= role == Role.JUMPS;
      if (count == mentions.length) {
        mentions = Arrays.copyOf(mentions, 2 * count);
      }
      mentions[count++] = id << ROLE_BITS | (defines ? DEFINITION : role == Role.JUMPS ? JUMP : 0);
      shape = Words.mix(shape, NAME);
    }

    @Override
    public void constant(String whole, int from, int to) {
      constants[line] += Long.hashCode(Words.hash(START, whole, from, to));
    }

    @Override
    public void leave(int depth) {
      while (!scoped.isEmpty() && scoped.get(scoped.size() - 1).depth > depth) {
        scoped.remove(scoped.size() - 1).outOfScope = true;
      }
    }

    @Override
    public void entry(String name) {
      labels.set(line);
      entryNames.put(line, name);
      entries.put(Words.hash(START, name, 0, name.length()) + unit, line);
    }

    @Override
    public void endsBlock() {
      blockEnds.set(line);
    }

    @Override
    public void tests() {
      tests.set(line);
    }

    @Override
    public void declare(String variable) {
      declared.add(variable);
    }

    /** A part of a unit may lack the declarations. */
    @Override
    public boolean isDeclared(String variable) {
      return declared.isEmpty() || declared.contains(variable);
    }

    private void identify(long identity) {
      if (identity != 0) {
        if (identities == null) {
          identities = new long[size()];
        }
        identities[line] = identity;
      }
    }
  }
}

package dev.flipbook.viewer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.listing.Alignment;
import dev.flipbook.listing.Difference;
import dev.flipbook.listing.Lines;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.LongIntMap;
import dev.flipbook.listing.Matching;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Syntax;
import dev.flipbook.listing.UnitListing;
import dev.flipbook.listing.Words;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Says of each line of each piece which line it is, and what it says, so that {@code identities.js}
 * can compare any two texts without matching them.
 *
 * <p>A new piece is matched with the last text of its unit, and its lines and names inherit the
 * identities of their partners. A line's key is its text with identities for its names. No two
 * names of a text share one, so lines with equal keys have the same operands, whatever came
 * between.
 */
final class Identities {
  private static final int DECORATION = 1;
  private static final int UNORDERED = 2;

  /** The members of each state, as steps from those of the last. */
  private final Packed table = new Packed();

  private final PieceLists lists = new PieceLists();
  private final List<State> states = new ArrayList<>();
  private final Map<State, Integer> stateIds = new HashMap<>();
  private final Ids keys = new Ids();
  private final Map<Integer, Traced> pieces = new HashMap<>();
  private final Map<Integer, Section> byContent = new HashMap<>();
  private final Map<Place, List<Section>> latest = new HashMap<>();
  private final Texts texts;
  private final RunView run;
  private final List<Listener> listeners;
  private int lastIdentity;
  private long lastName;

  /**
   * One line at one time.
   *
   * @param epoch set anew when the line changed in a way that no key shows, as by leaving its loop
   * @param resolvedKey the key under its dump's definitions, or 0 if there are none
   * @param resolvedText the same for what an exact comparison sees
   */
  private record State(
      int identity, int key, int epoch, int flags, int resolvedKey, int resolvedText) {
    int[] members() {
      return new int[] {identity, key, epoch, flags, resolvedKey, resolvedText};
    }
  }

  /** The state of each of a piece's lines, and the identity of each mention of a name. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and boxes would fill the heap.
  private record Traced(int[] states, long[] mentions) {}

  /** A unit, and the loop of which only a part of it was printed; otherwise the whole IR. */
  private record Place(UnitPath unit, UnitPath part) {}

  /** Hears of each piece once. */
  interface Listener {
    /** Hears of a piece that has the lines of an earlier one. */
    void copied(Section piece, Section twin);

    /**
     * Hears of a new piece.
     *
     * @param base the piece that it is a later text of
     * @param matching leads to this piece alone, from the base or from nothing
     */
    void traced(Section piece, @Nullable Section base, @Nullable Matching matching);
  }

  /** Takes a run that overlooks renames. */
  Identities(RunView run, Texts texts, List<Listener> listeners) {
    this.listeners = listeners;
    this.run = run;
    this.texts = texts;
  }

  /** Takes the steps in the order of their endings. */
  void add(RecordedStep step) {
    List<Difference.Part> parts = run.change(step).map(Difference::parts).orElse(List.of());
    add(step, step.before(), false, List.of());
    add(step, step.after(), true, parts);
  }

  private void add(
      RecordedStep step, @Nullable Listing listing, boolean isOutput, List<Difference.Part> parts) {
    List<Section> sections = run.sections(listing);
    boolean fragment = listing != null && listing.extent() == Listing.Extent.FRAGMENT;
    UnitPath loop = fragment ? step.unit() : UnitPath.WHOLE;
    sections.forEach(this::traceTwin);
    for (Difference.Part part : parts) {
      // A step's children may have left a later text of a unit than the step's own input.
      List<Section> last =
          part.after().size() == 1
                  && part.before().size() == 1
                  && !part.after().get(0).unit().isWhole()
              ? latest.getOrDefault(new Place(part.after().get(0).unit(), loop), List.of())
              : List.of();
      trace(last.size() == 1 ? last : part.before(), part.after());
    }
    Map<Place, List<Section>> units = new LinkedHashMap<>();
    sections.forEach(
        own ->
            units
                .computeIfAbsent(new Place(own.unit(), loop), unused -> new ArrayList<>())
                .add(own));
    units.forEach(
        (place, own) -> {
          // The input of a step with children is older than what they left.
          if (trace(latest.getOrDefault(place, List.of()), own) || isOutput) {
            latest.put(place, own);
          }
        });
  }

  /** Takes a text that was pieced together from those of the steps. */
  void addPieced(List<Section> sections) {
    for (Section section : sections) {
      traceTwin(section);
      trace(List.of(), List.of(section));
    }
  }

  /** Returns the state of each line of some sections that have been added. */
  int[] statesOf(List<Section> sections) {
    return Ints.concat(sections.stream().map(own -> traced(own).states).toArray(int[][]::new));
  }

  /** Returns the gzipped parts by name. */
  Map<String, byte[]> finish() {
    Map<String, byte[]> parts = new HashMap<>(lists.finish("state"));
    parts.put("states", table.finish());
    return parts;
  }

  private Traced traced(Section section) {
    return requireNonNull(pieces.get(texts.piece(section)));
  }

  private boolean isNew(Section section) {
    return !pieces.containsKey(texts.piece(section));
  }

  /** The same lines are another piece at another depth, or with other definitions. */
  private void traceTwin(Section section) {
    Section twin = isNew(section) ? byContent.get(texts.content(section)) : null;
    if (twin != null && twin.sameContext(section)) {
      pieces.put(texts.piece(section), traced(twin));
      lists.share(texts.piece(section), texts.piece(twin));
      listeners.forEach(listener -> listener.copied(section, twin));
    } else if (twin != null) {
      trace(List.of(twin), List.of(section));
    }
  }

  /** Traces those of some sections that are new, and returns whether any is. */
  private boolean trace(List<Section> before, List<Section> after) {
    if (after.stream().noneMatch(this::isNew)) {
      return false;
    }
    Alignment lines = run.aligner().align(before, after, run.mask());
    Matching matching = lines.matching().orElseThrow();
    int[] old = statesOf(before);
    long[] names = namesAfter(matching, before);
    BitSet unseen = changesThatNoKeyShows(lines);
    int start = 0;
    for (Section section : after) {
      if (isNew(section)) {
        Keys own = new Keys(section, matching.after(), start);
        int[] found = new int[section.lineCount()];
        LongStream.Builder mentions = LongStream.builder();
        for (int i = 0; i < found.length; i++) {
          long operands = 0;
          for (int name : matching.after().mentions(start + i)) {
            mentions.add(names[name]);
            operands = Words.mix(operands, names[name]);
          }
          int partner = matching.oldLine(start + i);
          found[i] = own.state(i, operands, partner < 0 ? -1 : old[partner], unseen.get(start + i));
        }
        Section base = before.size() == 1 ? before.get(0) : null;
        lists.add(texts.piece(section), base == null ? -1 : texts.piece(base), found);
        pieces.put(texts.piece(section), new Traced(found, mentions.build().toArray()));
        Matching alone = after.size() == 1 && before.size() < 2 ? matching : null;
        listeners.forEach(listener -> listener.traced(section, base, alone));
        byContent.put(texts.content(section), section);
      }
      start += section.lineCount();
    }
    return true;
  }

  /**
   * Returns the identity of each name of the new text. One that it does not define is its spelling.
   */
  private long[] namesAfter(Matching matching, List<Section> before) {
    long[] mentions =
        Longs.concat(before.stream().map(own -> traced(own).mentions).toArray(long[][]::new));
    long[] old = new long[matching.before().nameCount()];
    for (int line = 0, at = 0; line < matching.before().size(); line++) {
      for (int name : matching.before().mentions(line)) {
        old[name] = at < mentions.length ? mentions[at++] : ++lastName;
      }
    }
    UnitListing text = matching.after();
    long[] names = new long[text.nameCount()];
    LongIntMap taken = new LongIntMap(names.length);
    for (int name = 0; name < names.length; name++) {
      int partner = matching.oldName(name);
      long wanted =
          partner >= 0 ? old[partner] : text.definition(name) < 0 ? text.spellingHash(name) : 0;
      names[name] = wanted != 0 && taken.get(wanted) < 0 ? wanted : ++lastName;
      taken.put(names[name], name);
    }
    return names;
  }

  /**
   * Returns the new lines that the alignment parted from their equals. Where indentation is the
   * nesting and some of it changed, every changed line is one, since it may be the cause.
   */
  private static BitSet changesThatNoKeyShows(Alignment lines) {
    Matching matching = lines.matching().orElseThrow();
    Lines old = lines.oldLines();
    Lines now = lines.newLines();
    int[] equals = matching.unchanged();
    int[] partners = lines.partners();
    boolean nests = !old.isEmpty() && old.sectionAt(0).syntax().nestsByIndentation();
    boolean shifted = false;
    BitSet found = new BitSet();
    BitSet changed = new BitSet();
    changed.set(0, now.size());
    for (int line = 0; line < partners.length; line++) {
      if (partners[line] >= 0) {
        changed.clear(partners[line]);
      } else if (equals[line] >= 0) {
        found.set(equals[line]);
      }
    }
    if (nests) {
      int[] indents = now.stream().mapToInt(Syntax::indentOf).toArray();
      for (int line = 0; line < partners.length && !shifted; line++) {
        int partner = matching.newLine(line);
        shifted = partner >= 0 && Syntax.indentOf(old.get(line)) != indents[partner];
      }
    }
    return shifted ? changed : found;
  }

  private int idOf(State state) {
    Integer known = stateIds.putIfAbsent(state, states.size());
    if (known != null) {
      return known;
    }
    int[] members = state.members();
    int[] last =
        states.isEmpty() ? new int[members.length] : states.get(states.size() - 1).members();
    for (int i = 0; i < members.length; i++) {
      table.signed(members[i] - last[i]);
    }
    states.add(state);
    return states.size() - 1;
  }

  /**
   * Makes the states of a section's lines. Its definitions count only against a text that has some
   * too.
   */
  private final class Keys {
    private final Section section;
    private final List<String> lines;
    private final UnitListing bare;
    private final int start;
    private final Syntax resolving;
    private final @Nullable UnitListing resolved;

    Keys(Section section, UnitListing matched, int start) {
      boolean defined = section.syntax().context() != 0;
      this.section = section;
      this.lines = section.lines();
      this.bare = defined ? new UnitListing(List.of(section), run.mask()) : matched;
      this.start = defined ? 0 : start;
      this.resolving =
          defined ? section.syntax().resolving(run.mask().withRenames(false)) : section.syntax();
      this.resolved = defined ? new UnitListing(List.of(section.in(resolving)), run.mask()) : null;
    }

    /** Returns the state of a line, whose partner had this one, or -1. */
    int state(int line, long operands, int partner, boolean changedUnseen) {
      State old = partner < 0 ? null : states.get(partner);
      int identity = old == null ? ++lastIdentity : old.identity;
      int epoch = changedUnseen ? ++lastIdentity : old == null ? 0 : old.epoch;
      int flags = bare.isDecoration(start + line) ? DECORATION : 0;
      int resolvedKey = 0;
      int resolvedText = 0;
      if (resolved != null) {
        String text = requireNonNullElse(resolving.steady(run.mask().apply(lines.get(line))), "");
        resolvedKey = keys.of(Words.mix(resolved.shape(line), operands));
        resolvedText = keys.of(Words.hash(1, text, 0, text.length()));
        if (section.syntax().isUnordered(lines.get(line))) {
          flags |= UNORDERED;
          identity = -1 - resolvedKey;
        }
      }
      int key = keys.of(Words.mix(bare.shape(start + line), operands));
      State state = new State(identity, key, epoch, flags, resolvedKey, resolvedText);
      return state.equals(old) ? partner : idOf(state);
    }
  }
}

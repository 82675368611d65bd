package dev.flipbook.pipeline;

import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.internal.ir.Adapters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells Flipbook about an IR class. Give it to {@link PassContext.Builder#adapter}, or list it for
 * {@link ServiceLoader}. Each nested interface adds an ability; implement those you have.
 *
 * <p>An IR with no adapter is assumed to be mutable. It is printed by a {@code toString()} that
 * somebody wrote, or else by its fields. A unit's adapter that says nothing of its text's syntax,
 * such as {@link #renamable}, takes all that and the {@link #extension} from its module's.
 *
 * @param <T> the IR
 */
public interface IrAdapter<T> {
  /** Makes an adapter that can only print, for a mutable IR. */
  static <T> IrAdapter<T> of(Class<T> type, String extension, Function<T, String> printer) {
    return new Adapters.Printing<>(
        requireNonNull(type), requireNonNull(extension), requireNonNull(printer));
  }

  /** Starts an adapter that is made of functions, for one that needs no class of its own. */
  static <T> AdapterBuilder<T> builder(Class<T> type) {
    return new AdapterBuilder<>(type);
  }

  /** Returns the class that this describes. Its subclasses are covered too. */
  Class<T> type();

  /** Returns the IR's text: all of its content, and the same text for the same content. */
  String print(T ir);

  /** Returns the extension of dump files, without the dot. */
  default String extension() {
    return "txt";
  }

  /** Returns true if no IR object ever changes, so that the same reference proves "unchanged". */
  default boolean isImmutable() {
    return false;
  }

  /** Returns whether two immutable IRs print alike. Override it if there is a faster way. */
  default boolean sameContent(T first, T second) {
    return print(first).equals(print(second));
  }

  /**
   * Returns regular expressions for the tokens of the text that a pass may rename without changing
   * the program, such as {@code %\d+} for numbered values. A dump keeps them, and {@code
   * --ignore-renames} and {@code blame} then overlook a consistent renaming.
   */
  default List<String> renamable() {
    return List.of();
  }

  /**
   * Returns regular expressions for the text that says nothing about the program, such as a comment
   * that counts uses. {@code --ignore-renames} and {@code blame} overlook it.
   */
  default List<String> decoration() {
    return List.of();
  }

  /**
   * Returns regular expressions for the labels and jumps in the text, from which {@code flipbook
   * graph} and the viewer draw the control flow. Each is tried all along each line, and its named
   * groups say what it found:
   *
   * <ul>
   *   <li>{@code label}: the name of the block that starts on this line
   *   <li>{@code jump}: a block to which control may go
   *   <li>{@code then} and {@code else}: where it goes if a condition holds, and if not
   *   <li>{@code ends}: control does not fall from this block into the next
   * </ul>
   */
  default List<String> controlFlow() {
    return List.of();
  }

  /**
   * An IR made of named units, such as functions. Needed by {@code unit}.
   *
   * @param <T> the IR
   */
  interface Splitting<T> extends IrAdapter<T> {
    /**
     * Returns the text of each unit that the filter accepts, by name and in order. If their lines
     * stand in {@link #print}'s text too, indentation aside, a dump can be read unit by unit.
     */
    Map<String, String> printUnits(T ir, Predicate<String> filter);
  }

  /**
   * An IR that knows where in the source its parts come from. A dump stores that beside its text,
   * for {@code --source}, {@code blame} and the viewer.
   *
   * @param <T> the IR
   */
  interface Locating<T> extends IrAdapter<T> {
    /**
     * Returns the locations of the lines of {@link #print}'s text that have one. Lines count from
     * 0.
     */
    Map<Integer, SourceLocation> locate(T ir);
  }

  /**
   * An IR with a verifier. Needed by {@code verify-each}.
   *
   * @param <T> the IR
   */
  interface Verifying<T> extends IrAdapter<T> {
    /** Returns what is wrong with the IR, or nothing if it is valid. */
    Optional<String> verify(T ir);
  }

  /**
   * An IR that can be read back from its text. Needed by {@code replay} and {@code reduce}.
   *
   * @param <T> the IR
   */
  interface Parsing<T> extends IrAdapter<T> {
    /**
     * Reads what {@link #print} wrote.
     *
     * @param origin where the text came from, for errors
     */
    T parse(String text, String origin);
  }

  /**
   * A mutable IR that can be copied. Needed to benchmark its passes.
   *
   * @param <T> the IR
   */
  interface Copying<T> extends IrAdapter<T> {
    /** Returns a copy that shares nothing mutable with the original. */
    T copy(T ir);
  }

  /**
   * An IR that can be run. Needed by {@code check-each}.
   *
   * @param <T> the IR
   */
  interface Running<T> extends IrAdapter<T> {
    /**
     * Runs the program on inputs drawn from the seed, and maps each call, such as {@code f(1, 2)},
     * to all that it visibly did. The same seed must give the same calls before and after a pass.
     * Leave out a call that gave no answer, for instance because it ran too long.
     */
    Map<String, String> run(T ir, long seed);
  }

  /**
   * An IR that can be made smaller. Needed by {@code reduce}.
   *
   * @param <T> the IR
   */
  interface Shrinking<T> extends IrAdapter<T> {
    /**
     * Returns valid IRs that are each strictly simpler, the boldest cuts first. The stream should
     * be lazy, and must leave {@code ir} as it is.
     */
    Stream<T> shrink(T ir);

    /**
     * Returns a list without all of it, then without each half, each quarter, and so on down to
     * each element. It is a good order in which to try dropping functions or statements.
     */
    static <E> Stream<List<E>> cuts(List<E> list) {
      List<int[]> ranges = new ArrayList<>();
      for (int size = list.size(); size > 0; size = size == 1 ? 0 : (size + 1) / 2) {
        for (int to = list.size(); to > 0; to -= size) {
          ranges.add(new int[] {Math.max(0, to - size), to});
        }
      }
      return ranges.stream()
          .map(
              range -> {
                List<E> kept = new ArrayList<>(list.subList(0, range[0]));
                kept.addAll(list.subList(range[1], list.size()));
                return kept;
              });
    }
  }
}

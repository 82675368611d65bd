package dev.flipbook.dump.read.format;

import java.util.List;
import java.util.Optional;

/**
 * The print log, or the directory of dumps, of one compiler. List an implementation as a service,
 * or give it to {@code Run.Builder.format}. A dump is all that lies between two headers.
 *
 * <pre>{@code
 * public final class AcmeLog implements LogFormat {
 *   public Optional<DumpHeader> header(String line) {
 *     return line.startsWith("== after ")
 *         ? Optional.of(DumpHeader.after(line.substring(9)))
 *         : Optional.empty();
 *   }
 * }
 * }</pre>
 */
public interface LogFormat {
  /** Returns what a line says about the dump below it, if it begins one. Lines come in order. */
  Optional<DumpHeader> header(String line);

  /**
   * Returns what a file of a directory holds, if it is a dump. Files are read in the order of their
   * {@linkplain DumpHeader#at numbers}, and then of their names, in which digits count by their
   * value and "before" precedes "after". A file may hold {@linkplain #header headers} too.
   *
   * @param path the file's path inside the directory, with slashes
   */
  default Optional<DumpHeader> file(String path) {
    return Optional.empty();
  }

  /** Returns whether a line inside a dump is something else that the compiler prints. */
  default boolean isChatter(String line) {
    return false;
  }

  /**
   * Returns a pass's input or its output, from the lines below a header of {@link DumpHeader#both}.
   */
  default List<String> side(List<String> dump, boolean before) {
    return List.of();
  }

  /**
   * Returns {@code ll}, {@code mlir}, {@code mir} (Rust), {@code ssa} (Go) or {@code py} (TVM) for
   * an IR whose values and blocks Flipbook knows. By default, a dump's file tells by its extension.
   */
  default String extension() {
    return "";
  }

  /** Returns the compiler's name, for messages. */
  default String name() {
    return getClass().getSimpleName();
  }

  /**
   * Returns the name of the function or other unit that starts on a line of the whole IR. If the
   * line ends with an opening brace, the unit ends at a closing one that is indented alike;
   * otherwise it ends before the next line that is indented no deeper. A unit inside another is
   * known by its path, as in {@code outer/inner}.
   */
  default Optional<String> unit(String line) {
    return Optional.empty();
  }

  /**
   * Returns regular expressions for the names of values and labels. If one has a group, the first
   * is the name. With none, names are taken to look like {@code %5} or {@code ^bb1}.
   */
  default List<String> renamable() {
    return List.of();
  }

  /** Returns regular expressions for what means nothing, such as addresses. */
  default List<String> decoration() {
    return List.of();
  }

  /**
   * Returns regular expressions for labels and jumps, as {@link
   * dev.flipbook.pipeline.IrAdapter#controlFlow} does.
   */
  default List<String> controlFlow() {
    return List.of();
  }
}

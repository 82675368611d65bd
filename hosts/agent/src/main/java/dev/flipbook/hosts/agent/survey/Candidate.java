package dev.flipbook.hosts.agent.survey;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A guess at a compiler's passes.
 *
 * @param hooks one method with many implementations, or several that are called in a row
 * @param callers the classes that make the calls
 * @param names the passes in their order, if they are different methods
 * @param passes the objects whose method was called, if they share one
 * @param ir an object that seems to be the IR
 */
record Candidate(
    List<Hook> hooks,
    List<String> callers,
    List<String> names,
    List<Object> passes,
    long calls,
    @Nullable Object ir,
    Evidence evidence) {
  /** A section of a profile. An expression is empty if none is known. */
  record Hook(String method, int arguments, String input, boolean returnsIr, String name) {
    String owner() {
      return method.substring(0, method.indexOf('#'));
    }
  }
}

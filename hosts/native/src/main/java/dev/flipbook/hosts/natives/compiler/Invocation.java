package dev.flipbook.hosts.natives.compiler;

import java.nio.file.Path;
import java.util.List;

/**
 * What one call of a compiler asks for. Its compiles, and then the rest, do what the call does.
 *
 * @param rest the command for what runs no pass, such as a plain link; empty if there is none
 * @param outputs the files that the call may write, and by which a build tells that it is done
 */
public record Invocation(List<Compile> compiles, List<String> rest, List<Path> outputs) {
  /** A call that is no part of the build proper, such as a question about the version. */
  static final Invocation NONE = new Invocation(List.of(), List.of(), List.of());

  public boolean isNone() {
    return compiles.isEmpty() && rest.isEmpty();
  }

  public boolean readsInput() {
    return compiles.stream().anyMatch(each -> each.source().equals(Compile.STANDARD_INPUT));
  }
}

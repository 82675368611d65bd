package dev.flipbook.cli;

import dev.flipbook.hosts.natives.compiler.Compilers;
import dev.flipbook.hosts.natives.watch.NativeWatch;
import dev.flipbook.pipeline.Flags;
import dev.flipbook.pipeline.InputException;
import java.util.List;
import java.util.Optional;

/** The side of {@code --attach} that is for compilers which run on no JVM. */
final class NativeAttach {
  private NativeAttach() {}

  static List<String> names() {
    return Compilers.known().names();
  }

  /** Returns the compilers that {@code --attach} names, or nothing if they are on the JVM. */
  static Optional<Compilers> compilers(List<String> attached) {
    if (attached.stream().noneMatch(names()::contains)) {
      return Optional.empty();
    }
    if (!names().containsAll(attached)) {
      throw new InputException(
          "--attach can't take a native compiler and one on the JVM at once: "
              + String.join(", ", attached));
    }
    return Optional.of(Compilers.known().named(attached));
  }

  /** Runs a build, and returns its status. */
  static int watch(Compilers compilers, Flags flags, List<String> command) {
    NativeWatch watch =
        new NativeWatch(compilers, flags, MangledNames::sourceName, /* mayHook= */ true);
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    builder.environment().putAll(watch.variables());
    return WatchedProcess.run(builder, status -> watch.finish(), watch::discard);
  }
}

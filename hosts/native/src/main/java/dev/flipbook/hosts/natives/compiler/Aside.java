package dev.flipbook.hosts.natives.compiler;

import dev.flipbook.hosts.natives.reach.Call;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * Runs a compile once more, with other options, where the build sees nothing of it. So no option
 * that prints can change the build's objects, its diagnostics or its status.
 */
public final class Aside {
  private final Compiler compiler;
  private final Compile compile;
  private final Call call;

  public Aside(Compiler compiler, Compile compile, Call call) {
    this.compiler = compiler;
    this.compile = compile;
    this.call = call;
  }

  /** Returns the file that has the standard error of the compile that ran in a directory. */
  public static Path logIn(Path directory) {
    return directory.resolve("log");
  }

  public Compile compile() {
    return compile;
  }

  /** Returns the log. If the compile is killed, that has what it printed until then. */
  Path log(List<String> options) {
    return logIn(run(directory -> options));
  }

  /** Runs it in a new directory, which the options may name, and returns that. */
  public Path run(Function<Path, List<String>> options) {
    Path directory = call.newDirectory();
    try {
      call.runAside(compiler.aside(compile, options.apply(directory), directory), logIn(directory));
    } catch (Call.Gone killed) {
      // A compiler that hangs has said how far it came.
    }
    return directory;
  }
}

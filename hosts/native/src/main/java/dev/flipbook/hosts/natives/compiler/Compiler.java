package dev.flipbook.hosts.natives.compiler;

import dev.flipbook.hosts.natives.reach.Command;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that Flipbook knows of one compiler. To add one, implement this, and list it in {@link
 * Compilers}.
 */
public interface Compiler {
  /** Returns what {@code --attach} calls it. */
  String name();

  /** Returns patterns, as a shell has them, for the name of its file once links are followed. */
  List<String> programs();

  /**
   * Reads a call.
   *
   * @param scratch makes an empty directory
   */
  Invocation parse(Path directory, List<String> words, Supplier<Path> scratch);

  /**
   * Returns a compile with options added.
   *
   * @param scratch a directory for whatever else the command needs
   */
  Command with(Compile compile, List<String> options, Path scratch);

  /** Like {@link #with}, but for the user to run, without the build system. */
  default Command byHand(Compile compile, List<String> options, Path scratch) {
    return with(compile, options, scratch);
  }

  /** Like {@link #with}, but all that it makes goes to the directory. */
  Command aside(Compile compile, List<String> options, Path scratch);

  /**
   * Has the compiler print its IR after each pass, and its remarks.
   *
   * @param units the functions that are wanted, or null for all
   * @return the log or directory to read, unless nothing is wanted of this compile
   */
  Optional<Path> print(Aside aside, @Nullable Predicate<String> units);

  /**
   * Says how to time the passes.
   *
   * @param everyStep whether even the shortest steps are wanted
   */
  Timer timer(Compile compile, boolean everyStep);

  /** Returns whether any of its steps can be left out, and not only the last ones. */
  default boolean allowsSubsets() {
    return false;
  }

  /** Returns the options that turn off every optional pass. */
  List<String> allOff(Compile compile);

  /** Says which passes run even then, if the user can do something about it. */
  default String whatStaysOn(Compile compile) {
    return "";
  }

  /** Returns the optional steps in order. If the compiler crashes or hangs, they may stop there. */
  List<Step> steps(Aside aside);

  /** Returns the options that allow some of a compile's steps, and no others. */
  List<String> select(Compile compile, List<Step> all, Set<Step> allowed);

  /** Returns whether the options of a trial made the compiler print this line. */
  boolean isOwnLine(String line);

  /**
   * Returns the IR on both sides of a step.
   *
   * @param with the options that allow the step
   * @param without the same options but for the step
   */
  StepIr show(Aside aside, Step step, List<String> with, List<String> without);

  /** Returns the rewrites of a step, if the compiler counts them. */
  default Optional<Rewrites> rewrites(Aside aside, Step step, List<String> with) {
    return Optional.empty();
  }

  /** Returns the ways in which a tool may repeat a step alone, the likeliest first. */
  default List<Recipe> recipes(Compile compile, Step step, StepIr ir) {
    return List.of();
  }

  /**
   * Tells a crash from an error in the source. Returns where it was, as far as the compiler says,
   * in words that are the same for each such crash.
   */
  Optional<String> crash(int status, String errors);

  /** Says how to look for undefined behaviour in the program. */
  String sanitizers();
}

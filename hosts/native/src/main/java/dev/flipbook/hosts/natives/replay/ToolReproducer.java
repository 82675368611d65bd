package dev.flipbook.hosts.natives.replay;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import dev.flipbook.hosts.natives.compiler.Recipe;
import dev.flipbook.hosts.natives.compiler.StepIr;
import dev.flipbook.hosts.natives.reach.Command;
import dev.flipbook.hosts.natives.reach.Programs;
import dev.flipbook.listing.Mask;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Json;
import dev.flipbook.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A step of LLVM or MLIR that was saved with its input, and with the options that make {@code opt}
 * or {@code mlir-opt} repeat it.
 *
 * @param functions those that the step changed
 * @param didRepeat whether the tool did what the step did, when this was saved
 */
public record ToolReproducer(
    Path directory,
    String step,
    Fault fault,
    String extension,
    Recipe recipe,
    List<String> functions,
    boolean didRepeat) {
  public static final Duration USUAL_TIMEOUT = Duration.ofSeconds(10);

  private static final String FILE = "reproducer.json";
  private static final String FORMAT = "flipbook-tool-reproducer";
  private static final int VERSION = 1;

  /** A reproducer may come from anyone, so it can name no other program, and no plugin. */
  private static final String TOOL = "(mlir-)?opt(-\\d+)?";

  private static final String LLVM_OPTION = "--?(passes|mtriple|mcpu|mattr|aa-pipeline)=.*";

  /** Each pass is an option of its own. */
  private static final String MLIR_OPTION =
      "--?(?!o$|o=|load|mlir-|log-|output)[a-z][a-z0-9-]*(=.*)?";

  /** What the step did wrong. */
  public enum Fault {
    /** It changed the IR, and the program then failed. */
    CHANGE,
    CRASH,
    HANG
  }

  /**
   * What the tool did with the input.
   *
   * @param repeats whether that is what the step did
   */
  public record Result(boolean repeats, int status, String output, String errors) {}

  /**
   * Saves a step in a directory that has none, with the first recipe that repeats it, if any does.
   */
  public static ToolReproducer save(
      Path directory, String step, Fault fault, StepIr ir, List<Recipe> recipes) {
    ToolReproducer likeliest =
        new ToolReproducer(
            directory, step, fault, ir.extension(), recipes.get(0), ir.functions(), false);
    TextFiles.write(likeliest.input(), ir.before());
    if (fault == Fault.CHANGE) {
      TextFiles.write(likeliest.expected(), ir.after());
    }
    ToolReproducer best =
        recipes.stream()
            .map(
                recipe ->
                    new ToolReproducer(
                        directory, step, fault, ir.extension(), recipe, ir.functions(), true))
            .filter(each -> each.run(USUAL_TIMEOUT).repeats)
            .findFirst()
            .orElse(likeliest);
    TextFiles.write(
        directory.resolve(FILE),
        Json.write(
                Json.object(
                    "format",
                    FORMAT,
                    "version",
                    VERSION,
                    "step",
                    step,
                    "fault",
                    fault.name().toLowerCase(Locale.ROOT),
                    "ir",
                    ir.extension(),
                    "program",
                    best.recipe.program(),
                    "options",
                    best.recipe.options(),
                    "functions",
                    ir.functions(),
                    "repeated",
                    best.didRepeat))
            + "\n");
    return best;
  }

  /**
   * Returns whether a directory holds this kind of reproducer, and not one of a pass on the JVM.
   */
  public static boolean isIn(Path directory) {
    Path file = directory.resolve(FILE);
    return Files.isRegularFile(file) && Programs.text(file).contains('"' + FORMAT + '"');
  }

  /** Reads one, and finds its tool on this machine. */
  public static ToolReproducer open(Path directory) {
    Path file = directory.resolve(FILE);
    JsonObject json;
    try {
      json = JsonParser.object().from(TextFiles.read(file));
    } catch (JsonParserException e) {
      throw InputException.at(
          file.toString(),
          "",
          e.getLinePosition(),
          e.getCharPosition(),
          "this is not valid JSON, or it is cut off");
    }
    if (json.getInt("version") != VERSION) {
      throw new InputException(
          file
              + ": has format version "
              + json.get("version")
              + ", and this Flipbook reads "
              + VERSION);
    }
    List<String> options = strings(json, "options", file);
    for (String option : options) {
      if (!option.matches("ll".equals(json.get("ir")) ? LLVM_OPTION : MLIR_OPTION)) {
        throw new InputException(
            file
                + ": Flipbook does not run a saved option that may load or write a file, such as "
                + option
                + "; if you trust it, run the tool by hand");
      }
    }
    ToolReproducer saved =
        new ToolReproducer(
            directory,
            member(json, "step", ".+", file),
            Fault.valueOf(
                member(json, "fault", "change|crash|hang", file).toUpperCase(Locale.ROOT)),
            member(json, "ir", "ll|mlir", file),
            new Recipe(tool(member(json, "program", "(.*/)?" + TOOL, file), directory), options),
            strings(json, "functions", file),
            json.getBoolean("repeated"));
    TextFiles.read(saved.input());
    return saved;
  }

  /** The saved path serves for a tool that its user built, but never for one in the reproducer. */
  private static String tool(String saved, Path directory) {
    Path path = Path.of(saved);
    String name = String.valueOf(path.getFileName());
    if (path.isAbsolute()
        && Programs.isProgram(path)
        && !Programs.real(path).startsWith(Programs.real(directory))) {
      return saved;
    }
    return Programs.find(name, name.replaceFirst("-\\d+$", ""))
        .map(Path::toString)
        .orElseThrow(
            () -> new InputException(directory + ": needs " + name + ", which is not on the PATH"));
  }

  private static String member(JsonObject json, String name, String regex, Path file) {
    if (json.get(name) instanceof String text && text.matches(regex) && text.indexOf(0) < 0) {
      return text;
    }
    throw new InputException(file + ": \"" + name + "\" is missing, or is not what bisect writes");
  }

  private static List<String> strings(JsonObject json, String name, Path file) {
    if (json.get(name) instanceof JsonArray array
        && array.stream().allMatch(String.class::isInstance)) {
      return array.stream().map(String.class::cast).toList();
    }
    throw new InputException(file + ": \"" + name + "\" is missing, or is not a list of strings");
  }

  public Path input() {
    return directory.resolve("input." + extension).toAbsolutePath();
  }

  private Path expected() {
    return directory.resolve("output." + extension);
  }

  boolean isLlvm() {
    return extension.equals("ll");
  }

  /** Returns the tool and its options, with or without the pass. It prints the IR as text. */
  List<String> words(boolean withPass) {
    List<String> words = new ArrayList<>(List.of(recipe.program()));
    recipe.options().stream()
        .filter(option -> withPass || option.contains("allow-unregistered-dialect"))
        .forEach(words::add);
    words.addAll(isLlvm() ? List.of("-S") : List.of());
    return words;
  }

  public Command command() {
    List<String> words = words(/* withPass= */ true);
    words.add(input().toString());
    return Command.of(words);
  }

  public Result run(Duration timeout) {
    Programs.Result ran = Programs.run(new ProcessBuilder(command().words()), "", timeout);
    boolean repeats =
        switch (fault) {
          case HANG -> ran.status() == Programs.TIMED_OUT;
          case CRASH -> ran.status() > 128;
          case CHANGE -> ran.status() == 0 && isExpected(ran.out());
        };
    return new Result(repeats, ran.status(), ran.out(), ran.err());
  }

  /** Returns what the step did, from the saved input and output, or nothing if it had no output. */
  public String diff() {
    return fault != Fault.CHANGE
        ? ""
        : new StepIr(extension, printed(input()), printed(expected()), functions)
            .withoutPlaces()
            .difference(Mask.RENAMES)
            .unified("before " + step, "after " + step, false);
  }

  /** The tool runs the pass on every function, so only those that the step changed are compared. */
  private boolean isExpected(String output) {
    StepIr both = StepIr.of(extension, printed(expected()), output).withoutPlaces();
    return !both.before().isEmpty()
        && both.difference(Mask.RENAMES).parts().stream()
            .filter(part -> !part.isEmpty())
            .flatMap(part -> part.units().stream())
            .noneMatch(unit -> functions.isEmpty() || functions.contains(unit.toString()));
  }

  /** A tool prints a module that it has read a little differently from one that it has made. */
  private String printed(Path file) {
    List<String> words = words(/* withPass= */ false);
    return Programs.run(words, TextFiles.read(file)).out();
  }
}

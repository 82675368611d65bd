package dev.flipbook.ir;

import dev.flipbook.pipeline.SourceLocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Constant tables and functions: what a pass takes and gives. Immutable. */
public final class IrModule {
  private final List<ConstTable> tables;
  private final List<Func> functions;

  // Positions rather than functions, so that a module shares them with the one it came from.
  private final Map<String, Integer> functionIndex;
  private final Map<String, Integer> tableIndex;

  /**
   * Makes a module.
   *
   * @throws IllegalArgumentException if two functions or two tables have one name
   */
  public IrModule(List<ConstTable> tables, List<Func> functions) {
    this(
        List.copyOf(tables),
        index(tables, ConstTable::name),
        List.copyOf(functions),
        index(functions, Func::name));
  }

  private IrModule(
      List<ConstTable> tables,
      Map<String, Integer> tableIndex,
      List<Func> functions,
      Map<String, Integer> functionIndex) {
    this.tables = tables;
    this.tableIndex = tableIndex;
    this.functions = functions;
    this.functionIndex = functionIndex;
  }

  /**
   * Reads and verifies the text form.
   *
   * @param origin where the text came from, for errors
   * @throws dev.flipbook.pipeline.InputException with the line and column, if the text is bad; or
   *     if it is too large for the heap
   */
  public static IrModule parse(String text, String origin) {
    return Parser.parse(text, origin);
  }

  /** Returns the tables. */
  public List<ConstTable> tables() {
    return tables;
  }

  /** Returns the functions. */
  public List<Func> functions() {
    return functions;
  }

  /** Returns the function with this full name. */
  public Optional<Func> function(String name) {
    return Optional.ofNullable(functionIndex.get(name)).map(functions::get);
  }

  /** Returns the table with this name. */
  public Optional<ConstTable> table(String name) {
    return Optional.ofNullable(tableIndex.get(name)).map(tables::get);
  }

  /** Returns a module with these functions: the very same one if each is the very same. */
  public IrModule withFunctions(List<Func> replacements) {
    if (replacements.equals(functions)) {
      return this;
    }
    boolean sameNames = replacements.size() == functions.size();
    for (int i = 0; sameNames && i < functions.size(); i++) {
      sameNames = replacements.get(i).name().equals(functions.get(i).name());
    }
    return new IrModule(
        tables,
        tableIndex,
        List.copyOf(replacements),
        sameNames ? functionIndex : index(replacements, Func::name));
  }

  /** Returns the first thing that is wrong with this module, or nothing if it is valid. */
  public Optional<String> verify() {
    return Optional.ofNullable(Verifier.check(this)).map(Verifier.Problem::toString);
  }

  private static <E> Map<String, Integer> index(List<E> members, Function<E, String> name) {
    Map<String, Integer> index = new HashMap<>();
    for (E member : members) {
      if (index.put(name.apply(member), index.size()) != null) {
        throw new IllegalArgumentException("@" + name.apply(member) + " is defined twice");
      }
    }
    return index;
  }

  /** Returns the text form. */
  @Override
  public String toString() {
    List<String> parts = new ArrayList<>();
    tables.forEach(table -> parts.add(Printer.print(table)));
    functions.forEach(function -> parts.add(function.toString()));
    return String.join("\n", parts);
  }

  /** Returns the locations of the lines of {@link #toString}, which count from 0. */
  public Map<Integer, SourceLocation> lineLocations() {
    if (functions.stream().allMatch(function -> function.locations().isEmpty())) {
      return Map.of();
    }
    Map<Integer, SourceLocation> lines = new HashMap<>();
    int start = tables.stream().mapToInt(table -> linesWithGap(Printer.print(table))).sum();
    for (Func function : functions) {
      int first = start;
      function.lineLocations().forEach((line, location) -> lines.put(first + line, location));
      start += linesWithGap(function.toString());
    }
    return lines;
  }

  private static int linesWithGap(String text) {
    int lines = 1;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      lines++;
    }
    return lines;
  }
}

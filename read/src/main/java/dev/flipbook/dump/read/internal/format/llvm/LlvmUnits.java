package dev.flipbook.dump.read.internal.format.llvm;

import dev.flipbook.dump.read.internal.format.Header;
import dev.flipbook.dump.read.internal.model.StepUnit;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How LLVM names what a pass ran on: a function, a loop or a component of the call graph. */
final class LlvmUnits {
  private static final String LOOP = "loop ";
  private static final String IN_FUNCTION = " in function ";

  private LlvmUnits() {}

  static StepUnit describe(UnitPath unit) {
    String name = unit.name();
    if (isLoop(name)) {
      return new StepUnit(
          unit,
          List.of(functionOf(name)),
          name.contains("<unnamed loop>")
              ? StepUnit.Share.UNNAMED_PART
              : StepUnit.Share.NAMED_PART);
    }
    if (isComponent(name)) {
      String[] functions = name.substring(1, name.length() - 1).split(", ", -1);
      return new StepUnit(
          unit, Stream.of(functions).map(Section::unitNamed).toList(), StepUnit.Share.ALL);
    }
    return StepUnit.of(unit);
  }

  /** Returns the unit that a header names. */
  static UnitPath named(Header header) {
    return Section.unitNamed(header.unit().equals("[module]") ? "" : header.unit());
  }

  static boolean isComponent(String name) {
    return name.startsWith("(") && name.endsWith(")");
  }

  static boolean isLoop(String name) {
    return name.startsWith(LOOP);
  }

  static boolean namesFunction(String loop) {
    return loop.contains(IN_FUNCTION);
  }

  /** Returns a loop's function, or the loop itself if its name does not tell. */
  static UnitPath functionOf(String loop) {
    int in = loop.indexOf(IN_FUNCTION);
    return Section.unitNamed(in < 0 ? loop : loop.substring(in + IN_FUNCTION.length()));
  }

  static UnitPath loop(String name, UnitPath function) {
    return Section.unitNamed((LOOP + name).strip() + IN_FUNCTION + function);
  }

  static UnitPath component(List<UnitPath> functions) {
    return functions.size() == 1
        ? functions.get(0)
        : Section.unitNamed(
            functions.stream().map(UnitPath::name).collect(Collectors.joining(", ", "(", ")")));
  }
}

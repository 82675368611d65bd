package dev.flipbook.targets.internal.c;

import dev.flipbook.ir.ConstTable;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.Stmt;
import dev.flipbook.ir.Type;
import dev.flipbook.ir.Var;
import java.util.List;

/**
 * What differs between the kinds of C that {@link CWriter} writes: arrays, traps and the file's
 * head. Arithmetic and control flow are the same in all. An instance serves one file.
 *
 * <p>Operands are given as C expressions that may be evaluated twice. Names that a dialect defines
 * start with {@code java_}, which no name from the IR does. In a dialect that {@link #checks}, an
 * array is a struct of {@code data}, {@code length} and {@code is_table}.
 */
public interface Dialect {
  /**
   * Returns the start of the file, which must define {@code bool}, {@code INFINITY}, {@code NAN}
   * and the integer types of {@code stdint.h}. It is asked for last, so it can hold only what was
   * used.
   */
  String head();

  /** Returns the declaration of a variable or parameter that holds an array, with no semicolon. */
  String declareArray(Var array, String name);

  /** Returns the type in which a function returns an array. */
  String arrayType(Type type);

  /** Returns an array of a type, for a function that must return one after a trap. */
  default String noArray(Type type) {
    return "(" + arrayType(type) + ") {0}";
  }

  /** Returns the definition of a table, given its elements as an initializer in braces. */
  String defineTable(ConstTable table, String name, String initializer);

  /**
   * Returns the statement that declares and makes an array of zeros. The length is not negative.
   */
  String newArray(Var array, String name, String length);

  /** Returns an array's element, as something that can be assigned. */
  default String element(String array, String index) {
    return array + ".data[" + index + "]";
  }

  /** Returns whether indexes, divisors and lengths are checked, and NaNs kept canonical. */
  default boolean checks() {
    return true;
  }

  /**
   * Returns the statements that end the program with an exception, on one line.
   *
   * @param leave a statement that returns from the current function
   */
  String trap(String exception, String leave);

  /**
   * Returns what follows each call and {@link #newArray}, for a dialect whose traps return: a
   * statement or nothing.
   */
  default String propagateTrap(String leave) {
    return "";
  }

  /** Returns the parameters that every function takes after its own. */
  default List<String> hiddenParameters() {
    return List.of();
  }

  /** Returns what each call passes for {@link #hiddenParameters}. */
  default List<String> hiddenArguments() {
    return List.of();
  }

  /** Returns the name of a function of {@code math.h}, given its name for {@code double}. */
  default String math(String name, Type type) {
    return type == Type.FLOAT ? name + "f" : name;
  }

  /** Returns the lines that follow an array's definition, or open its function if a parameter. */
  default List<String> pragmas(Var array, String name) {
    return List.of();
  }

  /** Returns the lines that open a function's body. */
  default List<String> startOfFunction(Func function) {
    return List.of();
  }

  /** Returns the lines that open a loop's body, given a statement that returns. */
  List<String> startOfRound(Func function, Stmt.Loop loop, String leave);

  /** Returns whether a name means something in this dialect that it does not in C. */
  default boolean reserves(String name) {
    return false;
  }

  /** Returns whether a C++ compiler may get the file. There no jump may pass a declaration. */
  default boolean mayBeCpp() {
    return false;
  }
}

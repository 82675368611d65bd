/**
 * Compiles the static numeric methods of Java source to the small IR.
 *
 * <h2>What is compiled</h2>
 *
 * <ul>
 *   <li>Methods: Static, over primitives and one-dimensional arrays of them, with overloads and
 *       recursion.
 *   <li>Expressions: Every operator, cast and assignment; {@code ?:}; {@code switch}; {@code new
 *       int[n]} and <code>&#123;1, 2&#125;</code>. An array is never null, so {@code a == null} is
 *       false.
 *   <li>Statements: {@code if}, all loops, {@code switch}, labels, {@code break}, {@code continue},
 *       {@code return}, {@code var}, and {@code throw new}, which traps with the class's simple
 *       name.
 *   <li>Fields: {@code static final} numbers, and arrays of constants that the given files never
 *       store into.
 *   <li>The JDK: The constants and most numeric methods of {@code Math}, {@code Integer}, {@code
 *       Long}, {@code Float} and {@code Double}. One that is more than one operation joins the
 *       module as a function, such as {@code java.lang.Math.floorMod-int-int}.
 *   <li>Annotations: Attributes: <code>&#64;Task</code> gives {@code task}, <code>&#64;NoInline
 *       </code> gives {@code no-inline}, <code>&#64;Clock(mhz = 5)</code> gives {@code clock} and
 *       {@code clock.mhz=5}, and <code>&#64;Size(64) int[] a</code> gives {@code size.a=64}.
 * </ul>
 *
 * <p>The front end leaves out any other method, and its callers, and says where and why. It also
 * leaves out a method whose meaning could depend on a superclass or a static import that you did
 * not give it. It takes three things on trust:
 *
 * <ul>
 *   <li>The files that it was not given neither store into a constant array, nor hide a class such
 *       as {@code Math}.
 *   <li>Static initializers and the constructors of exceptions don't throw.
 *   <li>javac accepts the source.
 * </ul>
 *
 * <p>Size and nesting have limits. A {@code switch} counts as two levels of nesting, however many
 * cases it has.
 */
@NullMarked
package dev.flipbook.frontend;

import org.jspecify.annotations.NullMarked;

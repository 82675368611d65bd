/**
 * Watches the phases of javac, as a compiler plugin.
 *
 * <h2>The steps</h2>
 *
 * <ul>
 *   <li>No phase can be skipped.
 *   <li>{@code parse} has no input. {@code generate} (one class file) and {@code process} (one
 *       round of annotation processors) have no IR.
 *   <li>{@code enter} works on all files at once, so only its total time means something.
 *   <li>javac does not announce its lowering, so Flipbook infers the step {@code desugar}. It lasts
 *       from the end of a class's analysis until javac next writes a class file for that source
 *       file. If javac analysed a superclass early, its {@code desugar} starts when javac gets to
 *       that file. After a compile error the step still appears, and changes nothing.
 *   <li>The IR is the source as javac prints it. It lacks comments, the classes that javac invents
 *       (such as a switch map), and those that it has already written. Temporaries that it names by
 *       hash code are shown as {@code $t0}, {@code $t1}.
 *   <li>A tool that calls {@code JavacTask.analyze()} in place of {@code call()} never ends the
 *       compilation, so its reports come when the JVM exits.
 * </ul>
 */
@NullMarked
package dev.flipbook.hosts.javac;

import org.jspecify.annotations.NullMarked;

/**
 * Watches the body transforms of Soot.
 *
 * <h2>The steps</h2>
 *
 * <ul>
 *   <li>Bodies run on Soot's threads, so step numbers differ between runs. {@code compare} and
 *       {@code bisect} go by unit and pass, and times add up over the threads.
 *   <li>The packs that build bodies and the call graph ({@code jb}, {@code jj}, {@code shimple},
 *       {@code cg}, {@code db}) can't be skipped.
 *   <li>A phase that Soot's options turn off makes no step. A whole-program transform has no IR.
 *   <li>The IR is the body as Soot prints it, with the declarations sorted. From the pack {@code
 *       bb} onwards the body is Baf, though its file still ends in {@code .jimple}.
 *   <li>On JDK 25, give Soot 4.6 ASM 9.8 or later: its own can't read that JDK's classes.
 *   <li>A jar makes some 35 steps for each method: narrow a dump with {@code unit=IntMath} and
 *       {@code dump-changed}.
 * </ul>
 */
@NullMarked
package dev.flipbook.hosts.soot;

import org.jspecify.annotations.NullMarked;

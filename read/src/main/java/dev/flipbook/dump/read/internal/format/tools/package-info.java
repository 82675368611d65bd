/**
 * The compilers whose dumps a {@code LogFormat} describes. They use nothing that a plugin lacks.
 */
@NullMarked
package dev.flipbook.dump.read.internal.format.tools;

import org.jspecify.annotations.NullMarked;

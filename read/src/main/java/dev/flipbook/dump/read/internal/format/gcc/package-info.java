/** GCC's dump files. */
@NullMarked
package dev.flipbook.dump.read.internal.format.gcc;

import org.jspecify.annotations.NullMarked;

/** Compares two builds, each of which is a directory of runs. */
@NullMarked
package dev.flipbook.dump.read.internal.build;

import org.jspecify.annotations.NullMarked;

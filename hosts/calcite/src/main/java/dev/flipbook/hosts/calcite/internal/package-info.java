/** Prints Calcite's IR. Not for users' code. */
@NullMarked
package dev.flipbook.hosts.calcite.internal;

import org.jspecify.annotations.NullMarked;

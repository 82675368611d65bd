/** Prints Soot's IR. Not for users' code. */
@NullMarked
package dev.flipbook.hosts.soot.internal;

import org.jspecify.annotations.NullMarked;

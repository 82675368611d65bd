/** A native build as a target of the search. */
@NullMarked
package dev.flipbook.hosts.natives.bisect;

import org.jspecify.annotations.NullMarked;

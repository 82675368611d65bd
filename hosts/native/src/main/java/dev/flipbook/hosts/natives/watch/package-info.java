/** Dumps, times and traces of every compile in a build. */
@NullMarked
package dev.flipbook.hosts.natives.watch;

import org.jspecify.annotations.NullMarked;

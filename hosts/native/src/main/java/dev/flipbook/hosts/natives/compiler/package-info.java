/** What each compiler's command line means, and its switches to print, time and skip passes. */
@NullMarked
package dev.flipbook.hosts.natives.compiler;

import org.jspecify.annotations.NullMarked;

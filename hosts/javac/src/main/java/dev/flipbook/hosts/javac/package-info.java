/** Watches the phases of javac, as a compiler plugin. */
@NullMarked
package dev.flipbook.hosts.javac;

import org.jspecify.annotations.NullMarked;

/** Watches the body transforms of Soot. */
@NullMarked
package dev.flipbook.hosts.soot;

import org.jspecify.annotations.NullMarked;

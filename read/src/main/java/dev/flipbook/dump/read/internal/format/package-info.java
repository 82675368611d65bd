/** The interface of formats, and what their readers share. Each format has a package below. */
@NullMarked
package dev.flipbook.dump.read.internal.format;

import org.jspecify.annotations.NullMarked;

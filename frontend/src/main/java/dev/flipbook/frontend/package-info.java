/** Compiles the static numeric methods of Java source to the small IR. */
@NullMarked
package dev.flipbook.frontend;

import org.jspecify.annotations.NullMarked;

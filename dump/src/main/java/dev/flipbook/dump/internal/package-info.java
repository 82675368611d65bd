/** The names and flags of the dump directory. Not API. */
@NullMarked
package dev.flipbook.dump.internal;

import org.jspecify.annotations.NullMarked;

/** What the tests of several modules share. Not published. */
@NullMarked
package dev.flipbook.testing;

import org.jspecify.annotations.NullMarked;

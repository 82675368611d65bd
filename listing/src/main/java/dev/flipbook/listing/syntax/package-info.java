/** How each IR is spelt, and how its text is cut into units. Not API. */
@NullMarked
package dev.flipbook.listing.syntax;

import org.jspecify.annotations.NullMarked;

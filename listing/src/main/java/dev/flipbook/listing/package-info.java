/** Printed IR as units and lines, and what differs between two texts of it. Not API. */
@NullMarked
package dev.flipbook.listing;

import org.jspecify.annotations.NullMarked;

/** Instruments that time, print, check and limit passes. */
@NullMarked
package dev.flipbook.instruments;

import org.jspecify.annotations.NullMarked;

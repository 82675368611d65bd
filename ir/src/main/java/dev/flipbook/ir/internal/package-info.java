/**
 * The IR's adapters, what they need to check and reduce programs, and what other modules share. Not
 * API.
 */
@NullMarked
package dev.flipbook.ir.internal;

import org.jspecify.annotations.NullMarked;

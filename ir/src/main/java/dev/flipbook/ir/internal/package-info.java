/** The IR's adapter, with what it needs to check and reduce programs. Not API. */
@NullMarked
package dev.flipbook.ir.internal;

import org.jspecify.annotations.NullMarked;

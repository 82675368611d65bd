/** The small IR: its nodes, text form, verifier, interpreter and rewriter. */
@NullMarked
package dev.flipbook.ir;

import org.jspecify.annotations.NullMarked;

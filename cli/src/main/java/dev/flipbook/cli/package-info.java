/** The command line: turns flags into library calls. */
@NullMarked
package dev.flipbook.cli;

import org.jspecify.annotations.NullMarked;

/** What the search and the program that it searches say to each other. Not API. */
@NullMarked
package dev.flipbook.instruments.bisect.trial;

import org.jspecify.annotations.NullMarked;

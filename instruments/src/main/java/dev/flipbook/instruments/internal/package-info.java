/** What the instruments share with Flipbook's other modules. Not API. */
@NullMarked
package dev.flipbook.instruments.internal;

import org.jspecify.annotations.NullMarked;

/** Watches the rule firings of Apache Calcite's planners. */
@NullMarked
package dev.flipbook.hosts.calcite;

import org.jspecify.annotations.NullMarked;

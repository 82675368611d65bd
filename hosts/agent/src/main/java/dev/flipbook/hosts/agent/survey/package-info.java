/**
 * Finds the methods that look like a compiler's passes, for {@code flipbook hooks}. It knows no
 * compiler.
 */
@NullMarked
package dev.flipbook.hosts.agent.survey;

import org.jspecify.annotations.NullMarked;

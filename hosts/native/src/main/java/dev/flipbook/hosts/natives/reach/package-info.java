/** Gets between a build and the compilers that it starts. It knows no compiler. */
@NullMarked
package dev.flipbook.hosts.natives.reach;

import org.jspecify.annotations.NullMarked;

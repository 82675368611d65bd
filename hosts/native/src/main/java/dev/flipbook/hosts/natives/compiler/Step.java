package dev.flipbook.hosts.natives.compiler;

/**
 * An optional step of a compile.
 *
 * @param number its place in the count that the compiler's limit goes by, from 1
 * @param pass the name that a dump has for its pass
 * @param option what the compiler's switches call the pass, or the empty string if they have no
 *     name for it
 * @param function the symbol that it ran on, or the empty string for more than one function
 * @param stage which IR it ran on, where a compiler has several with a count each
 */
public record Step(int number, String pass, String option, String function, String stage) {}

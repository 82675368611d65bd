package dev.flipbook.hosts.natives.compiler;

import java.util.List;
import java.util.function.IntFunction;

/**
 * The rewrites of one step, as a debug counter of the compiler counts them.
 *
 * @param allowing gives the options that allow the first so many, and refuse the others
 */
public record Rewrites(String counter, int count, IntFunction<List<String>> allowing) {}

package dev.flipbook.hosts.natives.compiler;

import java.util.List;

/**
 * How a tool may repeat one step on its input.
 *
 * @param program {@code opt} or {@code mlir-opt}, by its path if it was found
 */
public record Recipe(String program, List<String> options) {}

package dev.flipbook.listing;

import java.util.List;

/**
 * A basic block: the lines of a unit from one label up to the next.
 *
 * @param name the empty string for the lines before the first label, if nothing names them
 * @param successors the indexes of the blocks to which control may go, in the order of the text
 */
public record Block(String name, int from, int to, List<Integer> successors) {}

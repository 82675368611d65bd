package dev.flipbook.dump.read;

import java.util.List;

/**
 * What a reader found.
 *
 * @param origin the tool that made the run
 * @param steps in start order
 * @param noise what the tool prints differently from dump to dump, though nothing changed
 * @param notices what the user should know, such as that the run is cut off
 */
record History(String origin, List<RunStep> steps, Mask noise, List<String> notices) {}

package dev.flipbook.listing;

import java.util.List;

/** Lines two texts up, or hands out an alignment of them that it has made before. */
public interface Aligner {
  Alignment align(List<Section> before, List<Section> after, Mask mask);
}

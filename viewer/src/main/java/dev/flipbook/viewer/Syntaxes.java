package dev.flipbook.viewer;

import dev.flipbook.listing.Section;
import dev.flipbook.listing.Syntax;
import dev.flipbook.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a comparison must know of the dump that a piece came from; {@code model.js} reads it. */
final class Syntaxes {
  final List<Map<String, @Nullable Object>> described = new ArrayList<>();

  /** The references that a dump defines, in its order. */
  final Versions.Series references = new Versions.Series();

  /** What each of those stands for, from 1. Kept apart, these hardly change with a renumbering. */
  final Versions.Series meanings = new Versions.Series();

  private final Map<Key, Integer> ids = new HashMap<>();
  private final Map<Long, Integer> meaningIds = new HashMap<>();
  private final Scans scans;

  private record Key(
      boolean unsteadyNames, boolean nestsByIndentation, boolean exactLineEnds, long context) {}

  Syntaxes(Scans scans) {
    this.scans = scans;
  }

  int of(Section section) {
    Syntax syntax = section.syntax();
    return ids.computeIfAbsent(
        new Key(
            syntax.hasUnsteadyNames(),
            syntax.nestsByIndentation(),
            section.source().isExact(),
            syntax.context()),
        key -> add(key, syntax));
  }

  private int add(Key key, Syntax syntax) {
    Map<String, Long> defined = syntax.meanings();
    List<Integer> lists =
        List.of(
            references.add(defined.keySet().stream().mapToInt(scans::reference).toArray()),
            meanings.add(defined.values().stream().mapToInt(this::meaning).toArray()));
    described.add(
        Json.object(
            "unsteadyNames", key.unsteadyNames,
            "nestsByIndentation", key.nestsByIndentation,
            "exactLineEnds", key.exactLineEnds,
            "definitions", key.context == 0 ? null : lists));
    return described.size() - 1;
  }

  private int meaning(long hash) {
    return meaningIds.computeIfAbsent(hash, unused -> meaningIds.size() + 1);
  }
}

package dev.flipbook.viewer;

import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.dump.read.internal.query.Search;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What {@code find} would answer, whatever the page's reader asks: every line that appeared or
 * vanished, for {@code search.js} to filter.
 */
final class Findings {
  /** A step is its position and two lists, in which a line is its unit and its id. */
  final Packed packed = new Packed();

  private final Search search;
  private final Texts texts;

  Findings(RunView run, Texts texts) {
    this.search = new Search(run, Pattern.compile(""));
    this.texts = texts;
  }

  /** Takes the steps in the order of their endings. */
  void add(RecordedStep step) {
    Search.Result result = search.at(step).orElse(null);
    if (result != null) {
      packed.number(step.position());
      for (List<Search.Match> matches : List.of(result.vanished(), result.appeared())) {
        packed.number(matches.size());
        int last = 0;
        for (Search.Match match : matches) {
          int line = texts.line(match.line());
          packed.number(texts.unit(match.unit()));
          packed.signed(line - last);
          last = line;
        }
      }
    }
  }
}
